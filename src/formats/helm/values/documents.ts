import { InputError } from '../../../data/input-error.ts';
import { isObject } from '../../../data/json.ts';
import { LIMITS } from '../../../data/limits.ts';
import { LineIndex } from '../../../data/text.ts';
import { parseYaml } from '../../../data/yaml/tree.ts';
import { toJson, VALUES_TITLE } from '../../../data/yaml/values.ts';
import { overlay, type Table, toTable } from './table.ts';

/**
 * Whether the versions of Helm may read a values text differently. Helm 4 splits it at `---` lines, and ends its last
 * line, which adds a newline to a block scalar (`|` or `>`) at the end.
 */
export function dependsOnVersion(text: string): boolean {
  return /^\uFEFF?---/m.test(text) || (!text.endsWith('\n') && /[|>]/.test(text));
}

/** All documents of a values text, merged as several files would be. Throws an `InputError`. */
export function mergeDocuments(text: string): Table {
  const refusal = (message: string, offset: number): InputError =>
    new InputError(message, { line: new LineIndex(text).lineAt(offset) });
  const crowded = text.search(/^---[ \t]*[^\s#]/m);
  if (crowded >= 0)
    throw refusal('invalid Yaml document separator: only a comment may follow --- on its line', crowded);
  const merged: Table = new Map();
  const ended = text.endsWith('\n') ? text : `${text}\n`;
  const roots = parseYaml(ended.replace(VALUES_TITLE, (title) => ' '.repeat(title.length)));
  for (const [index, root] of roots.entries()) {
    // Aliases may multiply a document, so each gets a share of what is left of the limit beside its own text.
    const length = (roots[index + 1]?.start ?? text.length) - root.start;
    const values = toJson(root, 'go', 4 * Math.max(0, length) + LIMITS.valuesBytes / roots.length) ?? {};
    if (!isObject(values)) throw refusal('values must be a map of keys, such as "replicas: 2"', root.start);
    overlay(merged, toTable(values));
  }
  return merged;
}
