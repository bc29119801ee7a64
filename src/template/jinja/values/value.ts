import type { Path } from '../../../data/path.ts';
import { TemplateError } from '../../errors.ts';
import type { Deps, TraceSpan } from '../../trace.ts';
import { descend, step, stepInContainer, withOwnBudget } from '../meter.ts';

/** Python's values. `null` is None, a `bigint` is an int and a `number` is a float. */
export type Value = null | boolean | bigint | number | string | List | Dict | PyObject;

/** A value with its origin. Lists and dicts hold these, so that each item has its own. */
export interface Traced {
  readonly value: Value;
  /** What this value was computed from. Its items inherit that. */
  readonly deps?: Deps;
  /** What chose this value over another. Its items inherit that. */
  readonly control?: Deps;
  /**
   * The paths of the variables that hold exactly this value. The path of an item is one of these plus its key or index.
   */
  readonly at?: readonly Path[] | undefined;
  /** For a string: where each stretch of it came from, beside what the whole came from. */
  readonly spans?: readonly TraceSpan[] | undefined;
  /**
   * For a string, Python's class of it. `unsafe` is never templated, `text` is never read back as a list or a dict,
   * `markup` is not escaped again, and `yaml` stands as it was written in a file of variables.
   */
  readonly mark?: 'unsafe' | 'text' | 'markup' | 'yaml' | undefined;
}

export type ListKind = 'list' | 'tuple' | 'set' | 'range' | 'dict_keys' | 'dict_values' | 'dict_items';

const STEPS_PER_ITEM = 4;

/** Any of Python's sequences. */
export class List {
  readonly items: Traced[];
  readonly kind: ListKind;
  /** The values that decided which items the list has. */
  shape: Deps;

  constructor(items: Traced[], kind: ListKind = 'list', shape?: Deps) {
    stepInContainer(items.length * STEPS_PER_ITEM);
    this.items = items;
    this.kind = kind;
    this.shape = shape;
  }

  static of(values: readonly Value[], kind?: ListKind): List {
    return new List(
      values.map((value) => ({ value })),
      kind,
    );
  }

  values(): Value[] {
    stepInContainer(this.items.length);
    return this.items.map((item) => item.value);
  }
}

/** Keeps the order of insertion. `1`, `1.0` and `True` are one key. */
export class Dict {
  private readonly slots = new Map<unknown, readonly [key: Value, item: Traced]>();
  /** The values that decided which keys the dict has. */
  shape: Deps;

  constructor(entries: Iterable<readonly [Value, Traced]> = [], shape?: Deps) {
    this.shape = shape;
    for (const [key, item] of entries) this.set(key, item);
  }

  static of(pairs: Iterable<readonly [Value, Value]>): Dict {
    return new Dict(Array.from(pairs, ([key, value]) => [key, { value }]));
  }

  get size(): number {
    return this.slots.size;
  }

  get(key: Value): Traced | undefined {
    return this.slots.get(hashOf(key))?.[1];
  }

  set(key: Value, item: Traced): void {
    stepInContainer(STEPS_PER_ITEM);
    const hash = hashOf(key);
    const slot = this.slots.get(hash);
    this.slots.set(hash, [slot ? slot[0] : key, item]);
  }

  delete(key: Value): void {
    this.slots.delete(hashOf(key));
  }

  entries(): (readonly [key: Value, item: Traced])[] {
    stepInContainer(this.size);
    return [...this.slots.values()];
  }

  keys(): Value[] {
    return this.entries().map(([key]) => key);
  }
}

export interface Arguments {
  readonly positional: readonly Traced[];
  readonly named: ReadonlyMap<string, Traced>;
}

/** Any other object. It offers templates only what these methods give. */
export abstract class PyObject {
  abstract readonly type: string;

  attribute(_name: string): Traced | undefined {
    return undefined;
  }

  call?(args: Arguments): Traced;

