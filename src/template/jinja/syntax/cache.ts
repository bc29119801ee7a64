import { MeteredCache } from '../../metered-cache.ts';
import { currentBudget } from '../meter.ts';
import type { Template } from './ast.ts';
import { parse } from './parse.ts';
import type { Source } from './settings.ts';

const templates = new MeteredCache<Template>({ maxSize: 12_000_000 });

/** Parses a text, or returns the tree from an earlier parse of it at the same place and with the same settings. */
export function parseCached(source: Source): Template {
  const key = [source.file, source.line, ...Object.values(source.settings), source.text].join('\0');
  return templates.get(currentBudget(), key, () => parse(source));
}
