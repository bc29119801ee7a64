import { isObject, type Json, type JsonObject, setKey } from '../../data/json.ts';
import { parseQuantity } from '../../data/quantity.ts';
import { Cursor } from '../cursor.ts';
import { closestName, didYouMean, MAX_ADVISED_FAULTS } from './closest.ts';
import type { Fault, FaultKind } from './fault.ts';
import { keptSince } from './gates.ts';
import { describeMismatch, hasType, isBase64 } from './scalars.ts';
import { type FieldEntry, fieldsOf, inSpan, type NamedField, structName } from './table.ts';

/**
 * Enums of the OpenAPI document that the decoder does not enforce, because a check handles them more exactly or the
 * server accepts any value.
 */
const OPEN_ENUMS = new Set([
  'PodSpec.restartPolicy',
  'ServiceSpec.externalTrafficPolicy',
  'StorageClass.reclaimPolicy',
  'Toleration.operator',
  'NodeSelectorRequirement.operator',
]);

/**
 * Decodes a value as a type of the API table. Like `kubectl apply` and the server, it drops nulls, unknown fields, and
 * fields whose feature gate is off.
 */
export class Decoder {
  /** The structs that were decoded outside `status`, by type name without group and version. */
  readonly structs = new Map<string, Cursor[]>();
  private readonly minor: number;
  private readonly faults: Fault[];
  private inStatus = false;
  /** Below `items` and `additionalProperties` of a CRD's schema, the server skips unknown fields. */
  private lenient = false;

  constructor(minor: number, faults: Fault[]) {
    this.minor = minor;
    this.faults = faults;
  }

  /** Returns the decoded value, or undefined if it has the wrong type. */
  decode(at: Cursor, type: string): Json | undefined {
    const { value } = at;
    if (value === undefined) return undefined;
    const fields = fieldsOf(type);
    if (fields) return isObject(value) ? this.decodeStruct(at, type, fields) : this.mismatch(at, 'object');
    if (type.startsWith('[]')) {
      if (!Array.isArray(value)) return this.mismatch(at, 'array');
      return this.decodeItems(at, type.slice(2));
    }
    if (type.startsWith('{}')) return isObject(value) ? this.decodeMap(at, type.slice(2)) : this.mismatch(at, 'object');
    if (type.includes('|')) return this.decodeUnion(at, type);
    if (!hasType(value, type)) return this.mismatch(at, type);
    if (type === 'quantity' && typeof value === 'string' && parseQuantity(value) === undefined) {
      this.report('quantity', at, 'is not a quantity', suggestQuantity(value));
    }
    if (type === 'bytes' && typeof value === 'string' && !isBase64(value)) this.report('base64', at, 'is not base64');
    return value;
  }

  private decodeItems(at: Cursor, type: string): Json[] {
    const list: Json[] = [];
    const here = at.holding(list);
    // A null item becomes Go's zero value.
    const zero = fieldsOf(type) ? {} : null;
    for (const [index, item] of (at.value as Json[]).entries()) {
      list.push(this.decode(new Cursor(item ?? zero, here, index), type) ?? zero);
    }
    return list;
  }

  private decodeMap(at: Cursor, type: string): JsonObject {
    const map: JsonObject = {};
    const here = at.holding(map);
    const written = at.value as JsonObject;
    for (const key of Object.keys(written)) {
      const value = this.decode(new Cursor(written[key], here, key), type);
      if (value !== undefined) setKey(map, key, value);
    }
    return map;
  }

  private decodeUnion(at: Cursor, union: string): Json | undefined {
    const [other, type = ''] = union.split('|');
    if (other === 'bool' && typeof at.value === 'boolean') return at.value;
    if (other === 'list' && typeof at.value !== 'object') return [];
    const was = this.lenient;
    this.lenient = true;
    const value = this.decode(at, other === 'list' && Array.isArray(at.value) ? `[]${type}` : type);
    this.lenient = was;
    return value;
  }

