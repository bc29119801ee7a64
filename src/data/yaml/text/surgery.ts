import { isObject, type Json, type JsonObject, jsonEqual } from '../../json.ts';
import { getAt, type Path } from '../../path.ts';
import { withValue } from '../../update.ts';
import type { YamlNode } from '../tree.ts';
import { toJson, valuesRoot, type YamlDialect } from '../values.ts';
import type { Collection } from './layout.ts';
import { type Member, membersAlong, membersOf, writtenNodes } from './members.ts';
import { append, appendLines, fillEmpty, remove, replaceEntry, replaceValue, type Style, splice } from './splice.ts';
import { writeCopy, writeInline, writeQuotedLike } from './write.ts';

/** Each small edit parses the text again, so a collection that differs in more places than this is rewritten whole. */
const MAX_SMALL_STEPS = 12;

/** Changes a values text in small steps, each of which touches as few bytes as it can. */
export class Surgery {
  text: string;
  private root: YamlNode | undefined;
  private readonly dialect: YamlDialect;
  private readonly style: Style;

  constructor(text: string, root: YamlNode | undefined, dialect: YamlDialect, style: Style) {
    this.text = text;
    this.root = root;
    this.dialect = dialect;
    this.style = style;
  }

  values(): Json {
    return this.root ? toJson(this.root, this.dialect) : {};
  }

  set(path: Path, value: Json): void {
    if (this.root?.kind !== 'map' || this.root.entries.length === 0) {
      this.commit(fillEmpty(this.text, this.root, withValue({}, path, value), this.style));
      return;
    }
    const members = this.ownMembers(path);
    const last = members.at(-1);
    const node = last?.value ?? this.root;
    const rest = path.slice(members.length);
    const [step] = rest;
    const old = toJson(node, this.dialect);
    const wanted = withValue(old, rest, value);
    if (jsonEqual(old, wanted)) return;
    if (step !== undefined && canAppend(node, step)) {
      const key = typeof step === 'string' ? step : undefined;
      this.commit(append(this.text, node, key, getAt(wanted, [step]) as Json, this.style));
    } else if (step !== undefined || !this.setMembers(path, node, old, value)) {
      this.replace(path.slice(0, members.length), wanted);
    }
  }

  /**
   * Removes a member, along with any earlier entries that repeat its key. The member must have siblings or be at the
   * top level.
   */
  remove(path: Path): void {
    const parentPath = path.slice(0, -1);
    const step = path.at(-1) as string | number;
    while (this.root) {
      const parent = this.ownCollection(parentPath);
      const member = membersOf(parent, this.dialect).get(step);
      if (!member) return;
      if (this.copyAliasesInto(parent, member, true)) continue;
      const merged = member.merged ? this.mergedEntries(parent, member.index) : [];
      if (merged.length) this.commit(replaceEntry(this.text, parent, member.index, merged, this.style));
      else this.commit(remove(this.text, parent, member.index, this.style));
      if (typeof step === 'number') return;
    }
  }

  private commit(text: string): void {
    if (text === this.text) return;
    this.root = valuesRoot(text);
    this.text = text;
  }

  private replace(path: Path, value: Json): void {
    const parent = this.ownCollection(path.slice(0, -1));
    const member = membersOf(parent, this.dialect).get(path.at(-1) as string | number) as Member;
    // If a map becomes something else, a `<<` can no longer merge it. Its aliases then need copies of the old value.
    const losesAnchor = member.value.kind === 'map' && !isObject(value);
    if (this.copyAliasesInto(parent, member, losesAnchor)) this.replace(path, value);
    else this.commit(replaceValue(this.text, parent, member.index, value, this.style));
  }

  /**
   * Turns one collection into another by editing it member by member, which keeps the comments inside. Returns false if
   * the caller should replace the whole collection instead.
   */
  private setMembers(path: Path, node: YamlNode, old: Json, value: Json): boolean {
    if (node.kind === 'list' && Array.isArray(old) && Array.isArray(value)) return this.setItems(path, old, value);
    return node.kind === 'map' && isObject(old) && isObject(value) && this.setEntries(path, old, value);
  }

  private setItems(path: Path, old: Json[], items: Json[]): boolean {
    const surplus = Math.max(0, old.length - items.length);
    const firstChange = old.findIndex((item, index) => !jsonEqual(item, items[index]));
    const kept = old.toSpliced(firstChange, surplus);
    const changed = [...items.keys()].filter((index) => !jsonEqual(kept[index], items[index]));
    if (!old.length || !items.length || surplus + changed.length > MAX_SMALL_STEPS) return false;
    for (let count = 0; count < surplus; count++) this.remove([...path, firstChange]);
    for (const index of changed) this.set([...path, index], items[index] as Json);
    return true;
  }

