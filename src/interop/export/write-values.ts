import type { Json } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import type { PathSet } from '../../data/path-set.ts';
import {
  type Block,
  entryLines,
  itemLines,
  writeBlock,
  writeInline,
  writeQuotedLike,
} from '../../data/yaml/text/write.ts';
import { isTable, type Setting, type Table, toObject } from '../../formats/helm/values/table.ts';
import { INDENT, textOfLines } from './document.ts';
import { allComments, noRemarks, type Remarks } from './remarks.ts';

const DECIMAL = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const NONE = noRemarks();

/**
 * Merged values as one text, with the comments of the files that they came from. It has no anchors, and no `on` or
 * `0644`, so Helm (YAML 1.1) and kustomize (YAML 1.2) read it alike. The comments on a value that is not among the
 * values move up to its nearest parent that is. Those beside or within `secrets` go, as they often hold an earlier one.
 */
export function writeValues(values: Table, remarks: Remarks, secrets: PathSet): string {
  function commentsOnAbsent(own: Remarks, path: Path): string[] {
    if (secrets.covers(path)) return own.above;
    const inner = [...own.members].flatMap(([step, member]) => commentsOnAbsent(member, [...path, step]));
    return [...own.above, ...own.beside, ...inner, ...own.below];
  }

  function memberLines(step: string | number, value: Setting, given: Remarks, path: Path): string[] {
    const own = secrets.covers(path) ? { ...NONE, above: given.above } : given;
    const { head, lines } = blockOf(value, own, path);
    const block = { head: [head, own.beside.at(-1)].filter(Boolean).join(' '), lines };
    return [
      ...(own.isSetApart ? [''] : []),
      ...own.above,
      ...own.beside.slice(0, -1),
      ...strayComments(value, own, path),
      ...(typeof step === 'string' ? entryLines(step, block, INDENT) : itemLines(block)),
      ...own.below,
    ];
  }

  function strayComments(value: Setting, { members }: Remarks, path: Path): string[] {
    const present = membersOf(value);
    return [...members].flatMap(([step, own]) => (present.has(step) ? [] : commentsOnAbsent(own, [...path, step])));
  }

  function blockOf(value: Setting, own: Remarks, path: Path): Block {
    const members = [...membersOf(value)];
    if (!members.length) return scalarBlock(value, own);
    if (fitsOneLine(own) && path.length) return { head: writeInline(toJson(value)), lines: [] };
    const lines = members.flatMap(([step, member]) =>
      memberLines(step, member, own.members.get(step) ?? NONE, [...path, step]),
    );
    return { head: '', lines: lines.slice(lines.findIndex(Boolean)) };
  }

  const body = values.size ? blockOf(values, remarks, []).lines : [];
  const lines = [...strayComments(values, remarks, []), ...body, ...remarks.below];
  return lines.some(Boolean)
    ? textOfLines(lines.slice(lines.findIndex(Boolean), lines.findLastIndex(Boolean) + 1))
    : '';
}

function membersOf(value: Setting): ReadonlyMap<string | number, Setting> {
  return isTable(value) ? value : new Map(Array.isArray(value) ? value.entries() : []);
}

function toJson(value: Setting): Json {
  return toObject(new Map([['value', value]])).value as Json;
}

/** Whether the user wrote a list or a map in brackets on one line, and no other file has comments within it. */
function fitsOneLine({ written, members }: Remarks): boolean {
  if (!written || !('flow' in written.node) || !written.node.flow || !members.size) return false;
  const { source, node } = written;
  const isWhole = members.size === (node.kind === 'map' ? node.entries : node.items).length;
  return (
    isWhole && !source.slice(node.start, node.end).includes('\n') && ![...members.values()].flatMap(allComments).length
  );
}

/** A text keeps its quotes and a number its digits, so `"3"` and `1.10` stay as they were typed. */
function scalarBlock(value: Setting, { written }: Remarks): Block {
  if (typeof value === 'bigint') return { head: String(value), lines: [] };
  const json = toJson(value);
  const digits = written?.node.kind === 'scalar' && DECIMAL.test(written.node.text) ? written.node.text : undefined;
  const head = Number(digits) === json ? digits : written && writeQuotedLike(written.source, written.node, json);
  return head === undefined ? writeBlock(json, INDENT) : { head, lines: [] };
}
