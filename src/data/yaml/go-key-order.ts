const LETTER = /\p{L}/u;
const DIGIT = /\d/;

/**
 * The order in which go-yaml writes keys: letters by code point and after everything else, runs of digits as numbers.
 * In version 3 a letter comes first where it follows a digit.
 */
export function compareGoKeys(a: string, b: string, version: 2 | 3): number {
  let at = 0;
  while (at < a.length && a.codePointAt(at) === b.codePointAt(at)) at++;
  if (at === a.length || at === b.length) return a.length - b.length;
  const pointA = a.codePointAt(at) as number;
  const pointB = b.codePointAt(at) as number;
  const letterA = LETTER.test(String.fromCodePoint(pointA));
  const letterB = LETTER.test(String.fromCodePoint(pointB));
  if (letterA && letterB) return pointA - pointB;
  if (letterA || letterB) return letterA === (version === 3 && DIGIT.test(a[at - 1] ?? '')) ? -1 : 1;

  // Zeros in the middle of a number are significant, but leading zeros are not.
  let before = at - 1;
  while (a[before] === '0') before--;
  const lead = (a[at] === '0' || b[at] === '0') && DIGIT.test(a[before] ?? '') ? '1' : '0';
  const [digitsA = '', digitsB = ''] = [a, b].map((key) => /^\d*/.exec(key.slice(at))?.[0]);
  const difference = BigInt.asIntN(64, BigInt(lead + digitsA)) - BigInt.asIntN(64, BigInt(lead + digitsB));
  return Number(difference) || digitsA.length - digitsB.length || pointA - pointB;
}
