import { type Builtins, plain, traced } from '../library/signature.ts';
import { splitText } from '../library/string-methods.ts';
import { joinTexts, scan } from '../values/characters.ts';
import { truth } from '../values/compare.ts';
import { derived, entriesOf } from '../values/origin.ts';
import { str } from '../values/print.ts';
import { rewritten } from '../values/spans.ts';
import { asString, fail, type Traced, Undefined } from '../values/value.ts';

const ESCAPES = new Map(Object.entries({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&#34;', "'": '&#39;' }));
const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\xa0', copy: '©' }));

export function escapeText(text: string): string {
  return scan(text).replace(/[&<>"']/g, (character) => ESCAPES.get(character) ?? character);
}

function escaped(input: Traced): Traced {
  return input.mark === 'markup' ? input : { ...rewritten(input, escapeText(str(input.value))), mark: 'markup' };
}

function withoutStretches(text: string, open: string, close: string): string {
  let kept = '';
  let from = 0;
  for (let start = text.indexOf(open); start !== -1; start = text.indexOf(open, from)) {
    const end = text.indexOf(close, start);
    if (end === -1) break;
    kept += text.slice(from, start);
    from = end + close.length;
  }
  return kept + text.slice(from);
}

function unescapeText(text: string): string {
  return text.replace(
    /&(?:#(\d{1,6})|#[xX]([\da-fA-F]{1,5})|(\w+));/g,
    (whole, decimal?: string, hex?: string, name?: string) =>
      name ? (ENTITIES.get(name) ?? whole) : String.fromCodePoint(Number(decimal ?? `0x${hex}`)),
  );
}

export const HTML_FILTERS: Builtins = {
  'escape e': traced({}, escaped),
  forceescape: traced({}, (input) => escaped({ ...input, mark: undefined })),
  safe: traced({}, (input) => ({ ...rewritten(input, str(input.value)), mark: 'markup' })),
  striptags: plain({}, (input) => {
    const bare = withoutStretches(withoutStretches(scan(str(input)), '<!--', '-->'), '<', '>');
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
