/**
 * Validates values as Helm does, with @cfworker/json-schema. That library applies the keywords of every draft at once,
 * has no `$dynamicRef`, and trusts the schema: its patterns backtrack, and its work has no bound. So it is given a
 * translation of the chart's schema, which says the same with the keywords that it handles safely.
 */
import { format as libraryFormats, type Schema, validate } from '@cfworker/json-schema';
import { InputError, LimitError } from '../../../data/input-error.ts';
import type { Json } from '../../../data/json.ts';
import type { Profile } from '../profile.ts';
import { type Fault, faultsOf } from './faults.ts';
import { FORMATS } from './formats.ts';
import { type Inventory, inventoryOf } from './inventory.ts';
import { draftOf, hasShape, keywordsOf, type SchemaDraft, type Shape } from './keywords.ts';
import { compilePattern } from './pattern.ts';
import { type DynamicAnchors, References } from './references.ts';

const MAX_STEPS = 1_000_000;
const MAX_SUBSCHEMAS = 100_000;
const MEMBERS_PER_STEP = 20;

type Test = (text: string) => boolean;

/** A translated subschema may have a `description`, which is then the reason given for a value that it refuses. */
const NOTHING: Schema = { not: {}, description: 'is not a value that the chart takes' };

export class Validator {
  private readonly draft: SchemaDraft;
  private readonly keywords: ReadonlyMap<string, Shape>;
  private readonly references: References;
  /** The translated targets of references, by the names that the translated `$ref`s give them. */
  private readonly targets: Record<string, Schema> = {};
  private readonly targetNames = new Map<DynamicAnchors, Map<Schema | boolean, string>>();
  /** Tests of texts, by the names that the translated `format`s give them. */
  private readonly tests: Record<string, Test> = {};
  private readonly root: Schema;
  private subschemas = 0;
  private steps = 0;
  private inventory = inventoryOf(null);

  /** Throws for a schema that cannot be used. */
  constructor(schema: Schema | boolean, profile: Profile) {
    this.draft = draftOf(typeof schema === 'boolean' ? undefined : schema.$schema);
    this.keywords = keywordsOf(this.draft);
    this.references = new References(schema, profile);
    this.root = this.translate(schema, new Map());
  }

  /** Throws a `LimitError` when the work runs away, and overflows the stack for a schema that refers to itself without end. */
  faults(values: Json, limit: number): Fault[] {
    this.steps = 0;
    this.inventory = inventoryOf(values);
    // The library takes custom formats only through this table, which all its users share.
    Object.assign(libraryFormats, this.tests);
    try {
      const { errors } = validate(values, this.root, this.draft === 4 ? '4' : '2020-12', this.targets, false);
      return faultsOf(errors, { root: this.root, targets: this.targets, values }, limit);
    } finally {
      for (const name of Object.keys(this.tests)) delete libraryFormats[name];
    }
  }

  private translate(schema: Schema | boolean, outer: DynamicAnchors): Schema {
    if (++this.subschemas > MAX_SUBSCHEMAS) {
      throw new LimitError(`expands to more than the limit of ${MAX_SUBSCHEMAS.toLocaleString('en')} subschemas`);
    }
    if (typeof schema === 'boolean') return this.metered(schema ? {} : NOTHING);
    const scope = this.references.enter(schema, outer);
    // Up to draft 7, a reference hides the keywords beside it.
    const names = this.draft < 2019 && '$ref' in schema ? ['$ref'] : Object.keys(schema);
    const own: Schema = {};
    const further: Schema[] = [];
    for (const name of names) {
      const shape = this.keywords.get(name);
      if (!shape) continue;
      const value = schema[name];
      if (!hasShape(value, shape)) throw new InputError(`${name} must be ${shape}, at ${placeOf(schema)}`);
      if (name.startsWith('$')) further.push(this.referenceTo(this.references.target(schema, name, scope), scope));
      else if (name === 'pattern') further.push(this.patternSchema(value));
      else if (name === 'format') further.push(...this.formatSchemas(value));
      else if (name === 'uniqueItems') further.push(...(value ? [this.uniqueItemsSchema()] : []));
      else own[name] = this.translateMembers(value, shape, scope);
    }
    if (further.length) own.allOf = [...further, ...(own.allOf ?? [])];
    const { patternProperties, ...rest } = own;
    return patternProperties ? this.withPatternProperties(rest, patternProperties) : this.metered(rest);
  }

