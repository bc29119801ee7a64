import type { Path } from '../data/path.ts';
import { isMergeKey, mergeSources, resolveAlias } from '../data/yaml/construct.ts';
import { readGoScalar } from '../data/yaml/go-scalar.ts';
import type { YamlMap, YamlNode } from '../data/yaml/tree.ts';
import { duplicateKey, yamlSyntax } from './reading-rules.ts';
import type { Rule } from './rule.ts';

type Entry = YamlMap['entries'][number];

function keyText(key: YamlNode): string | undefined {
  const node = resolveAlias(key);
  return node.kind === 'scalar' ? String(readGoScalar(node)) : undefined;
}

const ENTRIES = new WeakMap<YamlMap, Map<string | undefined, Entry>>();

/** The entries that count for kubectl: merge keys applied where they stand, and the last of equal keys. */
export function entriesOf(map: YamlMap): ReadonlyMap<string | undefined, Entry> {
  const entries =
    ENTRIES.get(map) ??
    new Map(
      map.entries.flatMap((entry) =>
        isMergeKey(entry.key)
          ? mergeSources(entry.value).flatMap((source) => [...entriesOf(source)])
          : [[keyText(entry.key), entry] as const],
      ),
    );
  ENTRIES.set(map, entries);
  return entries;
}

/**
 * Finds the deepest existing node on a path, following aliases. The offset is that of the node if it is a scalar, and
 * otherwise that of its key.
 */
export function locate(root: YamlNode, path: Path): { node: YamlNode; offset: number } {
  let node = resolveAlias(root);
  let offset = node.start;
  for (const step of path) {
    const entry = node.kind === 'map' ? entriesOf(node).get(String(step)) : undefined;
    const next = node.kind === 'list' && typeof step === 'number' ? node.items[step] : entry?.value;
    if (!next) break;
    node = resolveAlias(next);
    offset = entry && node.kind !== 'scalar' ? entry.key.start : node.start;
  }
  return { node, offset };
}

interface Flaw {
  rule: Rule;
  message: string;
  offset: number;
}

/** Finds what is valid YAML, but is lost or refused when kubectl converts it to JSON. */
export function findFlaws(node: YamlNode, flaws: Flaw[] = []): Flaw[] {
  if (node.kind === 'scalar' && node.text.length <= 5) {
    const value = readGoScalar(node);
    if (typeof value === 'number' && !Number.isFinite(value)) {
      flaws.push({ rule: yamlSyntax, message: `${node.text} is a number that JSON cannot hold.`, offset: node.start });
    }
  }
  if (node.kind === 'list') for (const item of node.items) findFlaws(item, flaws);
  if (node.kind !== 'map') return flaws;
  const seen = new Set<string>();
  for (const { key, value } of node.entries) {
    findFlaws(value, flaws);
    if (key.kind !== 'scalar' || isMergeKey(key)) continue;
    const name = readGoScalar(key);
    if (name === null) {
      flaws.push({ rule: yamlSyntax, message: 'A key is empty or null.', offset: key.start });
    } else if (seen.has(String(name))) {
      const message = `The key "${key.text}" is written twice, so its earlier value is lost.`;
      flaws.push({ rule: duplicateKey, message, offset: key.start });
    }
    seen.add(String(name));
  }
  return flaws;
}
