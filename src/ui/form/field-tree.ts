import { formatPath, type Path, startsWith } from '../../data/path.ts';
import type { Field, FieldGroup, Form } from '../../fields/field.ts';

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

export function childrenOf({ control }: Field): Field[] | undefined {
  return control.kind === 'object' ? control.fields : undefined;
}

/** The fields that have a control, without the objects around them. */
export function leavesOf(fields: Field[]): Field[] {
  return fields.flatMap((field) => {
    const children = childrenOf(field);
    return children ? leavesOf(children) : [field];
  });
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

export interface FieldLocation {
  group: FieldGroup;
  parents: Field[];
  field: Field;
}

/** The field that holds the path, or else the first one within it. */
export function locateField(form: Form, path: Path): FieldLocation | undefined {
  let within: FieldLocation | undefined;
  function search(group: FieldGroup, fields: Field[], parents: Field[]): FieldLocation | undefined {
    for (const field of fields) {
      const children = childrenOf(field);
      const found = children && search(group, children, [...parents, field]);
      if (found) return found;
      if (children) continue;
      if (startsWith(path, field.path)) return { group, parents, field };
      if (!within && startsWith(field.path, path)) within = { group, parents, field };
    }
    return undefined;
  }
  for (const group of form.groups) {
    const found = search(group, group.fields, []);
    if (found) return found;
  }
  return within;
}

/** Whether every word of the search is in the field's label, key or help, or in a label around it. */
export function matchesSearch(field: Field, parents: Field[], search: string): boolean {
  const text = [field.label, fieldKey(field), field.help, ...parents.map(({ label }) => label)].join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
