import { decodeHTML } from 'entities/decode';
import { type Builtins, plain, traced } from '../library/signature.ts';
import { splitText } from '../library/string-methods.ts';
import { joinTexts, scan } from '../values/characters.ts';
import { truth } from '../values/compare.ts';
import { asMarkup, escaped, escapeText } from '../values/markup.ts';
import { derived, entriesOf } from '../values/origin.ts';
import { str } from '../values/print.ts';
import { rewritten } from '../values/spans.ts';
import { asString, fail, Undefined } from '../values/value.ts';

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

/** Python leaves out a number that names a control character or no character. */
function unescapeText(text: string): string {
  return text.replace(/&[^&]*/g, (stretch) => {
    const decoded = decodeHTML(stretch);
    return stretch.startsWith('&#')
      ? decoded.replace(/^(?![\t\n\f\r\x80-\x9f])[\p{Cc}\p{Noncharacter_Code_Point}]/u, '')
      : decoded;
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
