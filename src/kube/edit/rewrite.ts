import { InputError } from '../../data/input-error.ts';
import { type Json, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { type Collection, indentAt, lineEnd, lineStart, type Slot, slotsOf } from '../../data/yaml/text/layout.ts';
import { membersAlong, writtenNodes } from '../../data/yaml/text/members.ts';
import { append, appendLines, type Style, splice, styleOf } from '../../data/yaml/text/splice.ts';
import { Surgery } from '../../data/yaml/text/surgery.ts';
import { indentLines, itemLines, writeBlock, writeCopy } from '../../data/yaml/text/write.ts';
import type { YamlNode } from '../../data/yaml/tree.ts';
import { toJson, valuesRoot } from '../../data/yaml/values.ts';
import { locate } from '../nodes.ts';

export type Edit =
  | { op: 'set'; path: Path; value: Json }
  | { op: 'remove'; path: Path }
  /** The value leaves `path`, for new keys of maps that exist. */
  | { op: 'move'; path: Path; to: Path[] }
  /** One new key for many maps. */
  | { op: 'mark'; maps: Path[]; key: string; value: Json }
  /** The list gets these items. One that it has already is known by its present index, `from`. */
  | { op: 'arrange'; path: Path; items: readonly { from: number | undefined; value: Json }[] };

/** Each edit parses the document anew. This many characters in all take a few seconds. */
const MAX_PARSED = 5e7;

function rootOf(text: string): YamlNode {
  return valuesRoot(text) as YamlNode;
}

function operate(text: string, style: Style, change: (surgery: Surgery) => void): string {
  const surgery = new Surgery(text, rootOf(text), 'go', style);
  change(surgery);
  return surgery.text;
}

function blockMapAt(text: string, path: Path): Collection | undefined {
  const { node } = locate(rootOf(text), path);
  return node.kind === 'map' && !node.flow ? node : undefined;
}

function slotAt(text: string, path: Path): Slot | undefined {
  const parent = blockMapAt(text, path.slice(0, -1));
  const member = parent && membersAlong(parent, path.slice(-1), 'go')[0];
  return member && !member.merged ? slotsOf(text, parent)[member.index] : undefined;
}

/** Between block maps the lines themselves move, with their comments. */
function move(text: string, from: Path, to: Path[], style: Style): string {
  const slot = !style.cautious && to.every((path) => blockMapAt(text, path.slice(0, -1))) && slotAt(text, from);
  if (!slot) {
    return operate(text, style, (surgery) => {
      const value = getAt(surgery.values(), from) as Json;
      for (const path of to) surgery.set(path, value);
      surgery.remove(from);
    });
  }
  const end = lineEnd(text, slot.end);
  const margin = new RegExp(`^ {0,${indentAt(text, slot.start).length}}`);
  const [head, ...rest] = text.slice(slot.open, end).split(/\r?\n/);
  const body = rest.map((line) => line.replace(margin, ''));
  return to.reduce(
    (now, path) =>
      appendLines(now, blockMapAt(now, path.slice(0, -1)) as Collection, [`${path.at(-1)}:${head}`, ...body], style),
    operate(splice(text, slot.open, end, ''), style, (surgery) => surgery.remove(from)),
  );
}

/** In a block list the lines of each item move, with the comments above them. */
function arrange(text: string, { path, items }: Edit & { op: 'arrange' }, style: Style): string {
  const list = membersAlong(rootOf(text), path, 'go')[path.length - 1]?.value;
  const slots = list?.kind === 'list' && !list.flow && !style.cautious ? slotsOf(text, list) : [];
  const [first] = slots;
  const start = lineStart(text, first?.start ?? 0);
  if (!first || text.slice(start, first.start).trim()) {
    return operate(text, style, (surgery) =>
      surgery.set(
        path,
        items.map(({ value }) => value),
      ),
    );
  }
  const ends = slots.map(({ end }) => lineEnd(text, end));
  const written = items.map(({ from, value }) =>
    from === undefined
      ? indentLines(itemLines(writeBlock(value, '  ')), indentAt(text, first.start)).join(style.newline)
      : text.slice(ends[from - 1] ?? start, ends[from]).replace(/^\r?\n/, ''),
  );
  return splice(text, start, ends.at(-1) ?? start, written.join(style.newline));
}

function apply(text: string, edit: Edit, style: Style): string {
  switch (edit.op) {
    case 'set':
      return operate(text, style, (surgery) => surgery.set(edit.path, edit.value));
    case 'remove':
      return operate(text, style, (surgery) => surgery.remove(edit.path));
    case 'move':
      return move(text, edit.path, edit.to, style);
    case 'arrange':
      return arrange(text, edit, style);
    case 'mark': {
      // Each key goes in before the last one, so one reading of the text serves for all.
      const root = rootOf(text);
      const maps = new Set(edit.maps.map((path) => locate(root, path).node as Collection));
      return [...maps].reduce((now, map) => append(now, map, edit.key, edit.value, style), text);
    }
  }
}

function withoutAliases(text: string): string {
  return [...writtenNodes(rootOf(text))]
    .filter(({ kind }) => kind === 'alias')
    .reduceRight((rest, alias) => splice(rest, alias.start, alias.end, writeCopy(alias)), text);
}

/**
 * Makes edits in the text of a document, and reads the result back. Where an edit would reach other values
 * through an anchor, aliases get copies first. Undefined if no way gives `document`.
 */
export function rewrite(text: string, edits: readonly Edit[], document: Json): string | undefined {
  if (edits.length * text.length > MAX_PARSED) return undefined;
  for (const attempt of ['as written', 'copied', 'cautious']) {
    try {
      const style = styleOf(text, attempt === 'cautious');
      const start = attempt === 'as written' ? text : withoutAliases(text);
      const result = edits.reduce((now, edit) => apply(now, edit, style), start);
      if (jsonEqual(toJson(rootOf(result), 'go'), document)) return result;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return undefined;
}
