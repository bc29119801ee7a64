import type { Path } from '../../data/path.ts';
import { LineIndex } from '../../data/text.ts';
import { parseYaml, type YamlNode } from '../../data/yaml/tree.ts';
import { entriesOf } from '../nodes.ts';

/**
 * What each line of a YAML document says, by its number: the innermost entry or item that starts on it, or the single
 * value that runs over it. A comment and a blank line say nothing. A flow collection counts as a single value.
 */
export function pathsByLine(text: string): Map<number, Path> {
  const lines = new LineIndex(text);
  const paths = new Map<number, Path>();
  const visit = (node: YamlNode, path: Path, start: number): void => {
    const isBlock = (node.kind === 'map' || node.kind === 'list') && !node.flow;
    const first = lines.lineAt(start);
    const last = isBlock ? first : lines.lineAt(Math.max(start, node.end - 1));
    for (let line = first; line <= last; line++) paths.set(line, path);
    if (!isBlock) return;
    if (node.kind === 'list')
      for (const [index, item] of node.items.entries()) visit(item, [...path, index], item.start);
    if (node.kind !== 'map') return;
    for (const [key = '', entry] of entriesOf(node)) {
      // An entry that a merge key brings is written elsewhere.
      if (entry.key.start >= node.start) visit(entry.value, [...path, key], entry.key.start);
    }
  };
  const [root] = parseYaml(text);
  if (root) visit(root, [], root.start);
  return paths;
}
