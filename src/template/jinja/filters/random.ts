import { sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { type Builtins, type Context, plain } from '../library/signature.ts';
import { Twister } from '../library/twister.ts';
import { truth } from '../values/compare.ts';
import { abs } from '../values/numbers.ts';
import { itemsOf } from '../values/origin.ts';
import { Range } from '../values/print.ts';
import { asInteger, fail, List, type Value } from '../values/value.ts';
import { bytesOf } from './encodings.ts';

function generatorFor(seed: Value, context: Context): Twister {
  if (seed !== null && typeof seed !== 'string') return new Twister(abs(asInteger(seed)));
  const bytes = seed === null ? context.drawSeed() : bytesOf(seed);
  return new Twister(BigInt(`0x${bytesToHex(bytes)}${bytesToHex(sha512(bytes))}`));
}

export const RANDOM_FILTERS: Builtins = {
  random: plain({ start: null, step: null, seed: null }, (end, { start, step, seed }, { context }) => {
    const generator = generatorFor(seed, context);
    const below = (limit: bigint): bigint =>
      limit > 0n ? generator.below(limit) : fail('there is nothing to choose from');
    if (typeof end === 'bigint') {
      const [first, stride] = [asInteger(start ?? 0n), asInteger(step ?? 1n) || 1n];
      return first + stride * below(Range.lengthOf(first, end, stride));
    }
    if (truth(start) || truth(step)) fail('start and step go only with an integer');
    const items = itemsOf({ value: end });
    return items[Number(below(BigInt(items.length)))]?.value ?? null;
  }),
  shuffle: plain({ seed: null }, (value, { seed }, { context }) => {
    const generator = generatorFor(truth(seed) ? seed : null, context);
    const items = itemsOf({ value }).map((item) => item.value);
    for (let last = items.length - 1; last > 0; last--) {
      const other = Number(generator.below(BigInt(last + 1)));
      [items[last], items[other]] = [items[other] as Value, items[last] as Value];
    }
    return List.of(items);
  }),
};
