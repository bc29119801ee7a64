/** The methods of bytes and of numbers, and those of strings as markup has them. */
import { bytesToHex } from '@noble/hashes/utils.js';
import { Bytes, decode } from '../values/bytes.ts';
import { scan } from '../values/characters.ts';
import { escaped, markedLike } from '../values/markup.ts';
import { abs, asFloat, bitsOf } from '../values/numbers.ts';
import { itemsOf, listOf, shallowDeps } from '../values/origin.ts';
import { asInteger, expected, List, type Traced } from '../values/value.ts';
import { type Builtin, type Builtins, plain } from './signature.ts';

/** String methods that have no rule for special characters, and so can serve as the methods of bytes too. */
const SHARED_WITH_BYTES =
  'center count endswith find index join ljust partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip lstrip split splitlines startswith strip zfill';

/** Changes a value, or each item of a list. */
function changed(traced: Traced, change: (item: Traced) => Traced): Traced {
  const { value } = traced;
  return value instanceof List
    ? { ...traced, value: new List(value.items.map(change), value.kind, value.shape) }
    : change(traced);
}

/**
 * Maps a byte to a private-use character, or back. String methods then take only ASCII bytes for white space, as
 * Python's methods of bytes do.
 */
function disguised(unit: string): string {
  return String.fromCharCode(unit.charCodeAt(0) ^ 0xe000);
}

function onBytes(method: Builtin): Builtin {
  const toText = (item: Traced): Traced => {
    const { value } = item;
    return typeof value === 'string'
      ? expected('bytes', value)
      : value instanceof Bytes
        ? { ...item, value: scan(value.units).replace(/[^\s!-~]|\xa0/g, disguised) }
        : item;
  };
  const toBytes = (item: Traced): Traced =>
    typeof item.value === 'string' ? { ...item, value: new Bytes(item.value.replace(/[^\0-\xff]/g, disguised)) } : item;
  return (input, { positional, named }, context) =>
    changed(
      method(toText(input), { positional: positional.map((one) => changed(one, toText)), named }, context),
      toBytes,
    );
}

function inAscii(change: (letters: string) => string): Builtin {
  return plain({}, (bytes) => new Bytes(scan((bytes as Bytes).units).replace(/[a-z]+/gi, change)));
}

export function bytesMethods(ofStrings: Builtins): Builtins {
  return {
    ...Object.fromEntries(SHARED_WITH_BYTES.split(' ').map((name) => [name, onBytes(ofStrings[name] as Builtin)])),
    lower: inAscii((letters) => letters.toLowerCase()),
    upper: inAscii((letters) => letters.toUpperCase()),
    hex: plain({}, (bytes) => bytesToHex((bytes as Bytes).toArray())),
    decode: plain({ encoding: 'utf-8', errors: 'strict' }, (bytes, { encoding, errors }) =>
      decode((bytes as Bytes).toArray(), encoding, errors),
    ),
  };
}

function escapedArguments(name: string, positional: readonly Traced[]): readonly Traced[] {
  if (name === 'join') return positional.map((items) => listOf(itemsOf(items).map(escaped), shallowDeps(items)));
  const inserts = ['replace', 'center', 'ljust', 'rjust'].includes(name);
  return inserts ? positional.map((one, index) => (index === 1 ? escaped(one) : one)) : positional;
}

export function markupMethods(ofStrings: Builtins): Builtins {
  const onMarkup =
    (name: string, method: Builtin): Builtin =>
    (input, { positional, named }, context) =>
      changed(method(input, { positional: escapedArguments(name, positional), named }, context), (item) =>
        markedLike(input, item),
      );
  return Object.fromEntries(Object.entries(ofStrings).map(([name, method]) => [name, onMarkup(name, method)]));
}

export const NUMBER_METHODS: Builtins = {
  is_integer: plain({}, (number) => Number.isInteger(asFloat(number))),
  bit_length: plain({}, (number) => {
    const size = abs(asInteger(number));
    bitsOf(size);
    return size && BigInt(size.toString(2).length);
  }),
};
