import { isObject, type Json, type JsonObject } from '../../data/json.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import type { Control, Field, Form } from '../field.ts';
import { leavesOf } from '../form/tree.ts';
import { branchesOf, typesOf } from '../shape/schema.ts';
import { ControlFinder, type ObjectSchemas } from './finder.ts';
import type { UseTree } from './use-tree.ts';

export interface InferenceInput {
  form: Form;
  defaults: JsonObject;
  /** What a guide or the addon's own schema says of a value. */
  declaredAt(path: Path): JsonObject;
  uses: UseTree;
  objectSchemas: ObjectSchemas;
}

export interface InferredControl {
  path: Path;
  control: Control;
  /** False where the field keeps the control that its author chose. The values editor still completes from this one. */
  replaces: boolean;
}

/** The keywords with which a schema chooses a control. A bare `type` only limits what may be inferred. */
const CHOOSING_KEYWORDS = ['enum', 'const', 'examples', 'x-format'];

/** Better controls for the fields of a form, from where their values land. */
export function inferControls({ form, defaults, declaredAt, uses, objectSchemas }: InferenceInput): InferredControl[] {
  const finder = new ControlFinder({ nodes: [uses], inherited: [], default: defaults }, objectSchemas);
  const fields = leavesOf(form.groups.flatMap((group) => group.fields));
  const taken = new Set(fields.flatMap(({ path }) => path.map((_, end) => formatPath(path.slice(0, end + 1)))));
  return fields.flatMap((field) => {
    const { path } = field;
    if (!/^(yaml|scalar|text|number|list|rows|map)$/.test(field.control.kind)) return [];
    const declared = declaredAt(path);
    const found = withoutKeys(finder.controlOf(finder.subjectAt(path)), (key) => taken.has(formatPath([...path, key])));
    const control = improve(field, found, declared, getAt(defaults, path));
    const replaces = !CHOOSING_KEYWORDS.some((keyword) => keyword in declared);
    return control && (replaces || field.control.kind === 'yaml') ? [{ path, control, replaces }] : [];
  });
}

/** A struct without the keys that have fields of their own. */
function withoutKeys(control: Control, isTaken: (key: string) => boolean): Control {
  if (control.kind !== 'struct') return control;
  const fields = control.fields.filter(({ path }) => !isTaken(String(path[0])));
  return fields.length === control.fields.length ? control : { ...control, fields };
}

/** What to show in place of the field's control, if the found one is better and the schema allows its values. */
function improve(field: Field, found: Control, declared: JsonObject, given: Json | undefined): Control | undefined {
  const own = field.control;
  const types = [declared, ...branchesOf(declared)].flatMap(typesOf);
  const allows = (...wanted: string[]): boolean => !types.length || wanted.some((type) => types.includes(type));
  const isUntyped = own.kind === 'yaml' || (own.kind === 'scalar' && (given ?? null) === null);
  switch (found.kind) {
    case 'struct':
      if (!found.fields.length || given === '' || !allows('object')) return undefined;
      return isUntyped || (own.kind === 'map' && !declared.additionalProperties) ? found : undefined;
    case 'map':
      if (given === '' || !allows('object')) return undefined;
      return isUntyped || (field.otherKeys && found.value.kind === 'struct') ? found : undefined;
    case 'list': {
      if (given === '' || !allows('array')) return undefined;
      const describesItems =
        own.kind === 'rows' ? describesKeys(declared.items) : own.kind !== 'list' || hasChoices(declared.items);
      const isRicher = found.item.kind === 'struct' || (found.item.kind === 'select' && own.kind === 'list');
      const isTolerations = own.kind === 'rows' && /tolerations$/i.test(String(field.path.at(-1)));
      return isUntyped || (isRicher && !describesItems && !isTolerations) ? found : undefined;
    }
    case 'yaml':
    case 'scalar':
      return undefined;
    default:
      return /^(list|rows|map)$/.test(own.kind) || field.secret ? undefined : improveSingle(own, found, allows, given);
  }
}

/** A generated schema often has `items: {}`, which says nothing of an item. */
function describesKeys(schema: Json | undefined): boolean {
  return isObject(schema) && Object.keys(schema).some((keyword) => keyword !== 'type');
}

function hasChoices(schema: Json | undefined): boolean {
  return getAt(schema, ['enum']) !== undefined;
}

function improveSingle(
  own: Control,
  found: Control,
  allows: (...types: string[]) => boolean,
  given: Json | undefined,
): Control | undefined {
  if (own.kind === 'text' && own.multiline) return undefined;
  if (found.kind === 'select') {
    const choices = found.choices.filter(({ value }) =>
      allows(typeof value, ...(Number.isInteger(value) ? ['integer'] : [])),
    );
    if (
      !choices.length ||
      (own.kind === 'number' && typeof given === 'number' && typeof choices[0]?.value === 'string')
    )
      return undefined;
    return { ...found, choices: given === '' ? [{ value: '', label: 'Not set' }, ...choices] : choices };
  }
  if (found.kind === 'switch') {
    if (!allows('boolean') || own.kind === 'number') return undefined;
    if (typeof given !== 'string') return found;
    const choices = [true, false].map((value) => ({ value, label: String(value) }));
    return given ? undefined : { kind: 'select', open: true, choices: [{ value: '', label: 'Not set' }, ...choices] };
  }
  if (found.kind !== 'number' && found.kind !== 'text') return undefined;
  // A text or number input that already has a type keeps its kind, and a default shows which type the templates take.
  const isUntyped = own.kind === 'yaml' || own.kind === 'scalar';
  const isNumber = found.kind === 'number' && allows('integer', 'number') && (isUntyped || given === '');
  if (isUntyped && !isNumber && (!allows('string') || (found.kind === 'text' && (given ?? null) !== null)))
    return undefined;
  if (!isUntyped && !found.format && !found.suggestions && !isNumber) return undefined;
  if (own.kind === 'number') return found.format ? { ...own, format: found.format } : undefined;
  const format = found.format ?? (own.kind === 'text' ? own.format : undefined);
  return { ...found, kind: isNumber ? 'number' : 'text', format };
}
