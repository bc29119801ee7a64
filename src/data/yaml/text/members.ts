import type { Path } from '../../path.ts';
import { isMergeKey, mergeSources, resolveAlias } from '../construct.ts';
import type { YamlMap, YamlNode } from '../tree.ts';
import { toJson, type YamlDialect } from '../values.ts';

/** The value that a key or an index of a collection resolves to, and where it is written. */
export interface Member {
  key?: YamlNode;
  value: YamlNode;
  /** Its index among the entries as written. For a key that comes from a merge, this is the index of the `<<` entry. */
  index: number;
  merged: boolean;
}

/** The members of a collection, after repeated keys and merges are resolved as the dialect does. A scalar has none. */
export function membersOf(written: YamlNode, dialect: YamlDialect): Map<string | number, Member> {
  const node = resolveAlias(written);
  if (node.kind === 'map') return mapMembers(node, dialect);
  const items = node.kind === 'list' ? node.items : [];
  return new Map(items.map((value, index) => [index, { value, index, merged: false }]));
}

function mapMembers(node: YamlMap, dialect: YamlDialect): Map<string, Member> {
  const members = new Map<string, Member>();
  node.entries.forEach(({ key, value }, index) => {
    if (!isMergeKey(key)) {
      members.set(String(toJson(key, dialect)), { key, value, index, merged: false });
      return;
    }
    for (const [name, member] of mergeSources(value).flatMap((source) => [...mapMembers(source, dialect)])) {
      if (dialect === 'go' || members.get(name)?.merged !== false)
        members.set(name, { ...member, index, merged: true });
    }
  });
  return members;
}

/** The members along a path, as far as the text has them. */
export function membersAlong(root: YamlNode, path: Path, dialect: YamlDialect): Member[] {
  const members: Member[] = [];
  for (const step of path) {
    const member = membersOf(members.at(-1)?.value ?? root, dialect).get(step);
    if (!member) break;
    members.push(member);
  }
  return members;
}

/** A node and all that is written inside it, in the order of the text. Aliases are not followed. */
export function* writtenNodes(node: YamlNode): Generator<YamlNode> {
  yield node;
  if (node.kind === 'list') for (const item of node.items) yield* writtenNodes(item);
  if (node.kind !== 'map') return;
  for (const { key, value } of node.entries) {
    yield* writtenNodes(key);
    yield* writtenNodes(value);
  }
}
