import { badArgument, type ParamType } from './func.ts';
import type { Constant, Keyword } from './syntax/nodes.ts';
import { type Traced, traced } from './traced.ts';
import { ANY, ANY_LIST, ANY_MAP, asNil, GoList, GoMap, GoStruct, SizedInt, typeOf, type Value } from './value.ts';

const TYPE_NAMES: Partial<Record<ParamType, string>> = { map: ANY_MAP, list: ANY_LIST };

/**
 * Checks an argument against a parameter's type. Undefined if Go would refuse it, since Go never converts arguments.
 */
export function passArgument(item: Traced<Value | undefined>, type: ParamType): Traced<unknown> | undefined {
  const { value } = item;
  const as = (converted: unknown): Traced<unknown> => traced(converted, item.data, item.control);
  switch (type) {
    case 'any':
      return value === undefined ? as(null) : item;
    case 'string':
      return typeof value === 'string' ? item : undefined;
    case 'bool':
      return typeof value === 'boolean' ? item : undefined;
    case 'float64':
      return typeof value === 'number' ? item : undefined;
    case 'int':
      return typeof value === 'bigint' ? as(Number(value)) : undefined;
    case 'int64':
      return value instanceof SizedInt && value.kind === type ? as(value.value) : undefined;
    case 'uint32':
      return value instanceof SizedInt && value.kind === type ? as(Number(value.value)) : undefined;
    case 'map':
      if (value === undefined) return as(asNil(new GoMap()));
      return value instanceof GoMap && (value.type === ANY_MAP || !value.type.startsWith('map[')) ? item : undefined;
    case 'list':
      if (value === undefined) return as(asNil(new GoList([])));
      return value instanceof GoList && value.type === ANY_LIST ? item : undefined;
    default:
      return value instanceof GoStruct && value.type === type ? item : undefined;
  }
}

export function describeMismatch(value: Value | undefined, type: ParamType): string {
  const expected = `expected ${TYPE_NAMES[type] ?? type}`;
  if (value === undefined) return `invalid value; ${expected}`;
  return `wrong type for value; ${expected}; got ${value === null ? ANY : typeOf(value)}`;
}

/** A constant has no type until a parameter gives it one, so `2.0` serves as an int and `2` as a float. */
export function constantArgument(node: Constant | Keyword, type: Exclude<ParamType, 'any'>): Traced<unknown> {
  const name = TYPE_NAMES[type] ?? type;
  if (node.kind !== 'constant') {
    const empty = passArgument(traced(undefined), type);
    if (!empty) throw badArgument(`cannot assign nil to ${name}`);
    return empty;
  }
  const { value } = node.item;
  const isWhole = typeof value === 'bigint' || Number.isSafeInteger(value);
  const demand = (holds: boolean, expected: string): void => {
    if (!holds) throw badArgument(`expected ${expected}; found ${node.written}`);
  };
  switch (type) {
    case 'string':
    case 'bool':
      demand(typeof value === (type === 'bool' ? 'boolean' : type), type);
      return node.item;
    case 'int':
      demand(isWhole, 'integer');
      return traced(Number(value));
    case 'int64':
      demand(isWhole, 'integer');
      return traced(BigInt(value));
    case 'uint32':
      demand(isWhole && Number(value) >= 0, 'unsigned integer');
      return traced(Number(BigInt.asUintN(32, BigInt(value))));
    case 'float64':
      demand(isWhole || typeof value === 'number', 'float');
      return traced(Number(value));
    default:
      throw badArgument(`can't handle ${node.written} for arg of type ${name}`);
  }
}