  private decodeStruct(at: Cursor, type: string, fields: ReadonlyMap<string, NamedField>): JsonObject {
    const struct: JsonObject = {};
    const here = at.holding(struct);
    const name = structName(type);
    if (!this.inStatus) this.structs.get(name)?.push(here) ?? this.structs.set(name, [here]);
    const written = at.value as JsonObject;
    for (const key of Object.keys(written)) {
      const child = new Cursor(written[key], here, key);
      const field = fields.get(key);
      if (!field || !inSpan(field, this.minor)) {
        if (!this.lenient) this.reportUnknown(child, name, fields);
        continue;
      }
      const { id } = field;
      const gated = this.minor < keptSince(id);
      const was = this.inStatus;
      this.inStatus ||= gated || (key === 'status' && field.type !== 'string');
      const value = this.decode(child, field.type);
      const checked = !this.inStatus;
      this.inStatus = was;
      if (value === undefined) continue;
      if (gated) this.reportGated(child, id);
      else struct[key] = value;
      if (checked && field.values && !OPEN_ENUMS.has(id)) this.checkEnum(child, field);
    }
    return struct;
  }

  private checkEnum(at: Cursor, { id, values = {}, nonEmpty }: NamedField): void {
    const allowed = Object.keys(values).filter(
      (value) => value && Math.max(values[value] ?? 0, keptSince(value), keptSince(`${id}=${value}`)) <= this.minor,
    );
    const isList = Array.isArray(at.value);
    for (const item of isList ? at.items : [at]) {
      if (allowed.includes(item.text) || (item.text === '' && !nonEmpty && !isList)) continue;
      this.report('enum', item, `must be one of ${allowed.join(', ')}`, didYouMean(item.text, allowed));
    }
  }

  private reportGated(at: Cursor, id: string): void {
    if (this.inStatus || at.value === 'Default') return;
    const since = keptSince(id);
    const when = Number.isFinite(since) ? ` (the default from 1.${since})` : '';
    this.report('gated', at, `is dropped by Kubernetes 1.${this.minor} unless a feature gate is on${when}`);
  }

  private reportUnknown(at: Cursor, struct: string, fields: ReadonlyMap<string, FieldEntry>): void {
    const kind = at.exists ? 'unknown' : 'unknown-null';
    const { since = 0, until } = fields.get(at.name) ?? {};
    if (since > this.minor) {
      const message = `is not a field in Kubernetes 1.${this.minor}; it arrives in 1.${since}`;
      this.report(kind, at, message, 'Remove it, or choose a later Kubernetes version.');
    } else if (until) {
      this.report(kind, at, `is a field only up to Kubernetes 1.${until}`, 'Remove it.');
    } else if (this.faults.length >= MAX_ADVISED_FAULTS) {
      this.report(kind, at, `is not a field of ${struct}`);
    } else {
      const current = [...fields].filter(([, field]) => inSpan(field, this.minor));
      const meant = closestName(
        at.name,
        current.map(([name]) => name),
      );
      const home = current.find(([, field]) => fieldsOf(field.type.replace('[]', ''))?.has(at.name));
      const fix = meant ? `Did you mean "${meant}"?` : home && `Move it under "${home[0]}", or remove it.`;
      this.report(kind, at, `is not a field of ${struct}`, fix);
    }
  }

  private mismatch(at: Cursor, type: string): undefined {
    this.faults.push({ kind: 'type', at, ...describeMismatch(at.value ?? null, type) });
    return undefined;
  }

  private report(kind: FaultKind, at: Cursor, message: string, fix?: string): void {
    this.faults.push({ kind, at, message, fix });
  }
}

function suggestQuantity(text: string): string | undefined {
  const [, number, unit] = /^\s*(\d+(?:[.,]\d+)?)\s*(?:([kmgt])(?:ib?|b)?)?\s*$/i.exec(text) ?? [];
  return number && `Did you mean ${number.replace(',', '.')}${unit ? `${unit.toUpperCase()}i` : ''}?`;
}
