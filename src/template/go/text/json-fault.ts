import { toBytes } from '../../byte-string.ts';
import { quoteCharacter } from './quote.ts';

/** Go's words for the first fault in a text. Charts print them, since `fromJson` returns its error as a value. */
export function describeJsonFault(text: string): string {
  const closers: string[] = [];
  let at = 0;
  const take = (pattern: RegExp): boolean => {
    pattern.lastIndex = at;
    if (!pattern.test(text)) return false;
    at = pattern.lastIndex;
    return true;
  };
  const skipSpace = (): string | undefined => (take(/[ \t\r\n]*/y) ? text[at] : undefined);
  // At the end of the text, Go's scanner feeds itself one space. That is an invalid character only within an unfinished
  // scalar.
  const invalid = (context: string, withinScalar = false): string =>
    at < text.length || withinScalar
      ? `invalid character ${quoteCharacter(String.fromCharCode(toBytes(text.slice(at, at + 2))[0] ?? 32), false)} ${context}`
      : 'unexpected end of JSON input';

  function stringFault(): string | undefined {
    at++;
    while (take(/[ !#-[\]-\uffff]+|\\["\\/bfnrt]|\\u[\da-fA-F]{4}/y));
    if (take(/"/y)) return undefined;
    if (take(/\\u[\da-fA-F]*/y)) return invalid('in \\u hexadecimal character escape', true);
    return take(/\\/y) ? invalid('in string escape code', true) : invalid('in string literal');
  }

  function scalarFault(): string | undefined {
    if (text[at] === '"') return stringFault();
    const word = ['true', 'false', 'null'].find((name) => name[0] === text[at]);
    if (word) {
      for (const letter of word) {
        if (text[at] !== letter) return invalid(`in literal ${word} (expecting '${letter}')`, true);
        at++;
      }
      return undefined;
    }
    const signed = take(/-/y);
    if (!take(/0|[1-9]\d*/y))
      return signed ? invalid('in numeric literal', true) : invalid('looking for beginning of value');
    if (take(/\./y) && !take(/\d+/y)) return invalid('after decimal point in numeric literal', true);
    return take(/[eE][-+]?/y) && !take(/\d+/y) ? invalid('in exponent of numeric literal', true) : undefined;
  }

  function keyFault(): string | undefined {
    if (skipSpace() !== '"') return invalid('looking for beginning of object key string');
    return stringFault() ?? (skipSpace() && take(/:/y) ? undefined : invalid('after object key'));
  }

  for (;;) {
    const fault = closers.at(-1) === '}' ? keyFault() : undefined;
    if (fault) return fault;
    const opener = skipSpace();
    if (opener === '[' || opener === '{') {
      at++;
      closers.push(opener === '[' ? ']' : '}');
      if (skipSpace() !== closers.at(-1)) continue;
    } else {
      const scalar = scalarFault();
      if (scalar) return scalar;
    }
    while (skipSpace() === closers.at(-1) && closers.pop()) at++;
    if (!closers.length) return invalid('after top-level value');
    if (!take(/,/y)) return invalid(closers.at(-1) === ']' ? 'after array element' : 'after object key:value pair');
  }
}
