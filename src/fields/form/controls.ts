import { getKey, isObject, type Json, setKey } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import type { Control, Field } from '../field.ts';
import { isSecretName } from '../secrets/names.ts';
import { listAt, numberAt, objectAt, textAt } from '../shape/schema.ts';
import { emptyOf, type Shape, typeOf } from '../shape/shape.ts';
import { NUMERIC_FORMATS } from '../shape/well-known.ts';
import { labelOf, wordsOf } from '../words.ts';
import { valuesNamedIn } from './shown-by.ts';

/** Past these, a schema that may be recursive is offered as YAML. */
const MAX_LEVELS_BELOW_DEFAULTS = 4;
const MAX_FIELDS = 20_000;
const MAX_COLUMNS = 12;

const TRADEMARK = /&(reg|trade);/g;
const DEPRECATION = /^\W*(deprecated|Deprecated|DEPRECATED)\b|[([]DEPRECATED[)\]]/;
const YAML: Control = { kind: 'yaml' };
const SINGLE_KINDS = new Set(['switch', 'select', 'text', 'number', 'scalar']);
const NUMBER_NAME = /\b(port|replicas|count|seconds|(min|max) (available|unavailable|surge))$/;
const QUANTITY_NAME = /\b((cpu|memory) (request|limit)s?|(request|limit)s? (cpu|memory))$/;
const FREE_KEYS_NAME = /\b(args|arguments|flags|env|envs|env vars|gates|selector|tags|params|parameters)$/;
const COLLECTION_NAME = /([^su]s|config|spec|selector|strategy|probe|template|env)$/;

/** Turns shapes into fields, and remembers the shape behind each. */
export class FieldMaker {
  readonly shapes = new Map<Field, Shape>();
  private made = 0;

  /** `levels` counts the steps since the last value that has a default. */
  fieldsOf(parent: Shape, base: Path, levels = 0): Field[] {
    return [...parent.children.values()]
      .filter((shape) => shape.isOffered)
      .flatMap((shape) => {
        const path = [...base, shape.key];
        const below = shape.default === undefined ? levels + 1 : 0;
        const named =
          shape.isPartlyFree && below <= MAX_LEVELS_BELOW_DEFAULTS && this.made <= MAX_FIELDS
            ? this.fieldsOf(shape, path, below)
            : [];
        return [...named, this.fieldOf(shape, path, below)];
      });
  }

  fieldOf(shape: Shape, path: Path, levels: number): Field {
    const { schema, annotation } = shape;
    const control = this.controlOf(shape, path, levels);
    const isEmpty = (shape.default ?? '') === '';
    const marked =
      schema['x-secret'] ?? (schema.format === 'password' || schema.writeOnly || shape.named?.secret || undefined);
    const field: Field = {
      path,
      label: textAt(schema, 'title') ?? (labelOf(wordsOf(shape.key)) || shape.key),
      help: (textAt(schema, 'description') ?? annotation.help ?? shape.named?.help)?.replace(TRADEMARK, ''),
      placeholder: textAt(schema, 'x-placeholder') ?? (isEmpty ? annotation.placeholder : undefined),
      default: shape.default === undefined ? shape.programDefault : shape.default,
      required: shape.named?.required === true || isRequired(shape),
      secret: marked === undefined ? /^(text|scalar)$/.test(control.kind) && isSecretName(path) : marked === true,
      control,
    };
    if (schema.deprecated === true || DEPRECATION.test(field.help ?? '')) field.deprecated = true;
    if (marked === false) field.neverSecret = true;
    const condition = textAt(schema, 'x-when');
    if (condition) field.shownBy = valuesNamedIn(condition, path);
    this.shapes.set(field, shape);
    return field;
  }

  private controlOf(shape: Shape, path: Path, levels: number): Control {
    if (shape.format === 'yaml' || levels > MAX_LEVELS_BELOW_DEFAULTS * 2 || this.made++ > MAX_FIELDS) return YAML;
    if (shape.format === 'resources') return { kind: 'resources' };
    const types = shape.controlTypes;
    const choices = shape.choices.filter(({ value }) => value !== null);
    if (choices.length && types.join() !== 'boolean') {
      const isGuessed = shape.implied.enum !== undefined && shape.lookUp('enum')[1] === 'guess';
      return isGuessed ? { kind: 'select', choices, open: true } : { kind: 'select', choices };
    }
    const alternatives = shape.children.size ? [] : shape.branches.filter(describesValue);
    if (alternatives.length === 1 && !shape.format) return this.controlOf(alternatives[0] as Shape, path, levels + 1);
    if (alternatives.length > 1 && alternatives.some(isCollection)) return this.variantsOf(alternatives, levels + 1);
    if (!isCollection(shape)) return singleControl(shape, types);
    if (types.length > 1 || levels > MAX_LEVELS_BELOW_DEFAULTS) return YAML;
    return types[0] === 'array' ? this.listControl(shape, levels + 1) : this.mapControl(shape, path, levels);
  }

  private listControl(shape: Shape, levels: number): Control {
    const item = shape.part('items');
    if (!item || !describesValue(item)) {
      const value = sampleControl(Array.isArray(shape.default) ? shape.default : []);
      return value ? { kind: 'list', item: value } : YAML;
    }
    const control = this.controlOf(item, [], levels);
    if (control.kind === 'object' && control.fields.length <= MAX_COLUMNS)
      return { kind: 'rows', fields: control.fields };
    return SINGLE_KINDS.has(control.kind) ? { kind: 'list', item: control } : YAML;
  }

