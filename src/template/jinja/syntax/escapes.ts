const SIMPLE = new Map(
  Object.entries({
    a: '\x07',
    b: '\b',
    f: '\f',
    n: '\n',
    r: '\r',
    t: '\t',
    v: '\v',
    '\n': '',
    '\\': '\\',
    "'": "'",
    '"': '"',
  }),
);
const ESCAPE = /\\(?:([0-7]{1,3})|(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|(.))/gs;

/** The content of a Python string literal, or undefined where an escape is malformed. An unknown one stays as it is. */
export function decodeEscapes(written: string): string | undefined {
  let malformed = false;
  const text = written.replace(ESCAPE, (whole, octal?: string, hex?: string, letter = '') => {
    if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
    const code = hex ? Number.parseInt(hex.slice(1), 16) : undefined;
    if (code !== undefined && code <= 0x10ffff) return String.fromCodePoint(code);
    malformed ||= hex !== undefined || 'xuUN'.includes(letter);
    return SIMPLE.get(letter) ?? whole;
  });
  return malformed ? undefined : text;
}

/** The offset of the `quote` that closes a string whose content starts at `from`, or -1. */
export function findClosingQuote(source: string, from: number, quote: string): number {
  for (let at = from; at < source.length; at += source[at] === '\\' ? 2 : 1) {
    if (source.startsWith(quote, at)) return at;
  }
  return -1;
}
