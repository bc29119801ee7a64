import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { formatPath, type Path } from '../../data/path.ts';
import type { Choice } from '../field.ts';
import type { Annotation } from './comments.ts';
import { branchesOf, listAt, objectAt, type SchemaDocument, textAt, typesOf } from './schema.ts';
import { FORMAT_SCHEMAS, guessSchema } from './well-known.ts';

/** A value that the templates name and the defaults lack. */
export interface NamedValue {
  path: Path;
  required: boolean;
  type?: string;
  help?: string;
  secret?: boolean;
}

interface Sources {
  document: SchemaDocument;
  annotations: Map<string, Annotation>;
  /** A curated schema says all there is to say, so nothing is guessed. */
  curated: boolean;
}

/** Who says what a value must be: the addon's schema, the `x-format` of a Kubernetes shape, or a guess from its name. */
export type Authority = 'schema' | 'format' | 'guess';

interface Seed {
  /** The value's path. Absent within a list, or within a map with free keys. */
  path?: Path;
  key: string;
  parentKey?: string;
  schema: Json | undefined;
  authority: Authority;
  default?: Json;
  named?: readonly NamedValue[];
  required?: boolean;
}

/** All that is known about one value. Its parts are worked out on first use, so a schema may be recursive. */
export class Shape {
  readonly key: string;
  readonly default: Json | undefined;
  /** The JSON Schema keywords for this value. `authority` says where they come from. */
  readonly schema: JsonObject;
  readonly authority: Authority;
  /** Keywords that are implied or guessed, where `schema` has none. */
  readonly implied: JsonObject;
  readonly impliedAuthority: Authority;
  readonly format: string | undefined;
  readonly annotation: Annotation;
  /** What the templates tell, for a value without a default. */
  readonly named: NamedValue | undefined;
  /** Listed in the `required` of its object. */
  readonly required: boolean;
  private readonly sources: Sources;
  private readonly seed: Seed;
  private readonly parts: {
    children?: Map<string, Shape>;
    branches?: Shape[];
    patterns?: [string, Shape][];
    types?: string[];
    choices?: Choice[];
  } = {};
  private readonly inner = new Map<string, Shape | undefined>();

  constructor(sources: Sources, seed: Seed) {
    this.sources = sources;
    this.seed = seed;
    this.key = seed.key;
    this.schema = sources.document.flatten(seed.schema);
    this.authority = seed.authority;
    this.default = seed.default;
    this.required = seed.required ?? false;
    this.annotation = (seed.path && sources.annotations.get(formatPath(seed.path))) ?? {};
    this.named = seed.named?.find(({ path }) => path.length === seed.path?.length);
    const format = textAt(this.schema, 'x-format');
    const guess = format ? undefined : this.guess();
    this.format = format ?? textAt(guess, 'x-format');
    this.implied = { ...guess, ...FORMAT_SCHEMAS.get(this.format ?? '') };
    this.impliedAuthority = format && seed.authority !== 'guess' ? 'format' : 'guess';
  }

  /** The keys that the schema, the defaults or the templates name. */
  get children(): Map<string, Shape> {
    this.parts.children ??= this.findChildren();
    return this.parts.children;
  }

  /** The alternatives of `oneOf` and `anyOf`. */
  get branches(): Shape[] {
    const { key, authority } = this;
    this.parts.branches ??= branchesOf(this.schema).map(
      (schema) => new Shape(this.sources, { key, schema, authority }),
    );
    return this.parts.branches;
  }

  /** The shapes of the keys that match each of the `patternProperties`. */
  get patterns(): [pattern: string, shape: Shape][] {
    this.parts.patterns ??= Object.entries(objectAt(this.schema, 'patternProperties')).map(([pattern, schema]) => [
      pattern,
      new Shape(this.sources, { key: '', schema, authority: this.authority }),
    ]);
    return this.parts.patterns;
  }

  /** What the program does while the value is unset. No tool applies a schema's `default`, so only a curated one is believed. */
  get programDefault(): Json | undefined {
    return this.sources.curated ? getKey(this.schema, 'default') : undefined;
  }

  /** The shape of a list's items, of a map's free values or of its keys, where a schema gives one. */
  part(keyword: 'items' | 'additionalProperties' | 'propertyNames'): Shape | undefined {
    if (!this.inner.has(keyword)) {
      const [schema, authority] = this.lookUp(keyword);
      const says = isObject(schema) && Object.keys(schema).length > 0;
      this.inner.set(keyword, says ? new Shape(this.sources, { key: '', schema, authority }) : undefined);
    }
    return this.inner.get(keyword);
  }