  /** The dict that it stands for, if it is a mapping. */
  mapping?(): Dict;

  /** One entry of a mapping, without evaluating the others. */
  entry?(key: string): Traced | undefined;

  /** For an object that compares by content rather than by identity: the key that `==` and `<` compare. */
  rank?(): bigint | string;

  /** Only objects of one family have comparable ranks. */
  get family(): string {
    return this.type;
  }

  /** `this + other` and the like, where that has a meaning. With `reflected`, `other` stands on the left. */
  operate?(operator: string, other: Value, reflected: boolean): Value | undefined;

  /** What a loop over it visits, if it is a sequence. */
  members?(): Value[];

  /** What a specification such as `{:%Y}` makes of it. */
  format?(specification: string): string;

  isTrue(): boolean {
    this.use();
    return true;
  }

  /**
   * Called before the object is used. It throws if the object is a placeholder for a missing value, such as
   * `Undefined`.
   */
  use(): void {}

  repr(): string {
    return `<${this.type}>`;
  }

  str(): string {
    this.use();
    return this.repr();
  }
}

/** Ansible's undefined: any attribute or item of it is undefined too, and any other use is an error. */
export class Undefined extends PyObject {
  readonly type = 'AnsibleUndefined';
  readonly message: string;
  readonly field: Path | undefined;
  /** See `TemplateError.attributed`. */
  private readonly attributed: boolean;

  constructor(message: string, field?: Path, attributed = false) {
    super();
    this.message = message;
    this.field = field;
    this.attributed = attributed;
  }

  fail(): never {
    const error = new TemplateError('undefined', this.message);
    error.field = this.field;
    error.attributed = this.attributed;
    throw error;
  }

  override use(): void {
    this.fail();
  }

  override repr(): string {
    return this.type;
  }
}

/** What `a if b` gives when `b` is false. It is undefined, yet prints as nothing, and is false and empty. */
export class Omitted extends Undefined {
  constructor() {
    super('an inline "if" without "else" was false, so it has no value');
  }

  override use(): void {}

  override isTrue(): boolean {
    return false;
  }

  override str(): string {
    return '';
  }
}

/** A `!vault` value. It counts as defined, but using it throws an error that names the variable. */
export class Vaulted extends PyObject {
  readonly type = 'AnsibleVaultEncryptedUnicode';
  readonly ciphertext: string;
  readonly field: Path | undefined;

  constructor(ciphertext: string, field?: Path) {
    super();
    this.ciphertext = ciphertext;
    this.field = field;
  }

  override use(): never {
    const name = this.field?.join('.') ?? 'a value';
    const error = new TemplateError('failed', `${name} is encrypted with Ansible Vault: enter its plain value`);
    error.field = this.field;
    throw error;
  }

  override repr(): string {
    return this.use();
  }
}

export class Callable extends PyObject {
  readonly type = 'function';
  override readonly call: (args: Arguments) => Traced;

  constructor(call: (args: Arguments) => Traced) {
    super();
    this.call = call;
  }
}

const LONG_KEY = 256;

/** A key for a JavaScript `Map` or `Set` that is the same for values that Python finds equal. */
export function hashOf(key: Value): unknown {
  if (typeof key === 'string' && key.length > LONG_KEY) stepInContainer(key.length / 32);
  if (typeof key === 'string') return key.startsWith('\0') ? `\0${key}` : key;
  if (typeof key === 'boolean') return BigInt(key);
  if (typeof key === 'number') return Number.isInteger(key) ? BigInt(key) : key;
  return typeof key === 'object' && key !== null ? hashOfObject(key) : key;
}

const hashOfObject = withOwnBudget((key: List | Dict | PyObject): unknown => {
  if (key instanceof PyObject) {
    key.use();
    return key.rank ? `\0${key.family}:${key.rank()}` : key;
  }
  if (key instanceof List && key.kind === 'tuple') {
    const parts = descend(() => key.values().map(hashOf)).map((part) => `${typeof part}${String(part).length}:${part}`);
    step(parts.reduce((sum, part) => sum + part.length, 0) / 8);
    return `\0(${parts.join('')}`;
  }
  return fail(`a ${typeName(key)} cannot be a key or a member of a set`);
});

