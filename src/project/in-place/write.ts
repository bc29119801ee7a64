import { diffIndices } from 'node-diff3';
import { InputError, unlessBadInput } from '../../data/input-error.ts';
import { type Json, jsonEqual } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { resolveAlias } from '../../data/yaml/construct.ts';
import { setValue, unsetValue } from '../../data/yaml/edit.ts';
import { splice, styleOf } from '../../data/yaml/text/splice.ts';
import { readValues } from '../../data/yaml/values.ts';
import { differences } from '../merge.ts';
import { isEmpty, type Region, splitLines, YamlDocument, YamlFile } from './locate.ts';
import type { Pointer } from './pointer.ts';

/** Whether a pointer names a map of values or a text. It decides what is written where the file has nothing yet. */
export type Shape = 'values' | 'text';

/**
 * The file with the text at the pointer replaced. Lines that did not change keep their bytes. Values that do not parse
 * are not written, since they would break the whole file. Throws an `InputError`.
 */
export function writePointed(file: string, pointer: Pointer, text: string, shape: Shape): string {
  const { start, text: before } = new YamlFile(file).find(pointer.document);
  return splice(file, start, start + before.length, writeInDocument(before, pointer.steps, text, shape));
}

function writeInDocument(source: string, steps: readonly string[], text: string, shape: Shape): string {
  if (!source.endsWith('\n')) {
    return writeInDocument(source + styleOf(source, true).newline, steps, text, shape).replace(/\r?\n$/, '');
  }
  const document = new YamlDocument(source);
  const { member, isPresent, inner } = document.find(steps);
  const node = member && isPresent ? resolveAlias(member.value) : undefined;
  const held = node?.kind === 'scalar' && !isEmpty(node) ? node.text : undefined;
  if (held !== undefined && inner.length) {
    return writeText(document, steps.slice(0, -inner.length), writeInDocument(held, inner, text, shape));
  }
  return held !== undefined || shape === 'text' ? writeText(document, steps, text) : writeValues(document, steps, text);
}

function writeText(document: YamlDocument, steps: readonly string[], text: string): string {
  const { member, isPresent, path } = document.find(steps);
  const region = member && isPresent && !isEmpty(member.value) ? document.regionOf(member) : undefined;
  const byLines = region && withLines(document.text, region, text);
  if (byLines && readBack(byLines, steps)?.trim() === text.trim()) return byLines;
  return withValueAt(document, path, text);
}

function writeValues(document: YamlDocument, steps: readonly string[], text: string): string {
  const values = unlessBadInput(() => readValues(text, 'go'));
  if (!values) return document.text;
  const { member, isPresent, path } = document.find(steps);
  const hasValues = Object.keys(values).length > 0;
  if (!hasValues && !text.includes('#')) {
    // Empty values are removed, since a null left in a patch would delete the values beneath it. An item of a list
    // becomes `{}` instead, so that the other items keep their indexes.
    const isItem = typeof path.at(-1) === 'number';
    return withValueAt(document, path, isItem ? {} : undefined);
  }
  const holds = (source: string): boolean => {
    const written = readBack(source, steps);
    return written !== undefined && jsonEqual(readValues(written, 'go'), values);
  };

  const isBlank = !member || !isPresent || isEmpty(member.value);
  const opened = isBlank ? new YamlDocument(withValueAt(document, path, { placeholder: true })) : document;
  const written = opened.find(steps).member;
  const region = written && opened.regionOf(written);
  const lines = text.replace(/^(---|\{\})[ \t]*(\r?\n|$)/gm, '');
  const byLines = region && withLines(opened.text, region, hasValues ? lines : `${lines.trimEnd()}\n{}`);
  if (byLines && holds(byLines)) return byLines;

  const byValues = differences(readValues(document.read(steps).text, 'go'), values).reduce(
    (source, change) => withValueAt(new YamlDocument(source), [...path, ...change.path], change.value),
    document.text,
  );
  if (holds(byValues)) return byValues;
  throw new InputError('these values cannot be written into it without changing other parts. Edit the file itself');
}

function readBack(source: string, steps: readonly string[]): string | undefined {
  return unlessBadInput(() => new YamlDocument(source).read(steps).text);
}

/** `undefined` removes the value. */
function withValueAt({ text, root }: YamlDocument, path: Path, value: Json | undefined): string {
  // The functions that edit values want a map at the top, and a JSON patch is a list.
  const [head, at] = root?.kind === 'list' ? ['list:\n', ['list', ...path]] : ['', path];
  const edited = value === undefined ? unsetValue(head + text, at, 'go') : setValue(head + text, at, value, 'go');
  return edited.slice(head.length);
}

function withLines(source: string, { start, end, indent, dash, lines }: Region, text: string): string {
  const { newline } = styleOf(source, true);
  const wanted = text.trimEnd().split(/\r?\n/);
  const written = splitLines(source.slice(start, end));
  if (dash !== undefined) written[0] = splice(written[0] ?? '', dash, dash + 1, ' ');
  for (const { from, count, added } of changedLines(lines, wanted).reverse()) {
    written.splice(from, count, ...added.map((line) => (line && ' '.repeat(indent) + line) + newline));
  }
  if (dash !== undefined) written[0] = `${' '.repeat(dash)}-${written[0]?.slice(dash + 1) || newline}`;
  return splice(source, start, end, written.join(''));
}

function changedLines(before: string[], after: string[]): { from: number; count: number; added: string[] }[] {
  // The library's time grows with the square of the equal lines, so it gets only what lies between the changes.
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const middle = (lines: string[]): string[] => lines.slice(head, lines.length - tail);
  return diffIndices(middle(before), middle(after)).map(({ buffer1: [from, count], buffer2Content }) => ({
    from: from + head,
    count,
    added: buffer2Content,
  }));
}
