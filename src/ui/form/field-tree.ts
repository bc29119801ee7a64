import type { Finding } from '../../data/finding.ts';
import type { Json } from '../../data/json.ts';
import { formatPath, type Path, startsWith } from '../../data/path.ts';
import { leavesOf as leavesOfValue } from '../../data/path-set.ts';
import type { Field, FieldGroup, Form } from '../../fields/field.ts';
import { childrenOf, leavesOf } from '../../fields/form/tree.ts';
import { matchesSearch } from '../components/search.ts';

const keys = new WeakMap<Path, string>();

/** The field's path as text: its control's `name`. */
export function fieldKey({ path }: Field): string {
  let key = keys.get(path);
  if (key === undefined) {
    key = formatPath(path);
    keys.set(path, key);
  }
  return key;
}

export function sectionId(addonKey: string, section: FieldGroup | Field): string {
  return 'path' in section ? `${addonKey}/field/${fieldKey(section)}` : `${addonKey}/group/${section.id}`;
}

/** A cache of the lookups in a form that every keystroke repeats. */
interface FormIndex {
  leaves: Field[];
  positions: Map<Path, number>;
  claims: Map<Field, string[]>;
  /** Filled as they are asked for. */
  locations: Map<string, FieldLocation | undefined>;
}

const indexes = new WeakMap<Form, FormIndex>();

function indexOf(form: Form): FormIndex {
  let index = indexes.get(form);
  if (!index) {
    const positions = new Map<Path, number>();
    const number = (fields: Field[]): void => {
      for (const [position, field] of fields.entries()) {
        positions.set(field.path, position);
        number(childrenOf(field) ?? []);
      }
    };
    for (const { fields } of form.groups) number(fields);
    const leaves = leavesOf(form.groups.flatMap(({ fields }) => fields));
    index = { leaves, positions, claims: findClaims(leaves), locations: new Map() };
    indexes.set(form, index);
  }
  return index;
}

function findClaims(leaves: Field[]): Map<Field, string[]> {
  const maps = new Map(
    leaves.filter(({ control }) => /^(map|yaml)$/.test(control.kind)).map((map) => [fieldKey(map), map]),
  );
  const claims = new Map<Field, Set<string>>();
  for (const { path } of leaves) {
    for (let depth = 1; depth < path.length; depth++) {
      const map = maps.get(formatPath(path.slice(0, depth)));
      // YAML keeps a key of which another field holds only a part, since nothing else could edit the rest.
      if (!map || (map.control.kind === 'yaml' && depth < path.length - 1)) continue;
      claims.set(map, (claims.get(map) ?? new Set<string>()).add(String(path[depth])));
    }
  }
  return new Map([...claims].map(([map, keys]) => [map, [...keys]]));
}

export function formLeaves(form: Form): Field[] {
  return indexOf(form).leaves;
}

/** A field's place among its siblings in the whole form, whatever a search or a condition hides. */
export function positionOf(form: Form, { path }: Field): number {
  return indexOf(form).positions.get(path) ?? 0;
}

/** The tree with only the fields that pass. An object stays while it has a field; a leaf keeps its identity. */
export function pruneFields(
  fields: Field[],
  keep: (field: Field, parents: Field[]) => boolean,
  parents: Field[] = [],
): Field[] {
  return fields.flatMap((field): Field[] => {
    const children = childrenOf(field);
    if (!children) return keep(field, parents) ? [field] : [];
    const kept = pruneFields(children, keep, [...parents, field]);
    if (!kept.length) return [];
    const whole = kept.length === children.length && kept.every((child, index) => child === children[index]);
    return [whole ? field : { ...field, control: { kind: 'object', fields: kept } }];
  });
}

/** The keys of a map that have fields of their own elsewhere in the form, and so are no rows of it. */
export function claimedKeys(form: Form, field: Field): string[] {
  return indexOf(form).claims.get(field) ?? [];
}

export interface FieldLocation {
  group: FieldGroup;
  parents: Field[];
  field: Field;
}

/**
 * The innermost field that holds the path, or else the first field within it. A map's `otherKeys` field is returned for
 * the map's own path only if `wanted` is `holder`.
 */
export function locateField(
  form: Form,
  path: Path,
  wanted: 'nearest' | 'holder' = 'nearest',
): FieldLocation | undefined {
  const { locations } = indexOf(form);
  const key = `${wanted} ${formatPath(path)}`;
  if (!locations.has(key)) locations.set(key, searchField(form, path, wanted));
  return locations.get(key);
}

/** The rule id of findings on drafts: input that a control holds but could not write to the values. */
export const UNAPPLIED = 'unapplied-input';

/** The rules that blame a map as a whole, and none of the fields within it. */
const OF_WHOLE_VALUE = new Set([UNAPPLIED, 'value-type', 'render-failed']);

/** The field that shows a finding. */
export function locateFinding(form: Form, { field, rule }: Finding): FieldLocation | undefined {
  return field && locateField(form, field, OF_WHOLE_VALUE.has(rule) ? 'holder' : 'nearest');
}

function searchField(form: Form, path: Path, wanted: 'nearest' | 'holder'): FieldLocation | undefined {
  let holding: FieldLocation | undefined;
  let within: FieldLocation | undefined;
  function search(group: FieldGroup, fields: Field[], parents: Field[]): void {
    for (const field of fields) {
      const children = childrenOf(field);
      if (children) search(group, children, [...parents, field]);
      else if (!startsWith(path, field.path))
        within ??= startsWith(field.path, path) ? { group, parents, field } : undefined;
      else if (field.path.length > (holding?.field.path.length ?? 0)) holding = { group, parents, field };
    }
  }
  for (const group of form.groups) search(group, group.fields, []);
  return holding?.field.otherKeys && wanted === 'nearest' ? (within ?? holding) : (holding ?? within);
}

/** Whether the search matches the field's label, key or help, a label around it, or a key inside its value. */
export function matchesField(field: Field, parents: Field[], value: Json | undefined, search: string): boolean {
  const inner = typeof value === 'object' ? leavesOfValue(value, 'list-items').map(({ path }) => formatPath(path)) : [];
  const text = [field.label, fieldKey(field), field.help, ...parents.map(({ label }) => label)].join(' ');
  return matchesSearch([text, ...inner.map((key) => `${fieldKey(field)}.${key}`)].join(' '), search);
}
