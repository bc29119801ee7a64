import { characterEntitiesHtml4 } from 'character-entities-html4';
import { characterEntitiesLegacy } from 'character-entities-legacy';
import { characterReferenceInvalid } from 'character-reference-invalid';
import { type Builtins, plain, traced } from '../library/signature.ts';
import { splitText } from '../library/string-methods.ts';
import { allocate } from '../meter.ts';
import { joinTexts, scan } from '../values/characters.ts';
import { truth } from '../values/compare.ts';
import { asMarkup, escaped, escapeText } from '../values/markup.ts';
import { derived, entriesOf } from '../values/origin.ts';
import { str } from '../values/print.ts';
import { rewritten } from '../values/spans.ts';
import { asString, fail, Undefined } from '../values/value.ts';

/** Only the entity names of HTML 4. Those of HTML 5 would add 11 kB to the page's download. */
const ENTITIES = new Map(Object.entries({ ...characterEntitiesHtml4, apos: "'", lang: '⟨', rang: '⟩' }));
/** The oldest names, the longest first. They need no semicolon, and some may be in capitals. */
const OLD_NAME = new RegExp(`^(?:${characterEntitiesLegacy.toSorted((a, b) => b.length - a.length).join('|')});?`);
const LEFT_OUT = /(?![\t\n\f\r\x80-\x9f])[\p{Cc}\p{Noncharacter_Code_Point}]/u;

/** A tag or a comment that is never closed stays, with all that follows it. */
function withoutTags(text: string): string {
  let kept = '';
  let from = 0;
  for (let start = text.indexOf('<'); start !== -1; start = text.indexOf('<', from)) {
    const [open, close] = text.startsWith('<!--', start) ? ['<!--', '-->'] : ['<', '>'];
    const end = text.indexOf(close, start + open.length);
    if (end === -1) break;
    kept += text.slice(from, start);
    from = end + close.length;
  }
  return kept + text.slice(from);
}

function numbered(code: number): string {
  const isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return characterReferenceInvalid[code] ?? (isCharacter ? String.fromCodePoint(code).replace(LEFT_OUT, '') : '\ufffd');
}

function named(reference: string): string {
  const whole = reference.endsWith(';') ? ENTITIES.get(reference.slice(0, -1)) : undefined;
  const [old] = OLD_NAME.exec(reference) ?? [];
  if (whole !== undefined || !old) return whole ?? `&${reference}`;
  const name = old.replace(';', '');
  return (ENTITIES.get(name) ?? ENTITIES.get(name.toLowerCase())) + reference.slice(old.length);
}

function unescapeText(text: string): string {
  return text.replace(/&(?:#(\d+|x[\da-f]+);?|(\w+;?))/gi, (_, number?: string, name: string = '') => {
    allocate(2);
    return number ? numbered(Number(`0${number}`)) : named(name);
  });
}

export const HTML_FILTERS: Builtins = {
  'escape e': traced({}, escaped),
  forceescape: traced({}, (input) => escaped({ ...input, mark: undefined })),
  safe: traced({}, (input) => asMarkup(rewritten(input, str(input.value)))),
  striptags: plain({}, (input) => {
    const bare = withoutTags(scan(str(input)));
    return unescapeText(splitText(bare, null, -1).join(' '));
  }),
  xmlattr: traced({ autospace: true }, (input, { autospace }) => {
    const attributes = entriesOf(input).flatMap(([key, item]) => {
      if (item.value === null || item.value instanceof Undefined) return [];
      const name = asString(key.value);
      if (/[\s/>=]/.test(name)) fail(`"${name}" cannot be the name of an attribute`);
      return `${escapeText(name)}="${escaped(item).value}"`;
    });
    const text = joinTexts(attributes, ' ');
    return derived(text && truth(autospace.value) ? ` ${text}` : text, input, autospace);
  }),
};
