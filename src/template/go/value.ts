import { compareStrings } from '../byte-string.ts';
import type { Deps } from '../trace.ts';
import type { Funcs } from './func.ts';
import type { Place } from './place.ts';
import { type Traced, traced } from './traced.ts';

/**
 * A Go value. `null` is nil, `number` is float64, `bigint` is int, and `Uint8Array` is []byte. Every string is a
 * `ByteString`, which can hold bytes that are not UTF-8.
 */
export type Value = null | boolean | number | bigint | string | Uint8Array | SizedInt | GoList | GoMap | GoStruct;

export const ANY = 'interface {}';
export const ANY_LIST = '[]interface {}';
export const ANY_MAP = 'map[string]interface {}';

/** An integer of any type but `int`. Go tells them apart: `until` takes an int and refuses the int64 of `add`. */
export class SizedInt {
  constructor(
    readonly value: bigint,
    readonly kind: 'int' | 'int32' | 'int64' | 'uint8' | 'uint32' | 'uint64',
    /** For a named type with a `String` method, such as `time.Month`. */
    readonly named?: { type: string; text: string; methods?: Funcs },
  ) {}
}

export function int64(value: bigint | number): SizedInt {
  return new SizedInt(BigInt.asIntN(64, BigInt(value)), 'int64');
}

/** The number in an integer of any type. */
export function integerOf(value: Value | undefined): bigint | undefined {
  return typeof value === 'bigint' ? value : value instanceof SizedInt ? value.value : undefined;
}

/** What the budget is charged for the memory of an empty map or list. */
export const ITEMS_PER_COLLECTION = 4;

const NOWHERE: readonly Place[] = [];

let collectionsMade = 0;

abstract class Collection {
  /** Counts up with each map or list that is created, so that a run can tell its own from older, shared ones. */
  readonly serial: number = collectionsMade++;
  /** The places in the values that this collection takes its members from. */
  places: readonly Place[] = NOWHERE;
  /**
   * The values, apart from `places`, that decided how many members it has. Members do not inherit this, because each
   * has its own trace.
   */
  shape: Deps = undefined;
  /** A nil slice or map is empty, and `null` in JSON. */
  isNil = false;

  constructor(
    /** As `%T` prints it. */
    readonly type: string,
    readonly methods: Funcs | undefined,
  ) {}
}

export class GoList extends Collection {
  constructor(
    public items: readonly Traced[],
    type: string = ANY_LIST,
    methods?: Funcs,
  ) {
    super(type, methods);
  }
}

/** A map with string keys. Templates change it only through `Run.store`. */
export class GoMap extends Collection {
  /** The values, apart from `places`, that a missing key depends on. */
  absent: Deps = undefined;

  constructor(
    readonly entries: Map<string, Traced> = new Map(),
    type: string = ANY_MAP,
    methods?: Funcs,
  ) {
    super(type, methods);
  }

  /** In Go's order: by bytes. */
  sortedKeys(): string[] {
    return [...this.entries.keys()].sort(compareStrings);
  }

  /** What a missing key gives. */
  get zero(): Value {
    return this.type === 'map[string]string' ? '' : null;
  }
}

interface StructOptions {
  methods?: Funcs;
  /** Its `String` method, which printing uses. */
  text?: () => string;
  /** What JSON and YAML encode in its place: field tags and `omitempty` applied. A struct keeps its fields' order. */
  json?: () => Value;
}

/** A struct, or a pointer to one when `type` starts with `*`. */
export class GoStruct {
  readonly fields: ReadonlyMap<string, Traced>;
  readonly methods: Funcs | undefined;

  constructor(
    readonly type: string,
    fields: Iterable<readonly [string, Traced]>,
    readonly options: StructOptions = {},
  ) {
    this.fields = new Map(fields);
    this.methods = options.methods;
  }
}

export function listOf(values: readonly Value[], type: string = ANY_LIST, methods?: Funcs): GoList {
  return new GoList(
    values.map((value) => traced(value)),
    type,
    methods,
  );
}

export function stringList(values: readonly string[]): GoList {
  return listOf(values, '[]string');
}

export function mapOf(entries: Iterable<readonly [string, Value]>, type: string = ANY_MAP, methods?: Funcs): GoMap {
  const map = new GoMap(new Map(), type, methods);
  for (const [key, value] of entries) map.entries.set(key, traced(value));
  return map;
}

/** A struct whose fields depend on no values. */
export function structOf(type: string, fields: Record<string, Value>, options?: StructOptions): GoStruct {
  return new GoStruct(
    type,
    Object.entries(fields).map(([name, value]) => [name, traced(value)]),
    options,
  );
}

export function asNil<T extends GoList | GoMap>(empty: T): T {
  empty.isNil = true;
  return empty;
}

/** As `%T` prints it. */
export function typeOf(value: Value): string {
  if (value === null) return '<nil>';
  if (typeof value !== 'object') return kindOf(value);
  if (value instanceof Uint8Array) return '[]uint8';
  return value instanceof SizedInt ? (value.named?.type ?? value.kind) : value.type;
}

/** As `reflect.Kind` prints it. */
export function kindOf(value: Value): string {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'number') return 'float64';
  if (typeof value === 'bigint') return 'int';
  if (value === null) return 'invalid';
  if (value instanceof GoMap) return 'map';
  if (value instanceof SizedInt) return value.kind;
  if (value instanceof GoStruct) return value.type.startsWith('*') ? 'ptr' : 'struct';
  return 'slice';
}

/** What `if` decides, and the opposite of Sprig's `empty`. */
export function isTrue(value: Value | undefined): boolean {
  if (typeof value !== 'object' || value === null) return typeof value === 'number' ? value !== 0 : Boolean(value);
  if (value instanceof GoMap) return value.entries.size > 0;
  if (value instanceof GoList) return value.items.length > 0;
  if (value instanceof SizedInt) return value.value !== 0n;
  return value instanceof GoStruct || value.length > 0;
}
