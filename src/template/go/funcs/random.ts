import { bytesToHex } from '@noble/hashes/utils.js';
import { base64 } from '@scure/base';
import { badArgument, type Func, type Funcs, func } from '../func.ts';
import { randomStream } from '../random.ts';

const DIGITS = '0123456789';
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const PRINTABLE = String.fromCharCode(...Array.from({ length: 95 }, (_, index) => 32 + index));

export const randomFuncs: Funcs = {
  randAlphaNum: randomText(LETTERS + DIGITS),
  randAlpha: randomText(LETTERS),
  randNumeric: randomText(DIGITS),
  randAscii: randomText(PRINTABLE),
  randBytes: func(['int'], (run, count) => {
    if (count < 0) throw badArgument('runtime error: makeslice: len out of range');
    run.budget.step(count);
    return base64.encode(randomStream(run).bytes(count));
  }),
  randInt: func(['int', 'int'], (run, min, max) => {
    if (max <= min) throw badArgument('invalid argument to Intn');
    return BigInt(min) + BigInt(randomStream(run).below(max - min));
  }),
  shuffle: func(['string'], (run, text) => {
    run.budget.step(text.length * 20);
    const random = randomStream(run);
    const shuffled: string[] = [];
    for (const char of text) {
      const at = random.below(shuffled.length + 1);
      shuffled.push(shuffled[at] ?? char);
      shuffled[at] = char;
    }
    return shuffled.join('');
  }),
  uuidv4: func([], (run) => {
    const bytes = randomStream(run).bytes(16);
    const marked = bytes.map((byte, index) =>
      index === 6 ? (byte & 0x0f) | 0x40 : index === 8 ? (byte & 0x3f) | 0x80 : byte,
    );
    return bytesToHex(marked).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }),
};

function randomText(alphabet: string): Func {
  return func(['int'], (run, count) => {
    run.budget.step(Math.max(0, count) * 2);
    const random = randomStream(run);
    return Array.from({ length: count }, () => alphabet[random.below(alphabet.length)]).join('');
  });
}
