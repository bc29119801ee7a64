import { isAscii } from '../../byte-string.ts';

/** Go's `unicode.IsSpace`, as the inside of a character class. It differs from `\s` in U+0085 and U+FEFF. */
const SPACE = '\\t-\\r \\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000';

const IS_SPACE = new RegExp(`[${SPACE}]`);
const TITLE_LETTER = new RegExp(`(?<=^|[^\\w\\u0080-\\u{10ffff}]|[${SPACE}])\\p{L}`, 'gu');
const LETTER_AFTER_SPACE = new RegExp(`(?<=^|[${SPACE}])\\p{L}`, 'gu');
const CONNECTOR = `-_${SPACE}`;
const PASCAL_WORD = new RegExp(`[${CONNECTOR}]?([^${CONNECTOR}])([^${CONNECTOR}]*)`, 'gu');
const IS_CONNECTOR = new RegExp(`[${CONNECTOR}]`, 'gu');
const LOWER = '(?:(?![\\p{Lu}\\p{sc=Han}])\\p{L})';
const OTHER = `(?:\\p{sc=Han}|[^\\p{L}\\p{N}\\p{P}${SPACE}])`;
/** A word takes the digits after it, unless lower-case letters follow them: `Bld4Floor`, but `HTTP2xx`. */
const WORD = new RegExp(
  `(?:\\p{Lu}+(?!${LOWER})|\\p{Lu}?${LOWER}+|${OTHER}+)(?:\\p{N}+(?!\\p{N}|${LOWER}))?|\\p{N}(?:\\p{N}|${LOWER})*`,
  'gu',
);

export function isSpace(char: string): boolean {
  return IS_SPACE.test(char);
}

/** Go maps each character to exactly one, so `ß` has no upper case. */
export function upper(text: string): string {
  if (isAscii(text)) return text.toUpperCase();
  return text.replace(/./gsu, (char) => (char.toUpperCase().length === char.length ? char.toUpperCase() : char));
}

export function lower(text: string): string {
  return isAscii(text) ? text.toLowerCase() : text.replace(/./gsu, (char) => char.toLowerCase().slice(0, char.length));
}

export function title(text: string): string {
  return text.replace(TITLE_LETTER, upper);
}

export function untitle(text: string): string {
  return text.replace(LETTER_AFTER_SPACE, lower);
}

export function swapCase(text: string): string {
  return text.replace(/(\p{Ll})|[\p{Lu}\p{Lt}]/gu, (char, isLower) => (isLower ? upper(char) : lower(char)));
}

/**
 * Sprig's `camelcase`. It removes one connector, such as `_`, between words, and keeps any others. A word that starts
 * with several capitals keeps only the first.
 */
export function pascalCase(text: string): string {
  let words = 0;
  const joined = text.replace(PASCAL_WORD, (match, first: string, rest: string) => {
    const lead = words++ ? '' : match.slice(0, -(first + rest).length);
    return lead + upper(first) + (/\p{Lu}/u.test(first) ? rest.replace(/^\p{Lu}+/u, lower) : rest);
  });
  // Sprig repeats the last character of a text that has no word.
  return words ? joined : text + text.slice(-1);
}

/** Snake or kebab case. */
export function connectWords(text: string, connector: string): string {
  let previousEnd = -1;
  const separated = text.replace(WORD, (word, at: number) => {
    const touches = at === previousEnd;
    previousEnd = at + word.length;
    return (touches ? connector : '') + lower(word);
  });
  return separated.replace(IS_CONNECTOR, connector);
}
