import { InputError } from '../input-error.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';
import type { YamlMap, YamlNode, YamlScalar } from './tree.ts';

/** How one tool turns YAML nodes into its values. */
export interface Reading<T> {
  scalar(node: YamlScalar): T;
  list(items: T[]): T;
  /** Merge keys are already expanded; where a key repeats, the later pair wins. */
  map(pairs: [key: T, value: T][]): T;
  /** go-yaml applies `<<` where it stands, over earlier keys. PyYAML lets every written key win. */
  mergesInPlace: boolean;
}

/** Builds a value, expanding aliases and merge keys within the limits on size and depth. */
export function construct<T>(root: YamlNode, reading: Reading<T>, maxBytes: number = LIMITS.valuesBytes): T {
  let size = 0;

  function charge(bytes: number, depth: number): void {
    size += bytes;
    if (size > maxBytes) {
      throw new InputError(
        `the YAML is larger than the limit of ${formatMegabytes(maxBytes)} with its aliases expanded`,
      );
    }
    if (depth > LIMITS.valuesDepth) {
      throw new InputError(`the YAML is nested deeper than the limit of ${LIMITS.valuesDepth} levels`);
    }
  }

  function build(written: YamlNode, depth: number): T {
    const node = resolveAlias(written);
    charge(node.kind === 'scalar' ? node.text.length + 2 : 2, depth);
    if (node.kind === 'scalar') return reading.scalar(node);
    if (node.kind === 'list') return reading.list(node.items.map((item) => build(item, depth + 1)));
    return reading.map(buildPairs(node, depth));
  }

  function buildPairs(node: YamlMap, depth: number, mergeDepth = 0): [T, T][] {
    charge(2, mergeDepth);
    const own: [T, T][] = [];
    const merged: [T, T][] = reading.mergesInPlace ? own : [];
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
