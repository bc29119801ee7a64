import { getKey, isObject, type Json, type JsonObject, setKey } from '../../data/json.ts';
import { Cursor } from '../cursor.ts';
import { judgeRules } from './cel/rules.ts';
import { didYouMean, MAX_ADVISED_FAULTS } from './closest.ts';
import type { Fault } from './fault.ts';
import { describeMismatch, hasType } from './scalars.ts';
import { explainValue } from './schema-values.ts';

const RESOURCE_FIELDS = ['apiVersion', 'kind', 'metadata'];
/** Nested allOf, anyOf and oneOf multiply the work. */
const MAX_STEPS = 1_000_000;

function listAt(schema: JsonObject, keyword: string): Json[] {
  const list = schema[keyword];
  return Array.isArray(list) ? list : [];
}

export function childSchema(schema: JsonObject, key: string): Json | undefined {
  return getKey(schema.properties, key) ?? schema.additionalProperties;
}

/** Prunes, defaults and validates a value by the structural schema of a CRD, in the server's order. */
export class CustomValidator {
  private readonly minor: number;
  private faults: Fault[];
  private steps = 0;

  constructor(minor: number, faults: Fault[]) {
    this.minor = minor;
    this.faults = faults;
  }

  /** Whether the work ran over its budget, so that part of the value went unchecked. */
  get exhausted(): boolean {
    return this.steps > MAX_STEPS;
  }

  /** With `keepUnknown`, as for a v1beta1 CRD that does not prune, every field is allowed. */
  validate(at: Cursor, schema: Json | undefined, { isResource = false, keepUnknown = false } = {}): void {
    const value = this.complete(at, schema, isResource, keepUnknown);
    const before = this.faults.length;
    this.check(at.holding(value), schema);
    if (this.minor >= 25 && this.faults.length === before) this.checkRules(at.holding(value), schema);
  }

  /** The value with defaults, and without nulls and unknown fields. */
  complete(at: Cursor, schema: Json | undefined, isResource: boolean, keepUnknown: boolean): Json {
    const { value = null } = at;
    if (!isObject(schema) || ++this.steps > MAX_STEPS) return value;
    const preserves = keepUnknown || schema['x-kubernetes-preserve-unknown-fields'] === true;
    if (Array.isArray(value)) {
      const items =
        isObject(schema.items) && preserves
          ? { ...schema.items, 'x-kubernetes-preserve-unknown-fields': true }
          : schema.items;
      return at.items.map((item) =>
        this.complete(item.exists ? item : item.holding(getKey(items, 'default')), items, false, keepUnknown),
      );
    }
    if (!isObject(value) || (schema.type && schema.type !== 'object')) return value;
    const whole = isResource || schema['x-kubernetes-embedded-resource'] === true;
    const result: JsonObject = {};
    for (const child of at.items) {
      const inner = childSchema(schema, child.name);
      const standard = whole && RESOURCE_FIELDS.includes(child.name);
      if (!inner && !standard && !preserves) {
        const known = isObject(schema.properties) && this.faults.length < MAX_ADVISED_FAULTS ? schema.properties : {};
        const fix = didYouMean(child.name, Object.keys(known));
        this.faults.push({
          kind: child.exists ? 'unknown' : 'unknown-null',
          at: child,
          message: 'is not in the schema of its CRD',
          fix,
        });
      } else if (child.exists) {
        setKey(result, child.name, this.complete(child, standard ? undefined : inner, false, keepUnknown));
      }
    }
    for (const [key, inner] of Object.entries(isObject(schema.properties) ? schema.properties : {})) {
      const fallback = getKey(inner, 'default') ?? null;
      if (fallback !== null && !Object.hasOwn(result, key)) {
        setKey(result, key, this.complete(new Cursor(fallback, at, key), inner, false, true));
      }
    }
    return result;
  }

  private check(at: Cursor, schema: Json | undefined): void {
    const { value = null } = at;
    if (!isObject(schema) || ++this.steps > MAX_STEPS || (value === null && schema.nullable)) return;
    // The server lets a list pass for text that has a format.
    if (Array.isArray(value) && schema.type === 'string' && schema.format) return;
    const type = schema['x-kubernetes-int-or-string'] && typeof value !== 'string' ? 'integer' : schema.type;
    if (typeof type === 'string' && !hasType(value, type)) {
      this.faults.push({ kind: 'type', at, ...describeMismatch(value, schema.type ? type : 'int-or-string') });
      return;
    }
    const message = explainValue(value, schema);
    if (message) this.report(at, message);
    if (Array.isArray(value)) this.checkListKeys(at, schema);
    if (isObject(value)) {
      const embedded = schema['x-kubernetes-embedded-resource'] ? ['apiVersion', 'kind'] : [];
      for (const key of [...listAt(schema, 'required'), ...embedded].map(String)) {
        if (!Object.hasOwn(value, key)) this.report(at.key(key), 'is required');
      }
    }
    for (const child of at.items)
      this.check(child, Array.isArray(value) ? schema.items : childSchema(schema, child.name));
    this.checkJunctors(at, schema);
  }

  private checkListKeys(at: Cursor, schema: JsonObject): void {
    const type = schema['x-kubernetes-list-type'];
    if (this.minor < 18 || (type !== 'set' && type !== 'map')) return;
    const keys = listAt(schema, 'x-kubernetes-list-map-keys').map(String);
    const seen = new Set<string>();
    for (const item of at.items) {
      const identity = JSON.stringify(type === 'set' ? item.value : keys.map((key) => item.key(key).value));
      if (seen.has(identity))
        this.report(item, type === 'set' ? 'is listed twice' : `repeats the ${keys.join(' and ')} of an earlier item`);
      seen.add(identity);
    }
  }

  private checkJunctors(at: Cursor, schema: JsonObject): void {
    for (const branch of listAt(schema, 'allOf')) this.check(at, branch);
    const passing = (keyword: string): number =>
      listAt(schema, keyword).filter((branch) => this.passes(at, branch)).length;
    if (listAt(schema, 'anyOf').length && !passing('anyOf'))
      this.report(at, 'has none of the forms that its CRD allows');
    if (listAt(schema, 'oneOf').length && passing('oneOf') !== 1 && !this.exhausted) {
      this.report(at, 'must have exactly one of the forms that its CRD allows');
    }
    if (isObject(schema.not) && this.passes(at, schema.not) && !this.exhausted)
      this.report(at, 'has a form that its CRD forbids');
  }

  private passes(at: Cursor, schema: Json): boolean {
    const outer = this.faults;
    this.faults = [];
    this.check(at, schema);
    const passed = this.faults.length === 0;
    this.faults = outer;
    return passed;
  }

  private checkRules(at: Cursor, schema: Json | undefined): void {
    if (!isObject(schema) || at.value === undefined) return;
    for (const { message, keys, isUnchecked } of judgeRules(at.value, schema)) {
      const blamed = keys.reduce((cursor, key) => cursor.key(key), at);
      this.faults.push({ kind: isUnchecked ? 'cel-unchecked' : 'cel', at: blamed, message });
    }
    for (const child of at.items)
      this.checkRules(child, Array.isArray(at.value) ? schema.items : childSchema(schema, child.name));
  }

  private report(at: Cursor, message: string): void {
    this.faults.push({ kind: 'schema', at, message });
  }
}
