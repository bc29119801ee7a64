import type { Template } from './ast.ts';
import { parse } from './parse.ts';
import type { Source } from './settings.ts';

const MAX_CACHED_CHARACTERS = 4_000_000;
/** What an entry costs beside its text. */
const OVERHEAD = 200;

const cache = new Map<string, Map<string, Template>>();
let cachedCharacters = 0;

/** Parses each text once, for as long as the texts together stay small. */
export function parseCached(source: Source): Template {
  const variant = `${source.file}\n${source.line}\n${Object.values(source.settings).join('\n')}`;
  const cached = cache.get(source.text)?.get(variant);
  if (cached) return cached;
  const template = parse(source);
  cachedCharacters += source.text.length + OVERHEAD;
  if (cachedCharacters > MAX_CACHED_CHARACTERS) {
    cache.clear();
    cachedCharacters = source.text.length;
  }
  cache.set(source.text, (cache.get(source.text) ?? new Map()).set(variant, template));
  return template;
}
