import { InputError } from '../input-error.ts';
import { decodeText } from '../text.ts';
import type { YamlScalar } from './tree.ts';

/** Integers are `bigint` and floats are `number`. */
export type TypedScalar = null | boolean | bigint | number | string;

const WORDS = new Map<string, TypedScalar>(
  (
    [
      [true, 'y Y yes Yes YES true True TRUE on On ON'],
      [false, 'n N no No NO false False FALSE off Off OFF'],
      [null, ' ~ null Null NULL'],
      [Number.NaN, '.nan .NaN .NAN'],
      [Number.POSITIVE_INFINITY, '.inf .Inf .INF +.inf +.Inf +.INF'],
      [Number.NEGATIVE_INFINITY, '-.inf -.Inf -.INF'],
    ] as const
  ).flatMap(([value, words]) => words.split(' ').map((word) => [word, value] as const)),
);
const LONGEST_WORD = Math.max(...[...WORDS.keys()].map((word) => word.length));
const INTEGER = /^([-+]?)(0[xX][\da-fA-F]+|0[bB][01]+|0[oO]?[0-7]+|0|[1-9]\d*)$/;
const FLOAT = /^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/;

/** Types a scalar as go-yaml 2 does, which both Helm and kubectl read with. */
export function readGoScalar(node: YamlScalar): TypedScalar {
  if (node.tag === undefined) return node.style === 'plain' ? readGoPlain(node.text) : node.text;
  if (node.tag === '!!binary') return decodeBinary(node.text);
  return /^!!(int|float|bool|null)$/.test(node.tag) ? readGoPlain(node.text) : node.text;
}

function decodeBinary(text: string): string {
  try {
    return decodeText(
      Uint8Array.from(atob(text), (character) => character.charCodeAt(0)),
      { encoding: 'utf-8' },
    );
  } catch {
    throw new InputError('a value tagged !!binary must be base64');
  }
}

export function readGoPlain(text: string): TypedScalar {
  // Skip the lookup for a long text, because it would hash all of it.
  const word = text.length <= LONGEST_WORD ? WORDS.get(text) : undefined;
  if (word !== undefined) return word;
  if (!'-+.0123456789'.includes(text.charAt(0))) return text;
  const digits = text.startsWith('.') ? text : text.replaceAll('_', '');
  const [, sign, magnitude] = INTEGER.exec(digits) ?? [];
  if (magnitude) {
    const integer = BigInt(magnitude.replace(/^0(?=\d)/, '0o')) * (sign === '-' ? -1n : 1n);
    if (integer >= -(2n ** 63n) && integer < 2n ** (sign ? 63n : 64n)) return integer;
  }
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : text;
}
