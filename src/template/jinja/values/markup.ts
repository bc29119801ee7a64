/** Text that is marked as safe for HTML. What is joined to it or formatted into it is escaped first. */
import { scan } from './characters.ts';
import { str } from './print.ts';
import { rewritten } from './spans.ts';
import type { Traced } from './value.ts';

const ESCAPES = new Map(Object.entries({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&#34;', "'": '&#39;' }));

export function escapeText(text: string): string {
  return scan(text).replace(/[&<>"']/g, (character) => ESCAPES.get(character) ?? character);
}

export function asMarkup(text: Traced): Traced {
  return { ...text, mark: 'markup' };
}

export function escaped(input: Traced): Traced {
  return input.mark === 'markup' ? input : asMarkup(rewritten(input, escapeText(str(input.value))));
}

/** A string that was made from markup is markup too. */
export function markedLike(source: Traced, result: Traced): Traced {
  return source.mark === 'markup' && typeof result.value === 'string' ? asMarkup(result) : result;
}
