import type { Json } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { resolveAlias } from '../../data/yaml/construct.ts';
import { type Collection, endOf, lineEnd, lineStart, type Slot, slotsOf } from '../../data/yaml/text/layout.ts';
import { type Member, membersOf, writtenNodes } from '../../data/yaml/text/members.ts';
import { writeInline } from '../../data/yaml/text/write.ts';
import type { YamlNode, YamlScalar } from '../../data/yaml/tree.ts';
import type { YamlDialect } from '../../data/yaml/values.ts';
import type { Span } from '../../fields/secrets/spans.ts';
import { afterBreak } from './comments.ts';

/** A value to take out with its key or, given a `replacement`, a text to put in its place. */
export interface Erasure {
  path: Path;
  replacement?: Json;
}

export interface Splice extends Span {
  insert?: string;
}

/** Applies splices in one pass. Of two that overlap, the one that starts first counts. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const pieces: string[] = [];
  let cursor = 0;
  for (const { start, end, insert = '' } of splices.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= cursor && start < cursor) continue;
    if (start >= cursor) pieces.push(text.slice(cursor, start), insert);
    cursor = end;
  }
  return pieces.join('') + text.slice(cursor);
}

/**
 * Takes any number of values out of one YAML document in linear time, and keeps every other byte. A map that is left
 * empty goes too, and so do the aliases of what goes, the earlier entries of its key, and a comment beside it, which
 * often holds the earlier value.
 */
export class Eraser {
  private readonly text: string;
  private readonly root: YamlNode;
  private readonly dialect: YamlDialect;
  private readonly members = new Map<YamlNode, Map<string | number, Member>>();
  private readonly removed = new Set<YamlNode>();
  private readonly replaced = new Map<YamlNode, Json>();
  private readonly aliased = new Set<YamlNode>();

  constructor(text: string, root: YamlNode, dialect: YamlDialect) {
    this.text = text;
    this.root = root;
    this.dialect = dialect;
  }

  /** `holdsSecret` judges a value that a later entry of the same key hides. */
  splices(erasures: readonly Erasure[], holdsSecret: (path: Path, value: YamlNode) => boolean): Splice[] {
    for (const { path, replacement } of erasures) {
      const written = path.reduce<YamlNode | undefined>(
        (node, step) => node && this.membersOf(node).get(step)?.value,
        this.root,
      );
      if (!written) continue;
      if (replacement !== undefined) this.replaced.set(resolveAlias(written), replacement);
      else for (const node of writtenNodes(resolveAlias(written))) this.removed.add(node);
    }
    for (const node of writtenNodes(this.root)) if (node.kind === 'alias') this.aliased.add(node.target);
    const splices: Splice[] = [];
    if (this.root.kind === 'map') this.visit(this.root, [], splices, holdsSecret);
    return splices;
  }

  private membersOf(node: YamlNode): Map<string | number, Member> {
    const members = this.members.get(node) ?? membersOf(node, this.dialect);
    this.members.set(node, members);
    return members;
  }

  /**
   * Collects the splices within a collection. Returns true if it ends up empty, for its parent to remove or replace.
   */
  private visit(
    node: Collection,
    path: Path,
    splices: Splice[],
    holdsSecret: (path: Path, value: YamlNode) => boolean,
  ): boolean {
    const slots = slotsOf(this.text, node);
    const goes = slots.map((slot, index) => {
      const { value } = slot;
      const key = node.kind === 'map' ? node.entries[index]?.key : undefined;
      const step = key?.kind === 'scalar' ? key.text : index;
      const winner = key && this.membersOf(node).get(step);
      if (winner && winner.index !== index && holdsSecret([...path, step], value)) return true;
      const isRemoved = this.removed.has(resolveAlias(value));
      const isEmptied = !isRemoved && 'flow' in value && this.visit(value, [...path, step], splices, holdsSecret);
      if (key && (isRemoved || (isEmptied && !this.aliased.has(value)))) return true;
      if (isRemoved) splices.push({ start: slot.open, end: slot.end, insert: node.flow ? '""' : ' ""' });
      if (isEmptied) splices.push(this.emptied(slot));
      const replacement = this.replaced.get(value);
      if (!isRemoved && replacement !== undefined && value.kind === 'scalar')
        splices.push(this.rewritten(node, slot, value, replacement));
      return false;
    });
    const lastKept = goes.lastIndexOf(false);
    if (slots.length && lastKept === -1 && node !== this.root) return true;
    const kept = { first: goes.indexOf(false), last: lastKept };
    for (const index of slots.keys()) if (goes[index]) splices.push(this.removal(node, slots, index, kept));
    return false;
  }

  private removal(node: Collection, slots: Slot[], index: number, kept: { first: number; last: number }): Splice {
    const { text } = this;
    const slot = slots[index] as Slot;
    if (node.flow) {
      if (index < kept.last) return { start: slot.start, end: (slots[index + 1] as Slot).start };
      const end = kept.last === -1 && index === slots.length - 1 ? endOf(text, node, node.start) - 1 : slot.end;
      return { start: slots[index - 1]?.end ?? slot.start, end };
    }
    const start = lineStart(text, slot.start);
    if (!text.slice(start, slot.start).trim()) return { start, end: afterBreak(text, lineEnd(text, slot.end)) };
    // The first key of a list item shares its line with the dash, so the next one that stays moves up.
    return { start: slot.start, end: slots[kept.first]?.start ?? slot.end };
  }

  private emptied({ open, end, value }: Slot): Splice {
    if ('flow' in value && value.flow) return { start: value.start, end, insert: '{}' };
    const anchor = /&\S+/.exec(this.text.slice(open, value.start))?.[0];
    return { start: open, end: lineEnd(this.text, end), insert: anchor ? ` ${anchor} {}` : ' {}' };
  }

  /** Keeps the scalar's style where its text is written as it reads. */
  private rewritten(parent: Collection, slot: Slot, node: YamlScalar, replacement: Json): Splice {
    const written = this.text.slice(node.start, slot.end);
    if (node.style === 'block') {
      const indent = /^ *(?=\S)/m.exec(written)?.[0] ?? '';
      const newline = /\r?\n/.exec(written)?.[0] ?? '\n';
      const asBlock = (content: string): string =>
        content
          .trimEnd()
          .replace(/^(?=.)/gm, indent)
          .replaceAll('\n', newline);
      const endOfText = (content: string): string => content.slice(content.trimEnd().length);
      if (asBlock(node.text) === written.trimEnd() && endOfText(node.text) === endOfText(String(replacement)))
        return { start: node.start, end: slot.end, insert: asBlock(String(replacement)) };
      const anchor = /&\S+/.exec(this.text.slice(slot.open, lineEnd(this.text, slot.open)))?.[0];
      return { start: slot.open, end: slot.end, insert: ` ${anchor ? `${anchor} ` : ''}${writeInline(replacement)}` };
    }
    const isVerbatim = node.style === 'quoted' && written.slice(1, -1) === node.text;
    const insert = isVerbatim ? written[0] + String(replacement) + written[0] : writeInline(replacement, parent.flow);
    return { start: node.start, end: node.end, insert };
  }
}
