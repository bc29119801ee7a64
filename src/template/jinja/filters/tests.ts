/** What may follow `is`, apart from the families that have files of their own. */
import { Method } from '../library/methods.ts';
import { type Builtin, type Builtins, plain, REQUIRED, traced } from '../library/signature.ts';
import { isLower, isUpper } from '../library/string-methods.ts';
import { operate } from '../values/arithmetic.ts';
import { Bytes } from '../values/bytes.ts';
import { compare, contains, equals, holds, type Ordering, truth } from '../values/compare.ts';
import { itemsOf, shallowSources } from '../values/origin.ts';
import { str } from '../values/print.ts';
import {
  asString,
  expected,
  isList,
  isMapping,
  isNumber,
  isSequence,
  List,
  mappingOf,
  Omitted,
  PyObject,
  Undefined,
  type Value,
  Vaulted,
} from '../values/value.ts';

const TRUE_WORDS = ['y', 'yes', 'on', '1', 'true', 't'];
const FALSE_WORDS = ['n', 'no', 'off', '0', 'false', 'f'];

/** A test that does not look at the items of a list or a dict. */
function typeTest(holdsFor: (value: Value) => boolean): Builtin {
  return traced({}, (input) => ({ value: holdsFor(input.value), ...shallowSources(input) }));
}

function relation(holdsFor: (a: Value, b: Value) => boolean): Builtin {
  return plain({ other: REQUIRED }, (value, { other }) => holdsFor(value, other));
}

function ordered(ordering: Ordering): Builtin {
  return relation((a, b) => holds(ordering, compare(a, b)));
}

function remainderIs(remainder: bigint, value: Value, divisor: Value): boolean {
  return equals(operate('%', { value }, { value: divisor }).value, remainder);
}

function isTruthy(value: Value, convertsWords: Value): boolean {
  const word = typeof value === 'string' && truth(convertsWords) ? value.trim().toLowerCase() : '';
  return TRUE_WORDS.includes(word) || (!FALSE_WORDS.includes(word) && truth(value));
}

/** A test of a task's registered result. */
function resultTest(judge: (field: (name: string, fallback?: Value) => Value) => Value): Builtin {
  return plain({}, (result) => {
    const fields = mappingOf(result) ?? expected('the result of a task', result);
    return judge((name, fallback = false) => (fields.get(name) ?? { value: fallback }).value);
  });
}

function anyChanged(results: Value): boolean {
  return isList(results) && results.values().some((result) => truth(mappingOf(result)?.get('changed')?.value ?? false));
}

export const JINJA_TESTS: Builtins = {
  defined: typeTest((value) => !(value instanceof Undefined)),
  undefined: typeTest((value) => value instanceof Undefined),
  none: typeTest((value) => value === null),
  boolean: typeTest((value) => typeof value === 'boolean'),
  true: typeTest((value) => value === true),
  false: typeTest((value) => value === false),
  integer: typeTest((value) => typeof value === 'bigint'),
  float: typeTest((value) => typeof value === 'number'),
  number: typeTest(isNumber),
  string: typeTest((value) => typeof value === 'string'),
  mapping: typeTest(isMapping),
  sequence: typeTest(
    (value) =>
      typeof value === 'string' ||
      isSequence(value) ||
      isMapping(value) ||
      value instanceof Bytes ||
      value instanceof Omitted,
  ),
  iterable: typeTest((value) => {
    if (value instanceof PyObject) value.use();
    return (
      typeof value === 'string' ||
      value instanceof List ||
      isMapping(value) ||
      value instanceof Bytes ||
      value instanceof Omitted
    );
  }),
  callable: typeTest(
    (value) =>
      value instanceof Method ||
      value instanceof Undefined ||
      (value instanceof PyObject && 'call' in value && value.call !== undefined),
  ),
  escaped: traced({}, (input) => ({
    value: input.mark === 'markup' || (input.value instanceof Undefined && !(input.value instanceof Omitted)),
    ...shallowSources(input),
  })),
  lower: plain({}, (value) => isLower(str(value))),
  upper: plain({}, (value) => isUpper(str(value))),
  odd: plain({}, (value) => remainderIs(1n, value, 2n)),
  even: plain({}, (value) => remainderIs(0n, value, 2n)),
  divisibleby: plain({ num: REQUIRED }, (value, { num }) => remainderIs(0n, value, num)),
  sameas: relation((a, b) => a === b),
  in: plain({ seq: REQUIRED }, (value, { seq }) => contains(seq, value)),
  '== eq equalto': relation(equals),
  '!= ne': relation((a, b) => !equals(a, b)),
  '< lt lessthan': ordered('<'),
  '<= le': ordered('<='),
  '> gt greaterthan': ordered('>'),
  '>= ge': ordered('>='),
};

export const ANSIBLE_TESTS: Builtins = {
  contains: plain({ value: REQUIRED }, (container, { value }) => contains(container, value)),
  any: plain({}, (value) => itemsOf({ value }).some((item) => truth(item.value))),
  all: plain({}, (value) => itemsOf({ value }).every((item) => truth(item.value))),
  truthy: plain({ convert_bool: false }, (value, { convert_bool }) => isTruthy(value, convert_bool)),
  falsy: plain({ convert_bool: false }, (value, { convert_bool }) => !isTruthy(value, convert_bool)),
  'nan isnan': plain({}, (value) => (value instanceof Undefined ? value.fail() : Number.isNaN(value))),
  'abs is_abs': plain({}, (path) => asString(path).startsWith('/')),
  vault_encrypted: typeTest((value) => (value instanceof Undefined ? value.fail() : value instanceof Vaulted)),
  'failed failure': resultTest((field) => field('failed')),
  'succeeded success successful': resultTest((field) => !truth(field('failed'))),
  unreachable: resultTest((field) => field('unreachable')),
  reachable: resultTest((field) => !truth(field('unreachable'))),
  'changed change': resultTest((field) => field('changed', anyChanged(field('results')))),
  'skipped skip': resultTest((field) => field('skipped')),
  started: resultTest((field) => equals(field('started', 1n), 1n)),
  finished: resultTest((field) => equals(field('finished', 1n), 1n)),
};