  private translateMembers(value: Json, shape: Shape, scope: DynamicAnchors): unknown {
    if (!shape.includes('schema')) return value;
    // The only lists within a map or a list of schemas are the lists of names in `dependencies`.
    const translate = (member: unknown): unknown =>
      Array.isArray(member) ? member : this.translate(member as Schema, scope);
    if (Array.isArray(value)) return value.map(translate);
    if (!shape.startsWith('a map')) return translate(value);
    return Object.fromEntries(Object.entries(value as Schema).map(([key, member]) => [key, translate(member)]));
  }

  /** A target is translated once for each scope in which it is reached, which settles its dynamic references. */
  private referenceTo(target: Schema | boolean, scope: DynamicAnchors): Schema {
    const names = this.targetNames.get(scope) ?? new Map<Schema | boolean, string>();
    this.targetNames.set(scope, names);
    let name = names.get(target);
    if (name === undefined) {
      name = String(this.subschemas);
      names.set(target, name);
      this.targets[name] = this.translate(target, scope);
    }
    return { $ref: name };
  }

  /** Patterns have Go's syntax, and take linear time. The library runs such a test only as a format. */
  private patternSchema(pattern: string): Schema {
    const format = `pattern ${pattern}`;
    this.tests[format] ??= this.patternTest(pattern);
    return { format, description: 'does not have the form that the chart asks for' };
  }

  /** From draft 2019-09 on, a format is only a note. */
  private formatSchemas(name: string): Schema[] {
    const test = this.draft < 2019 && FORMATS.get(name);
    if (!test) return [];
    const format = `format ${name}`;
    this.tests[format] = test;
    return [{ format, description: `must meet format: "${name}"` }];
  }

  /** The library would compare each item with every other. We find the lists with repeats by hashing, and forbid those. */
  private uniqueItemsSchema(): Schema {
    const repeats = (): Json[] => {
      const lists = this.inventory.listsWithRepeats();
      this.step(lists.length / MEMBERS_PER_STEP);
      return lists;
    };
    return { not: Object.defineProperty({}, 'enum', { get: repeats }), description: 'must not hold an item twice' };
  }

  /** Turns `patternProperties` into `properties`, for those keys of the values at hand that the patterns match. */
  private withPatternProperties({ properties = {}, ...rest }: Schema, byPattern: Schema): Schema {
    const patterns = Object.entries<Schema>(byPattern).map(([pattern, schema]) => ({
      matches: this.patternTest(pattern),
      schema,
    }));
    const expansions = new WeakMap<Inventory, Record<string, Schema>>();
    const expand = (keys: readonly string[]): Record<string, Schema> => {
      const entries = keys.map((key): [string, Schema[]] => [
        key,
        [
          ...(Object.hasOwn(properties, key) ? [properties[key] as Schema] : []),
          ...patterns.filter(({ matches }) => matches(key)).map(({ schema }) => schema),
        ],
      ]);
      return Object.fromEntries(entries.filter(([, all]) => all.length).map(([key, allOf]) => [key, { allOf }]));
    };
    const get = (): Record<string, Schema> => {
      const keys = this.inventory.keys();
      this.step(keys.length / MEMBERS_PER_STEP);
      if (!expansions.has(this.inventory)) expansions.set(this.inventory, expand(keys));
      return expansions.get(this.inventory) as Record<string, Schema>;
    };
    return Object.defineProperty(this.metered(rest), 'properties', { get });
  }

  private patternTest(pattern: string): Test {
    const expression = compilePattern(pattern);
    return (text) => {
      this.step((1 + text.length) / MEMBERS_PER_STEP);
      return expression.matcher(text).find();
    };
  }

  /** The library reads `type` once whenever it holds a value against a subschema, so that is where steps are charged. */
  private metered({ type, ...rest }: Schema): Schema {
    const members = (rest.enum?.length ?? 0) + (rest.required?.length ?? 0) + Object.keys(rest.properties ?? {}).length;
    const get = (): Schema['type'] => {
      this.step(1 + members / MEMBERS_PER_STEP);
      return type;
    };
    return Object.defineProperty(rest, 'type', { get });
  }

  private step(count: number): void {
    this.steps += count;
    if (this.steps > MAX_STEPS) throw new LimitError(`ran past the limit of ${MAX_STEPS / 1e6} million steps`);
  }
}

function placeOf(schema: Schema): string {
  return decodeURIComponent(/#.*/.exec(schema.__absolute_uri__ ?? '')?.[0] ?? 'the top level');
}
