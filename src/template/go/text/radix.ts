/**
 * Describes Base64 or Base32 for our own decoder. No library serves, because Go skips line breaks, ignores spare bits,
 * and gives the offset of an error, which charts print.
 */
export interface Radix {
  name: string;
  alphabet: string;
  /** How many characters make a whole number of bytes. */
  group: number;
  /** How many characters a padded group may have before its padding. */
  shortGroups: number[];
}

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export const BASE64: Radix = {
  name: 'base64',
  alphabet: `${LETTERS}${LETTERS.toLowerCase()}0123456789+/`,
  group: 4,
  shortGroups: [2, 3],
};
export const BASE32: Radix = { name: 'base32', alphabet: `${LETTERS}234567`, group: 8, shortGroups: [2, 4, 5, 7] };

/** The bytes, or Go's message about the text. */
export function decodeRadix(written: string, radix: Radix): Uint8Array | string {
  const { name, alphabet, group, shortGroups } = radix;
  const text = written.replace(/[\r\n]/g, '');
  const width = Math.log2(alphabet.length);
  const bytes = new Uint8Array(text.length);
  let [at, length, bits, pending] = [0, 0, 0, 0];
  for (; at < text.length; at++) {
    const digit = alphabet.indexOf(text[at] as string);
    if (digit === -1) break;
    bits = (bits << width) | digit;
    pending += width;
    if (pending >= 8) {
      pending -= 8;
      bytes[length++] = bits >> pending;
    }
  }
  const given = at % group;
  if (text.slice(at) === (shortGroups.includes(given) ? '='.repeat(group - given) : given ? undefined : '')) {
    return bytes.subarray(0, length);
  }
  const fault = radix === BASE64 ? base64Fault(written, text, at) : base32Fault(text, at);
  return `illegal ${name} data at input byte ${fault}`;
}

/**
 * The offset of a Base64 error as Go reports it. `at` is where the valid digits end in `text`, which has no line
 * breaks. Go's offset is into `written`, which still has them.
 */
function base64Fault(written: string, text: string, at: number): number {
  const given = at % 4;
  const offsetOf = (index: number): number => {
    let offset = -1;
    for (let seen = -1; seen < index && offset < written.length; )
      if (!'\r\n'.includes(written[++offset] ?? '=')) seen++;
    return offset;
  };
  if (at === text.length) return written.length - given;
  if (text[at] !== '=' || given < 2) return offsetOf(at);
  if (given === 3) return offsetOf(at + 1);
  if (at + 1 === text.length) return written.length;
  return text[at + 1] === '=' ? offsetOf(at + 2) : offsetOf(at + 1) - 1;
}

function base32Fault(text: string, at: number): number {
  const given = at % 8;
  if (at === text.length) return at - given;
  const rest = text.slice(at + 1);
  if (text[at] !== '=' || given < 2 || rest.length >= 8) return at;
  if (rest.length + given < 7) return text.length;
  return at + Math.max(0, rest.slice(0, 7 - given).search(/[^=]/));
}
