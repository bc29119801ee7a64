/** Hardware addresses of 48 and of 64 bits, as Python's netaddr reads and writes them. */
import { step } from '../meter.ts';
import { parseInteger } from '../values/numbers.ts';
import { shown } from '../values/print.ts';
import { fail, type Value } from '../values/value.ts';

interface Hardware {
  bits: 48 | 64;
  number: bigint;
}

/** The bits, the number of words, their least and greatest number of digits, and what may stand between them. */
const NOTATIONS = [
  [48, 6, 1, 2, ':-'],
  [48, 3, 1, 4, ':-.'],
  [48, 2, 5, 6, ':-'],
  [48, 1, 11, 12, ':'],
  [64, 8, 1, 2, ':-'],
  [64, 4, 1, 4, ':-.'],
  [64, 1, 16, 16, ':'],
] as const;

interface Style {
  digits: number;
  separator: string;
  isUpper?: true;
  isUnpadded?: true;
}

const STYLES = new Map(
  Object.entries<Style>({
    bare: { digits: 12, separator: '', isUpper: true },
    cisco: { digits: 4, separator: '.' },
    'eui48 win': { digits: 2, separator: '-', isUpper: true },
    linux: { digits: 2, separator: ':' },
    'pgsql postgresql psql': { digits: 6, separator: ':' },
    unix: { digits: 2, separator: ':', isUnpadded: true },
  }).flatMap(([names, style]) => names.split(' ').map((name) => [name, style])),
);

/** Text that fits no notation may still be a decimal number. */
export function readHardware(text: string): Hardware | undefined {
  step(64);
  if (text.length > 64) return undefined;
  for (const [bits, count, least, most, separators] of NOTATIONS) {
    const isWord = (word: string): boolean => word.length >= least && word.length <= most && !/[^\da-f]/i.test(word);
    const words = [...separators].map((separator) => text.split(separator)).find((all) => all.length === count);
    if (words?.every(isWord))
      return { bits, number: BigInt(`0x${words.map((word) => word.padStart(most, '0')).join('')}`) };
  }
  const number = parseInteger(text) ?? -1n;
  return number >= 0n && number < 2n ** 64n ? { bits: number < 2n ** 48n ? 48 : 64, number } : undefined;
}

export function queryHardware(text: string, query: string): Value {
  const address = readHardware(text);
  if (query === '' || query === 'bool') return address ? query === 'bool' || text : null;
  if (!address) return fail(`${shown(text)} is not a hardware address`);
  if (query === 'int') return address.number;
  const { digits, separator, isUpper, isUnpadded } =
    STYLES.get(query) ?? fail(`${shown(query)} is not a notation such as "linux"`);
  if (address.number >= 2n ** 48n) fail(`${shown(text)} is too long for the notation ${shown(query)}`);
  const hex = address.number.toString(16).padStart(12, '0');
  const words = Array.from({ length: 12 / digits }, (_, index) => hex.slice(index * digits, (index + 1) * digits));
  const written = words.map((word) => (isUnpadded ? word.replace(/^0/, '') : word)).join(separator);
  return isUpper ? written.toUpperCase() : written;
}

/** The lower half of an IPv6 address that a host makes of its hardware address (RFC 4291, appendix A). */
export function interfaceIdentifier({ bits, number }: Hardware): bigint {
  const long = bits === 64 ? number : ((number >> 24n) << 40n) | (0xfffen << 24n) | (number & 0xffffffn);
  return long ^ (1n << 57n);
}
