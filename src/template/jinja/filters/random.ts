import { sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { findItem } from '../library/access.ts';
import { type Builtins, type Context, plain, traced } from '../library/signature.ts';
import { capitalize } from '../library/string-methods.ts';
import { Twister } from '../library/twister.ts';
import { Bytes } from '../values/bytes.ts';
import { joinTexts } from '../values/characters.ts';
import { sizeOf, truth } from '../values/compare.ts';
import { numberHash } from '../values/hash-order.ts';
import { asMarkup } from '../values/markup.ts';
import { abs } from '../values/numbers.ts';
import { derived, itemsOf } from '../values/origin.ts';
import { Range } from '../values/print.ts';
import { asIndex, asInteger, expected, fail, isNumber, List, type Value } from '../values/value.ts';
import { bytesOf } from './encodings.ts';

function generatorFor(seed: Value, context: Context): Twister {
  if (typeof seed === 'number') return new Twister(numberHash(seed) ?? 0n);
  if (seed !== null && typeof seed !== 'string' && !(seed instanceof Bytes)) return new Twister(abs(asInteger(seed)));
  const bytes = seed === null ? context.drawSeed() : bytesOf(seed);
  return new Twister(BigInt(`0x${bytesToHex(bytes)}${bytesToHex(sha512(bytes))}`));
}

const FILLER_WORDS =
  'lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor incididunt ut labore et dolore magna aliqua'.split(
    ' ',
  );

/** Paragraphs of filler, each with a number of words from `min` up to, and not including, `max`. */
export const lipsum = traced({ n: 5n, html: true, min: 20n, max: 100n }, (_, { n, html, min, max }, { context }) => {
  const generator = generatorFor(null, context);
  const between = (low: number, high: number): number =>
    low < high ? low + Number(generator.below(BigInt(high - low))) : fail('"min" must be less than "max"');
  const paragraphs: string[] = [];
  while (paragraphs.length < asIndex(n.value)) {
    const sentences: string[] = [];
    for (let left = between(asIndex(min.value), asIndex(max.value)); left > 0; ) {
      const length = Math.min(left, between(10, 20));
      const words = Array.from({ length }, () => FILLER_WORDS[between(0, FILLER_WORDS.length)]);
      sentences.push(capitalize(words.join(' ')));
      left -= length;
    }
    paragraphs.push(`${joinTexts(sentences, '. ')}.`);
  }
  if (!truth(html.value)) return derived(joinTexts(paragraphs, '\n\n'), n, html, min, max);
  return asMarkup(
    derived(
      joinTexts(
        paragraphs.map((text) => `<p>${text}</p>`),
        '\n',
      ),
      n,
      html,
      min,
      max,
    ),
  );
});

export const RANDOM_FILTERS: Builtins = {
  random: plain({ start: null, step: null, seed: null }, (end, { start, step, seed }, { context }) => {
    const generator = generatorFor(seed, context);
    const below = (limit: bigint): bigint =>
      limit > 0n ? generator.below(limit) : fail('there is nothing to choose from');
    if (typeof end === 'bigint' || typeof end === 'boolean') {
      const [first, stride] = [truth(start) ? asInteger(start) : 0n, truth(step) ? asInteger(step) : 1n];
      return first + stride * below(Range.lengthOf(first, BigInt(end), stride));
    }
    if (truth(start) || truth(step)) fail('start and step go only with an integer');
    return (findItem({ value: end }, below(BigInt(sizeOf(end)))) ?? expected('a list or an integer', end)).value;
  }),
  shuffle: plain({ seed: null }, (value, { seed }, { context }) => {
    if (value === null || isNumber(value)) return value;
    const generator = generatorFor(truth(seed) ? seed : null, context);
    const items = itemsOf({ value }).map((item) => item.value);
    for (let last = items.length - 1; last > 0; last--) {
      const other = Number(generator.below(BigInt(last + 1)));
      [items[last], items[other]] = [items[other] as Value, items[last] as Value];
    }
    return List.of(items);
  }),
};
