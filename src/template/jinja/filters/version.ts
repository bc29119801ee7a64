/** The `version` test. Each kind of version becomes a list that Python's ordering compares rightly. */
import { type Builtins, plain, REQUIRED } from '../library/signature.ts';
import { compare, equals, holds, type Ordering, truth } from '../values/compare.ts';
import { shown, str } from '../values/print.ts';
import { fail, List, type Value } from '../values/value.ts';

const MAX_LENGTH = 1000;
const SPELLINGS = { '==': '== = eq', '!=': '!= <> ne', '<': '< lt', '<=': '<= le', '>': '> gt', '>=': '>= ge' };
const OPERATORS = new Map<Value, string>(
  Object.entries(SPELLINGS).flatMap(([operator, words]) => words.split(' ').map((word) => [word, operator])),
);
const SEMANTIC =
  /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(?:-([-\da-zA-Z.]+))?(?:\+[-\da-zA-Z]+(?:\.[-\da-zA-Z]+)*)?$/;
const PEP_440 =
  /^v?(?:(\d+)!)?(\d+(?:\.\d+)*)(?:[-_.]?(alpha|a|beta|b|preview|pre|c|rc)[-_.]?(\d*))?(?:-(\d+)|[-_.]?(?:post|rev|r)[-_.]?(\d*))?(?:[-_.]?dev[-_.]?(\d*))?(?:\+([a-z\d]+(?:[-_.][a-z\d]+)*))?$/;

function key(...parts: Value[]): List {
  return List.of(parts);
}

function isDigits(text: string): boolean {
  return /^\d+$/.test(text);
}

export function looseVersion(text: string): List {
  if (text.length > MAX_LENGTH) fail(`${shown(text)} is not a version`);
  const parts = text.split(/(\d+|[a-z]+|\.)/).filter((part) => part !== '' && part !== '.');
  return List.of(parts.map((part) => (isDigits(part) ? BigInt(part) : part)));
}

function strict(text: string): List | undefined {
  const [, major, minor = '', patch = '', stage = 'final', number = ''] =
    /^(\d+)\.(\d+)(?:\.(\d+))?(?:([ab])(\d+))?$/.exec(text) ?? [];
  return major === undefined ? undefined : key(BigInt(major), BigInt(minor), BigInt(patch), stage, BigInt(number));
}

function semantic(text: string): List | undefined {
  const [, major, minor = '', patch = '', prerelease] = SEMANTIC.exec(text) ?? [];
  const labels = prerelease?.split('.') ?? [];
  if (major === undefined || labels.some((label) => /^(0\d+)?$/.test(label))) return undefined;
  const ranked = labels.map((label) => (isDigits(label) ? key(0n, BigInt(label)) : key(1n, label)));
  return key(BigInt(major), BigInt(minor), BigInt(patch), prerelease === undefined, ...ranked);
}

function pep440(text: string): List | undefined {
  const [, epoch = '', release, stage, number = '', dashedPost, namedPost, dev, local] =
    PEP_440.exec(text.trim().toLowerCase()) ?? [];
  if (release === undefined) return undefined;
  const numbers = release.split('.').map(BigInt);
  while (numbers.at(-1) === 0n) numbers.pop();
  const post = dashedPost ?? namedPost;
  const unstaged = post === undefined && dev !== undefined ? '' : 'final';
  const labels =
    local?.split(/[-_.]/).map((label) => (isDigits(label) ? key(1n, BigInt(label)) : key(0n, label))) ?? [];
  return key(
    BigInt(epoch),
    List.of(numbers),
    key(stage ? (/^[ab]/.exec(stage)?.[0] ?? 'c') : unstaged, BigInt(number)),
    post === undefined ? -1n : BigInt(post),
    dev === undefined ? Infinity : BigInt(dev),
    ...labels,
  );
}

const READERS = new Map<Value, (text: string) => List | undefined>(
  Object.entries({ loose: looseVersion, strict, semver: semantic, semantic, pep440 }),
);

export const VERSION_TESTS: Builtins = {
  'version version_compare': plain(
    { version: REQUIRED, operator: 'eq', strict: null, version_type: null },
    (input, args) => {
      if (args.strict !== null && args.version_type !== null) fail('give either strict or version_type, not both');
      if (!truth(input) || !truth(args.version)) fail('a version cannot be empty');
      const type = truth(args.strict) ? 'strict' : truth(args.version_type) ? args.version_type : 'loose';
      const read = READERS.get(type) ?? fail(`version_type must be one of ${[...READERS.keys()].join(', ')}`);
      const operator = OPERATORS.get(args.operator) ?? fail(`${shown(args.operator)} is not an operator such as ">="`);
      const parse = (value: Value): List =>
        (str(value).length <= MAX_LENGTH && read(str(value))) || fail(`${shown(value)} is not a ${str(type)} version`);
      const [a, b] = [parse(input), parse(args.version)];
      const others = b.values();
      const [mine, theirs] =
        a
          .values()
          .map((part, index) => [part, others[index] ?? part] as const)
          .find(([x, y]) => !equals(x, y)) ?? [];
      if (typeof mine !== typeof theirs && type === 'loose') {
        fail(
          `cannot compare ${shown(input)} with ${shown(args.version)}: one has letters where the other has a number`,
        );
      }
      const order = compare(a, b);
      return operator === '==' || operator === '!='
        ? (order === 0) === (operator === '==')
        : holds(operator as Ordering, order);
    },
  ),
};
