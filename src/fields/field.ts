import type { Json, JsonObject } from '../data/json.ts';
import type { Path } from '../data/path.ts';

/** Everything that a form needs, as plain data. */
export interface Form {
  groups: FieldGroup[];
  presets: Preset[];
}

export interface FieldGroup {
  id: string;
  title: string;
  description?: string;
  /** Starts closed. */
  folded: boolean;
  /** A guide chose its fields. */
  guided?: boolean;
  fields: Field[];
}

export interface Preset {
  id: string;
  title: string;
  description: string;
  values: JsonObject;
}

export interface Field {
  /** Relative to the root of the values or, within `rows` and `variants`, to the row or the variant. */
  path: Path;
  label: string;
  /** In Markdown. */
  help?: string;
  deprecated?: true;
  /** An example, or what an empty value means. */
  placeholder?: string;
  /** The default as written, which may be an expression. Without one, the value that the program assumes. */
  default?: Json;
  required: boolean;
  secret: boolean;
  /** The schema says that it is no secret, whatever its name suggests. */
  neverSecret?: boolean;
  /** The values that its `x-when` names, which decide whether it is hidden. */
  shownBy?: Path[];
  /** Set for a field that edits those keys of a map that have no field of their own. */
  otherKeys?: true;
  control: Control;
}

export interface Choice {
  value: Json;
  label: string;
}

export type Control =
  | { kind: 'switch' }
  /** An `open` one also takes any other value, because nothing that its addon declares rules that out. */
  | { kind: 'select'; choices: Choice[]; open?: true }
  /** Always a string. `format` is the schema's `x-format`. */
  | { kind: 'text'; format?: string; suggestions?: string[]; multiline?: boolean }
  /** One line that holds a number where the text is one, and a string otherwise: numbers, quantities, `50%`. */
  | { kind: 'number'; format?: string; suggestions?: string[] }
  /** One line read as a YAML scalar, for a value of unknown type. */
  | { kind: 'scalar' }
  /** A list of single values, or of structs. */
  | { kind: 'list'; item: Control }
  /** Key-value rows with free keys. */
  | { kind: 'map'; value: Control }
  /** A list of objects, such as tolerations. */
  | { kind: 'rows'; fields: Field[] }
  /** Requests and limits for CPU and memory. */
  | { kind: 'resources' }
  /** An object with known keys, shown as a titled set of fields. */
  | { kind: 'object'; fields: Field[] }
  /** An object of an inferred type. It shows the keys that are set and, within a list or another struct, the `leading` ones. */
  | { kind: 'struct'; fields: Field[]; leading: string[] }
  /** A `oneOf` of shapes. */
  | { kind: 'variants'; variants: { label: string; control: Control; initial: Json }[] }
  | { kind: 'yaml' };