  private setEntries(path: Path, old: JsonObject, object: JsonObject): boolean {
    const [oldKeys, keys] = [Object.keys(old), Object.keys(object)];
    const gone = oldKeys.filter((key) => !Object.hasOwn(object, key));
    const changed = keys.filter((key) => !jsonEqual(getAt(old, [key]), object[key]));
    if (!oldKeys.length || !keys.length || gone.length + changed.length > MAX_SMALL_STEPS) return false;
    const added = new Set(keys.filter((key) => !Object.hasOwn(old, key)));
    const left = gone.filter((key) => {
      // A key counts as renamed if an added key has the same value or, failing that, the same position.
      const to = [...added].find((other) => jsonEqual(object[other], old[key])) ?? keys[oldKeys.indexOf(key)];
      return to === undefined || !added.delete(to) || !this.rename(path, key, to);
    });
    for (const key of changed) this.set([...path, key], object[key] as Json);
    for (const key of left) this.remove([...path, key]);
    return true;
  }

  private rename(path: Path, from: string, to: string): boolean {
    const parent = this.ownCollection(path);
    const member = membersOf(parent, this.dialect).get(from);
    if (!member?.key || member.merged) return false;
    const written = writeQuotedLike(this.text, member.key, to) ?? writeInline(to, parent.flow);
    this.commit(splice(this.text, member.key.start, member.key.end, written));
    return !membersOf(this.ownCollection(path), this.dialect).has(from);
  }

  /**
   * The members along a path, ready to be edited. Where the path goes through an alias or a merge, the shared value is
   * first copied into place, so that the edit does not change the original.
   */
  private ownMembers(path: Path): Member[] {
    const root = this.root as YamlNode;
    const members = membersAlong(root, path, this.dialect);
    const depth = members.findIndex(
      (member, at) => member.merged || (member.value.kind === 'alias' && at < path.length - 1),
    );
    const member = members[depth];
    if (!member) return members;
    if (member.merged) {
      const parent = (members[depth - 1]?.value ?? root) as Collection;
      this.commit(appendLines(this.text, parent, [copyEntry(member)], this.style));
    } else {
      this.copyAliases([member.value]);
    }
    return this.ownMembers(path);
  }

  private ownCollection(path: Path): Collection {
    const node = this.ownMembers(path).at(-1)?.value ?? (this.root as YamlNode);
    if (node.kind !== 'alias') return node as Collection;
    this.copyAliases([node]);
    return this.ownCollection(path);
  }

  private mergedEntries(parent: Collection, index: number): string[] {
    return [...membersOf(parent, this.dialect).values()].filter((member) => member.index === index).map(copyEntry);
  }

  /**
   * Replaces aliases with copies of their values, if their anchors are inside a member that is about to be removed.
   * With `whole`, that includes the anchor on the member itself. Returns whether there were any.
   */
  private copyAliasesInto(parent: Collection, { index }: Member, whole: boolean): boolean {
    const entry = parent.kind === 'map' ? parent.entries[index] : { value: parent.items[index] };
    const value = entry?.value as YamlNode;
    const doomed = new Set(writtenNodes(value));
    if (!whole) doomed.delete(value);
    const aliases = [...writtenNodes(this.root as YamlNode)].filter(
      (node) => node.kind === 'alias' && doomed.has(node.target) && !doomed.has(node),
    );
    this.copyAliases(aliases);
    return aliases.length > 0;
  }

  private copyAliases(aliases: YamlNode[]): void {
    this.commit(
      aliases.reduceRight((text, alias) => splice(text, alias.start, alias.end, writeCopy(alias)), this.text),
    );
  }
}

function copyEntry({ key, value }: Member): string {
  return `${writeCopy(key as YamlNode)}: ${writeCopy(value)}`;
}

/**
 * Whether a member can be appended to this node. An empty `{}` or `[]` is replaced instead, so that it grows in block
 * style.
 */
function canAppend(node: YamlNode, step: string | number): node is Collection {
  if (node.kind === 'map') return typeof step === 'string' && node.entries.length > 0;
  return node.kind === 'list' && step === node.items.length && step > 0;
}