  private mapControl(shape: Shape, path: Path, levels: number): Control {
    const entry = shape.part('additionalProperties');
    if (entry && describesValue(entry) && (!shape.children.size || shape.format || shape.isPartlyFree)) {
      const value = this.controlOf(entry, [], levels + 1);
      return SINGLE_KINDS.has(value.kind) ? { kind: 'map', value } : YAML;
    }
    if (shape.isPartlyFree || hasFreeKeys(shape)) {
      const values = Object.values(isObject(shape.default) ? shape.default : {});
      return values.every((value) => value === null || typeof value !== 'object')
        ? { kind: 'map', value: { kind: 'scalar' } }
        : YAML;
    }
    // What the templates read of an empty map is seldom all that it may hold.
    const isOpen = isObject(shape.default) && !Object.keys(shape.default).length && !shape.schema.properties;
    const fields = isOpen ? [] : this.fieldsOf(shape, path, levels);
    return fields.length ? { kind: 'object', fields } : YAML;
  }

  private variantsOf(alternatives: Shape[], levels: number): Control {
    const variants = alternatives.map((shape) => ({
      label: variantLabel(shape),
      control: this.controlOf(shape, [], levels),
      initial: initialOf(shape),
    }));
    return { kind: 'variants', variants };
  }
}

function isRequired({ required, schema, default: value }: Shape): boolean {
  return value === '' ? (numberAt(schema, 'minLength') ?? 0) > 0 : required && (value ?? null) === null;
}

/** False for a schema that only adds a constraint, or only allows null. */
function describesValue(shape: Shape): boolean {
  return (
    shape.likelyTypes.length > 0 || shape.children.size > 0 || shape.choices.length > 0 || shape.format !== undefined
  );
}

function isCollection(shape: Shape): boolean {
  const types = shape.controlTypes;
  return types.length ? types.includes('object') || types.includes('array') : shape.children.size > 0;
}

/** Whether the keys are the user's to choose, such as flags or file names, rather than settings. */
function hasFreeKeys(shape: Shape): boolean {
  if (Object.keys(objectAt(shape.schema, 'properties')).length) return false;
  const keys = [...shape.children.keys()];
  // One file name among a hundred settings does not make them free.
  const unusual = keys.filter((key) => /[./ ]/.test(key)).length;
  return unusual > keys.length / 10 || (FREE_KEYS_NAME.test(wordsOf(shape.key).join(' ')) && !keys.includes('enabled'));
}

function singleControl(shape: Shape, types: string[]): Control {
  const { format, schema } = shape;
  const name = wordsOf(shape.key).join(' ');
  const [examples] = shape.lookUp('examples');
  const suggestions = Array.isArray(examples)
    ? examples.filter((item) => typeof item !== 'object').map(String)
    : undefined;
  if (types.includes('boolean')) return { kind: types.length === 1 ? 'switch' : 'scalar' };
  const isTextOnly = schema.type !== undefined && shape.likelyTypes.every((type) => type === 'string');
  const isNumeric = format
    ? NUMERIC_FORMATS.has(format)
    : types.some((type) => type !== 'string') ||
      ((NUMBER_NAME.test(name) || QUANTITY_NAME.test(name)) && !shape.default && schema.type === undefined);
  const takesText = schema.type === undefined || shape.likelyTypes.includes('string');
  if (!isTextOnly && (isNumeric || !takesText)) return { kind: 'number', format, suggestions };
  if (!types.length && !format && !suggestions) return COLLECTION_NAME.test(name) ? YAML : { kind: 'scalar' };
  const multiline = format === 'multiline' || (typeof shape.default === 'string' && shape.default.includes('\n'));
  return { kind: 'text', format, suggestions, multiline: multiline || undefined };
}

/** The control for the items of a list that only has a default to go by. */
function sampleControl(items: Json[]): Control | undefined {
  const types = [...new Set(items.map(typeOf))];
  if (!types.length || types.includes('object') || types.includes('array')) return undefined;
  return { kind: types.join() === 'string' ? 'text' : types.join() === 'number' ? 'number' : 'scalar' };
}

function variantLabel(shape: Shape): string {
  const names = { string: 'Text', boolean: 'Switch', integer: 'Number', number: 'Number', array: 'List' };
  const keys = [...shape.children.values()].slice(0, 3).map((child) => String(child.schema.const ?? child.key));
  return textAt(shape.schema, 'title') ?? textAt(names, shape.likelyTypes[0] ?? '') ?? (keys.join(', ') || 'Map');
}

/** The value that a variant starts from. Fixed and required keys are there, so that it can be told from the others. */
function initialOf(shape: Shape): Json {
  const simplest = (of: Shape): Json =>
    getKey(of.schema, 'default') ?? of.choices[0]?.value ?? emptyOf(of.likelyTypes[0]) ?? '';
  if (!shape.children.size) return simplest(shape);
  const initial = {};
  for (const [key, child] of shape.children) {
    if (child.schema.const !== undefined || listAt(shape.schema, 'required').includes(key))
      setKey(initial, key, simplest(child));
  }
  return initial;
}
