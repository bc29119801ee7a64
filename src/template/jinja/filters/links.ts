import { type Builtins, plain } from '../library/signature.ts';
import { allocate } from '../meter.ts';
import { joinTexts } from '../values/characters.ts';
import { truth } from '../values/compare.ts';
import { escapeText } from '../values/markup.ts';
import { itemsOf } from '../values/origin.ts';
import { str } from '../values/print.ts';
import { asIndex, asString } from '../values/value.ts';

const MAX_LINK_LENGTH = 2000;
const NAMED_HOST = '(?:https?://|www\\.)(?:[\\w%-]+\\.)*(?:[a-z]{2,63}|xn--[\\w%]{2,59})';
const BARE_HOST = '(?:[\\w%-]{2,63}\\.)+(?:com|net|int|edu|gov|org|info|mil)';
const ADDRESS_HOST = 'https?://(?:\\d{1,3}(?:\\.\\d{1,3}){3}|\\[[\\da-f:]{3,39}\\])';
const WEB_ADDRESS = new RegExp(`^(?:${NAMED_HOST}|${BARE_HOST}|${ADDRESS_HOST})(?::\\d{1,5})?(?:[/?#]\\S*)?$`, 'i');
const MAIL_ADDRESS = /^(?:mailto:|(?!www\.))([^@:]+@\w[\w.-]*\.\w+)$/;

/** A word without the punctuation around it. A closing bracket stays where the word opened one. */
function splitWord(word: string): [before: string, core: string, after: string] {
  const [, before = '', core = '', after = ''] = /^((?:\(|&lt;)*)(.*?)((?:[).,]|&gt;)*)$/s.exec(word) ?? [];
  let kept = 0;
  for (let open = core.split('(').length - core.split(')').length; open > 0; open--)
    kept = after.indexOf(')', kept) + 1 || kept;
  return [before, core + after.slice(0, kept), after.slice(kept)];
}

export const LINK_FILTERS: Builtins = {
  urlize: plain(
    { trim_url_limit: null, nofollow: false, target: null, rel: null, extra_schemes: null },
    (text, args) => {
      const relations = new Set([
        'noopener',
        ...str(args.rel ?? '').split(/\s+/),
        truth(args.nofollow) ? 'nofollow' : '',
      ]);
      const rel = escapeText([...relations].sort().join(' ').trim());
      const attributes = ` rel="${rel}"${truth(args.target) ? ` target="${escapeText(str(args.target))}"` : ''}`;
      const limit = args.trim_url_limit === null ? Infinity : asIndex(args.trim_url_limit);
      const schemes =
        args.extra_schemes === null ? [] : itemsOf({ value: args.extra_schemes }).map(({ value }) => asString(value));
      const link = (core: string): string => {
        if (WEB_ADDRESS.test(core)) {
          const label = core.length > limit ? `${core.slice(0, limit)}...` : core;
          return `<a href="${/^https?:\/\//.test(core) ? '' : 'https://'}${core}"${attributes}>${label}</a>`;
        }
        const mail = MAIL_ADDRESS.exec(core)?.[1];
        if (mail) return `<a href="mailto:${mail}">${mail}</a>`;
        return schemes.some((scheme) => core !== scheme && core.startsWith(scheme))
          ? `<a href="${core}"${attributes}>${core}</a>`
          : core;
      };
      const escaped = escapeText(str(text));
      allocate(escaped.length);
      const words = escaped.split(/(\s+)/).map((word) => {
        if (word.length > MAX_LINK_LENGTH) return word;
        allocate(schemes.length + word.length ** 2 / 256);
        const [before, core, after] = splitWord(word);
        return before + link(core) + after;
      });
      return joinTexts(words);
    },
  ),
};
