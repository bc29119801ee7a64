import { LimitError, type Place } from '../input-error.ts';
import { formatMegabytes, LIMITS } from '../limits.ts';
import type { YamlNode } from './tree.ts';

/** Higher than the limit on values, because merge keys nest nodes without making the resulting value any deeper. */
const MAX_NODE_DEPTH = 3 * LIMITS.valuesDepth;

interface Size {
  bytes: number;
  /** The items of all lists and the entries of all maps. */
  items: number;
}

/**
 * Counts the items that the value would have with its aliases expanded. It does not expand them, so it takes time in
 * proportion to the text. Throws an `InputError` past the limits.
 */
export function countItems(root: YamlNode, maxBytes: number): number {
  const total: Size = { bytes: 0, items: 0 };
  let anchored: Map<YamlNode, Size> | undefined;

  function add(node: YamlNode, depth: number): void {
    if (depth > MAX_NODE_DEPTH) throw tooDeep();
    if (node.kind === 'scalar') {
      total.bytes += node.text.length + 2;
    } else if (node.kind === 'alias') {
      addAlias(node.target, depth);
    } else if (node.kind === 'list') {
      total.bytes += 2;
      total.items += node.items.length;
      for (const item of node.items) add(item, depth + 1);
    } else {
      total.bytes += 2;
      total.items += node.entries.length;
      for (const { key, value } of node.entries) {
        add(key, depth + 1);
        add(value, depth + 1);
      }
    }
    if (total.bytes > maxBytes) {
      const aliases = anchored ? ' with its aliases expanded' : '';
      throw new LimitError(`the YAML is larger than the limit of ${formatMegabytes(maxBytes)}${aliases}`);
    }
  }

  function addAlias(target: YamlNode, depth: number): void {
    anchored ??= new Map();
    const known = anchored.get(target);
    if (known) {
      total.bytes += known.bytes;
      total.items += known.items;
      return;
    }
    const { bytes, items } = total;
    add(target, depth);
    anchored.set(target, { bytes: total.bytes - bytes, items: total.items - items });
  }

  add(root, 0);
  if (total.items > LIMITS.yamlItems) throw tooManyItems();
  return total.items;
}

export function tooDeep(place?: Place): LimitError {
  return new LimitError(`the YAML is nested deeper than the limit of ${LIMITS.valuesDepth} levels`, place);
}

export function tooManyItems(): LimitError {
  return new LimitError(`the YAML has more than the limit of ${LIMITS.yamlItems / 1e6} million lines and items`);
}
