import { InputError } from '../../../data/input-error.ts';
import { readLiteral } from '../../../template/jinja/index.ts';
import { fromValue, type Written, writeString } from '../values/written.ts';
import type { Group, Groups } from './groups.ts';

const KINDS = ['hosts', 'vars', 'children'];

export const LINE_END = /\r\n?|\n/;
export const SECTION = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?$/;

export function readIniInventory(text: string, groups: Groups): void {
  let group = groups.group('ungrouped');
  let kind = 'hosts';
  /** A child joins its parents only when its own section comes, which decides the order of their hosts. */
  const waiting = new Map<string, Group[]>();

  function declare(name: string): Group {
    for (const parent of waiting.get(name) ?? []) parent.children.add(groups.group(name));
    waiting.delete(name);
    return groups.group(name);
  }

  function readLine(line: string): void {
    const [, section, suffix = 'hosts'] = SECTION.exec(line) ?? [];
    if (section !== undefined) {
      if (!KINDS.includes(suffix)) throw new InputError(`the section ${line} must end in :vars or :children`);
      [group, kind] = [declare(section), suffix];
    } else if (kind === 'vars') {
      group.variables.set(...readAssignment(line));
    } else {
      const [name = '', ...assignments] = splitWords(line);
      if (kind === 'hosts') groups.addHosts(name, group, new Map(assignments.map(readAssignment)));
      else if (groups.groups.has(name)) group.children.add(groups.group(name));
      else waiting.set(name, [...new Set(waiting.get(name)).add(group)]);
    }
  }

  for (const [index, line] of text.split(LINE_END).entries()) {
    try {
      if (/^\s*[^\s#;]/.test(line)) readLine(line.trim());
    } catch (error) {
      if (error instanceof InputError) error.place.line = index + 1;
      throw error;
    }
  }
  for (const name of waiting.keys()) declare(name);
}

/** A value is a Python literal if it can be one, so `True` is a boolean and `true` is text. */
function readAssignment(text: string): [string, Written] {
  const equals = text.indexOf('=');
  if (equals === -1) throw new InputError(`"${text}" is not of the form name=value`);
  const value = text.slice(equals + 1).trim();
  const literal = readLiteral(value);
  return [writeString(text.slice(0, equals).trim()), fromValue(literal === undefined ? value : literal)];
}

/** As a POSIX shell splits a line. */
function splitWords(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [token, single, double, escaped] of `${line} `.matchAll(/'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|\s+|./g)) {
    if (token === '"' || token === "'") throw new InputError('a quote is not closed');
    if (token === '#' || token.trim() === '') {
      if (word !== undefined) words.push(word);
      word = undefined;
      if (token === '#') break;
    } else {
      word = (word ?? '') + (single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? token);
    }
  }
  return words;
}
