import { InputError } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import { countItems, tooDeep } from './size.ts';
import type { YamlList, YamlMap, YamlNode, YamlScalar } from './tree.ts';

/** How one tool turns YAML nodes into its values. */
export interface Constructors<T> {
  scalar(node: YamlScalar): T;
  list(items: T[], node: YamlList): T;
  /** Merge keys are already expanded; where a key repeats, the later pair wins. */
  map(pairs: [key: T, value: T][], node: YamlMap): T;
  /**
   * Whether a `<<` overrides the keys written before it, as in go-yaml. In PyYAML every written key wins over a merge.
   */
  mergesInPlace: boolean;
}

/** Builds a value, expanding aliases and merge keys within the limits on size and depth. */
export function construct<T>(root: YamlNode, constructors: Constructors<T>, maxBytes: number = LIMITS.valuesBytes): T {
  countItems(root, maxBytes);

  function build(written: YamlNode, depth: number): T {
    const node = resolveAlias(written);
    if (depth > LIMITS.valuesDepth) throw tooDeep();
    if (node.kind === 'scalar') return constructors.scalar(node);
    if (node.kind === 'list')
      return constructors.list(
        node.items.map((item) => build(item, depth + 1)),
        node,
      );
    return constructors.map(buildPairs(node, depth), node);
  }

  function buildPairs(node: YamlMap, depth: number, mergeDepth = 0): [T, T][] {
    if (mergeDepth > LIMITS.valuesDepth) throw tooDeep();
    const own: [T, T][] = [];
    const merged: [T, T][] = constructors.mergesInPlace ? own : [];
    for (const { key, value } of node.entries) {
      if (!isMergeKey(key)) {
        own.push([build(key, depth + 1), build(value, depth + 1)]);
        continue;
      }
      for (const source of mergeSources(value)) {
        for (const pair of buildPairs(source, depth, mergeDepth + 1)) merged.push(pair);
      }
    }
    return merged === own ? own : merged.concat(own);
  }

  return build(root, 0);
}

export function resolveAlias(node: YamlNode): Exclude<YamlNode, { kind: 'alias' }> {
  return node.kind === 'alias' ? resolveAlias(node.target) : node;
}

export function isMergeKey(key: YamlNode): boolean {
  return key.kind === 'scalar' && key.style === 'plain' && key.text === '<<';
}

/** The maps that a `<<` names, lowest precedence first. */
export function mergeSources(value: YamlNode): YamlMap[] {
  const node = resolveAlias(value);
  const sources = node.kind === 'list' ? node.items.map(resolveAlias).reverse() : [node];
  return sources.map((source) => {
    if (source.kind !== 'map') throw new InputError('the merge key << needs a map or a list of maps');
    return source;
  });
}