export function typeName(value: Value): string {
  if (value === null) return 'NoneType';
  if (value instanceof List) return value.kind;
  if (value instanceof Dict) return 'dict';
  if (value instanceof PyObject) return value.type;
  if (typeof value === 'string') return 'str';
  return typeof value === 'boolean' ? 'bool' : typeof value === 'bigint' ? 'int' : 'float';
}

const STRING_CLASSES = {
  unsafe: 'AnsibleUnsafeText',
  text: 'NativeJinjaText',
  markup: 'Markup',
  yaml: 'AnsibleUnicode',
};

/** The name of its class in Ansible, which has several for strings. */
export function className({ value, mark }: Traced): string {
  return typeof value === 'string' && mark ? STRING_CLASSES[mark] : typeName(value);
}

/**
 * Throws a `bad-argument` error. If one of the `culprits` is undefined or vaulted, its own, more helpful error is
 * thrown instead.
 */
export function fail(message: string, ...culprits: Value[]): never {
  for (const culprit of culprits) {
    if (culprit instanceof Undefined) culprit.fail();
    if (culprit instanceof PyObject) culprit.use();
  }
  throw new TemplateError('bad-argument', message);
}

/** Refuses a value of the wrong type. */
export function expected(what: string, value: Value): never {
  return fail(`expected ${what}, not ${describeType(value)}`, value);
}

const TYPE_WORDS = new Map([
  ['NoneType', 'none'],
  ['str', 'a string'],
  ['int', 'an integer'],
  ['bool', 'a boolean'],
  ['bytes', 'bytes'],
]);

export function describeType(value: Value): string {
  return TYPE_WORDS.get(typeName(value)) ?? `a ${typeName(value)}`;
}

export function asString(value: Value): string {
  return typeof value === 'string' ? value : expected('a string', value);
}

export function asInteger(value: Value): bigint {
  return typeof value === 'bigint' || typeof value === 'boolean' ? BigInt(value) : expected('an integer', value);
}

/** An int that serves as a count or a position. */
export function asIndex(value: Value): number {
  return Number(asInteger(value));
}

export function isNumber(value: Value): value is boolean | bigint | number {
  return typeof value === 'bigint' || typeof value === 'number' || typeof value === 'boolean';
}

/** A list, a tuple or a range. */
export function isSequence(value: Value): value is List & { kind: 'list' | 'tuple' | 'range' } {
  return value instanceof List && (value.kind === 'list' || value.kind === 'tuple' || value.kind === 'range');
}

export function isList(value: Value): value is List & { kind: 'list' } {
  return value instanceof List && value.kind === 'list';
}

/** The dict behind any mapping. */
export function mappingOf(value: Value): Dict | undefined {
  return value instanceof Dict ? value : value instanceof PyObject ? value.mapping?.() : undefined;
}

export function isMapping(value: Value): boolean {
  return value instanceof Dict || (value instanceof PyObject && value.mapping !== undefined);
}

export function tupleOf(...items: Traced[]): Traced {
  return { value: new List(items, 'tuple') };
}

/** Ansible turns a range or a view of a dict into a list wherever a filter returns one or a template prints one. */
export function unrolled(list: List): List {
  return list.kind === 'range' || list.kind.startsWith('dict_') ? new List([...list.items], 'list', list.shape) : list;
}

/** Fails if the value is undefined, or holds an undefined value at any depth. */
export function failOnUndefined(value: Value): void {
  if (value instanceof Undefined) value.use();
  const items =
    value instanceof List ? value.items : value instanceof Dict ? value.entries().map(([, item]) => item) : [];
  for (const item of items) descend(() => failOnUndefined(item.value));
}
