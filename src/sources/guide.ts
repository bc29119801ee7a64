import { readValues } from '../data/yaml/values.ts';
import { type Guide, readGuide } from '../fields/guide/guide.ts';
import type { Addon } from '../formats/addon.ts';
import { recognizeChart } from './catalog.ts';

/** The text of each catalogue entry's `guide.yaml`, by its id. */
export type GuideTexts = ReadonlyMap<string, string>;

/** The guide for an addon that is one of the catalogue's charts, in any version and from any source. */
export function findGuide({ name, upstream }: Addon, texts: GuideTexts): Guide | undefined {
  const entry = upstream && recognizeChart(name, upstream.addresses);
  const text = entry && texts.get(entry.id);
  if (!upstream || text === undefined) return undefined;
  // The version lands inside a CEL string inside YAML, so only what a version may hold is let through.
  const version = /^[\w.+-]*/.exec(upstream.version)?.[0];
  return readGuide(readValues(text.replaceAll(/\$\{appVersion\}/g, `"${version}"`), 'go'));
}
