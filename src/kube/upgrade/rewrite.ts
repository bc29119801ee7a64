import { InputError } from '../../data/input-error.ts';
import { type Json, jsonEqual } from '../../data/json.ts';
import { getAt, type Path } from '../../data/path.ts';
import { type Collection, indentAt, lineEnd, type Slot, slotsOf } from '../../data/yaml/text/layout.ts';
import { membersAlong, writtenNodes } from '../../data/yaml/text/members.ts';
import { append, appendLines, type Style, splice, styleOf } from '../../data/yaml/text/splice.ts';
import { Surgery } from '../../data/yaml/text/surgery.ts';
import { writeCopy } from '../../data/yaml/text/write.ts';
import type { YamlNode } from '../../data/yaml/tree.ts';
import { toJson, valuesRoot } from '../../data/yaml/values.ts';
import { locate } from '../nodes.ts';
import type { Edit, Plan } from './plan.ts';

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

function apply(text: string, edit: Edit, style: Style): string {
  switch (edit.op) {
    case 'set':
      return operate(text, style, (surgery) => surgery.set(edit.path, edit.value));
    case 'remove':
      return operate(text, style, (surgery) => surgery.remove(edit.path));
    case 'move':
      return move(text, edit.path, edit.to, style);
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
 * Makes a plan's edits in the text of its document, and reads the result back. Where an edit would reach other values
 * through an anchor, aliases get copies first. Undefined if no way gives the planned document.
 */
export function rewrite(text: string, { edits, document }: Plan): string | undefined {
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
