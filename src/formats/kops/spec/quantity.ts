import { parseQuantity } from '../../../data/quantity.ts';

const BINARY = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi'];
const DECIMAL = ['m', '', 'k', 'M', 'G', 'T'];

/** A quantity as Go prints it once parsed: `0.1` is `100m`, `1024Mi` is `1Gi`. Anything unusual stays as written. */
export function canonicalQuantity(text: string): string {
  const amount = /\de/i.test(text) ? undefined : parseQuantity(text);
  if (!amount) return text;
  const binary = text.endsWith('i');
  const [base, suffixes] = binary ? [1024, BINARY] : [1000, DECIMAL];
  let count = binary ? amount : Number((amount * 1000).toPrecision(15));
  if (!Number.isSafeInteger(count)) return text;
  let power = 0;
  for (; count % base === 0 && power < suffixes.length - 1; power++) count /= base;
  return `${count}${suffixes[power]}`;
}