  /** A keyword, written or else implied, with the authority behind it. */
  lookUp(keyword: string): [Json | undefined, Authority] {
    const written = getKey(this.schema, keyword);
    const saysNothing = written === undefined || written === true || jsonEqual(written, {});
    return saysNothing ? [getKey(this.implied, keyword), this.impliedAuthority] : [written, this.authority];
  }

  /** The JSON Schema types that the value probably has. `null` is never among them. */
  get likelyTypes(): string[] {
    this.parts.types ??= this.findLikelyTypes();
    return this.parts.types;
  }

  private findLikelyTypes(): string[] {
    const candidates = [
      typesOf(this.schema),
      this.branches.flatMap((branch) => typesOf(branch.schema)),
      this.default === undefined ? [] : [typeOf(this.default)],
      typesOf(this.implied),
      [this.annotation.type ?? this.named?.type ?? 'null'],
    ];
    const known = candidates.map((types) => types.filter((type) => type !== 'null')).find((types) => types.length);
    return [...new Set(known)];
  }

  /** The types that pick its control: the first that a curated schema lists, or that of a default list or map. */
  get controlTypes(): string[] {
    const types = this.likelyTypes;
    if (this.sources.curated) return types.slice(0, 1);
    const own = typeOf(this.default ?? null);
    return (own === 'object' || own === 'array') && types.includes(own) ? [own] : types;
  }

  /** Whether a curated schema names some of its keys and leaves the others to the user. */
  get isPartlyFree(): boolean {
    const isFree = Boolean(this.schema.additionalProperties || this.implied.additionalProperties);
    return this.sources.curated && isFree && this.schema.properties !== undefined;
  }

  /** From `enum`, `const`, or alternatives that are all such. */
  get choices(): Choice[] {
    this.parts.choices ??= this.findChoices();
    return this.parts.choices;
  }

  private findChoices(): Choice[] {
    const own = choicesOf({ ...this.implied, ...this.schema });
    if (own.length) return own;
    const real = this.branches.filter(({ schema }) => schema.type !== 'null').map(({ schema }) => choicesOf(schema));
    return real.every((choices) => choices.length) ? real.flat() : [];
  }

  private guess(): JsonObject | undefined {
    if (this.sources.curated || this.authority !== 'schema') return undefined;
    const type = typesOf(this.schema).find((name) => name !== 'null') ?? this.annotation.type ?? this.named?.type;
    return guessSchema(this.seed.parentKey ?? '', this.key, this.default ?? emptyOf(type));
  }

  private findChildren(): Map<string, Shape> {
    const { path, named = [] } = this.seed;
    const written = objectAt(this.schema, 'properties');
    const implied = objectAt(this.implied, 'properties');
    const namedBelow = new Map<string, NamedValue[]>();
    for (const value of named) {
      const step = value.path[path?.length ?? 0];
      if (typeof step === 'string') namedBelow.get(step)?.push(value) ?? namedBelow.set(step, [value]);
    }
    // The keys of a map with a schema for its values are data, whatever the defaults hold.
    const isData = this.part('additionalProperties') !== undefined && Object.keys(written).length === 0;
    const found = isData ? [] : [...Object.keys(isObject(this.default) ? this.default : {}), ...namedBelow.keys()];
    const listed = [...Object.keys(written), ...Object.keys(implied)];
    const required = new Set(listAt(this.schema, 'required'));
    const keys = new Set(this.sources.curated ? [...listed, ...found] : [...found, ...listed]);
    return new Map(
      [...keys].map((key) => {
        const isImplied = !Object.hasOwn(written, key) && Object.hasOwn(implied, key);
        const child = new Shape(this.sources, {
          path: path && [...path, key],
          key,
          parentKey: this.key,
          schema: getKey(isImplied ? implied : written, key),
          authority: isImplied ? this.impliedAuthority : this.authority,
          default: getKey(this.default, key),
          named: namedBelow.get(key),
          required: required.has(key),
        });
        return [key, child];
      }),
    );
  }

  /** Whether a form offers it: a curated schema lists the fields, and any other addon shows all. */
  get isOffered(): boolean {
    return !this.sources.curated || this.seed.schema !== undefined;
  }
}

function choicesOf(schema: JsonObject): Choice[] {
  const title = textAt(schema, 'title');
  const label = (value: Json): string => (typeof value === 'string' && value ? value : JSON.stringify(value));
  if (schema.const !== undefined) return [{ value: schema.const, label: title ?? label(schema.const) }];
  return listAt(schema, 'enum').map((value) => ({ value, label: label(value) }));
}

/** The JSON Schema type of a value. Any number is a `number`. */
export function typeOf(value: Json): string {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
}

export function emptyOf(type: string | undefined): Json | undefined {
  return getKey({ string: '', boolean: false, integer: 0, number: 0, array: [], object: {} }, type ?? '');
}
