import type { TextFile } from '../data/files.ts';
import { formatPath, type Path } from '../data/path.ts';
import { resolveAlias } from '../data/yaml/construct.ts';
import { readGoScalar } from '../data/yaml/go-scalar.ts';
import { membersOf } from '../data/yaml/text/members.ts';
import { parseYaml, type YamlNode, type YamlScalar } from '../data/yaml/tree.ts';
import { VALUES_TITLE } from '../data/yaml/values.ts';

/**
 * Restores the original spelling of numbers and booleans in values that were rewritten from `files`. The meaning is the
 * same, but a check can still suggest quoting `tag: 1.10`, which is impossible once it has become `1.1`.
 */
export function keepSpellings(combined: string, files: readonly TextFile[]): string {
  const given = new Map(files.flatMap(({ text }) => scalarsOf(text.replace(VALUES_TITLE, ''))));
  let text = '';
  let copied = 0;
  for (const [path, scalar] of scalarsOf(combined)) {
    const original = given.get(path);
    if (!original || readGoScalar(original) !== readGoScalar(scalar)) continue;
    text += combined.slice(copied, scalar.start) + original.text;
    copied = scalar.end;
  }
  return text + combined.slice(copied);
}

/** The bare numbers and switches of a text by their paths, in order. */
function scalarsOf(text: string): [string, YamlScalar][] {
  return parseYaml(text).flatMap((root) => [...scalarsWithin(root, [])]);
}

function* scalarsWithin(written: YamlNode, path: Path): Generator<[string, YamlScalar]> {
  const node = resolveAlias(written);
  for (const [step, { value }] of membersOf(node, 'go')) yield* scalarsWithin(value, [...path, step]);
  if (node.kind !== 'scalar' || node.tag) return;
  const value = readGoScalar(node);
  if (value !== null && typeof value !== 'string') yield [formatPath(path), node];
}
