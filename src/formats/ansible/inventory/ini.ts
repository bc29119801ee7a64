import { InputError } from '../../../data/input-error.ts';
import { readLiteral } from '../../../template/jinja/index.ts';
import { fromValue, type Variables, type Written, writeString } from '../values/written.ts';
import type { Group, Groups } from './groups.ts';

export const SECTION = /^\[([^:\]\s]+)(?::(\w+))?\]\s*(?:#.*)?$/;

export function readIniInventory(text: string, groups: Groups): void {
  let group = groups.group('ungrouped');
  let kind = 'hosts';
  for (const [index, raw] of text.split('\n').entries()) {
    const line = raw.trim();
    if (line === '' || line.startsWith('#') || line.startsWith(';')) continue;
    try {
      const [, name, suffix = 'hosts'] = SECTION.exec(line) ?? [];
      if (name === undefined) readLine(line, kind, group, groups);
      else if (['hosts', 'vars', 'children'].includes(suffix)) [group, kind] = [groups.group(name), suffix];
      else throw new InputError(`the section [${name}:${suffix}] must end in :vars or :children`);
    } catch (error) {
      if (error instanceof InputError) error.place.line = index + 1;
      throw error;
    }
  }
}

function readLine(line: string, kind: string, group: Group, groups: Groups): void {
  if (kind === 'vars') {
    group.variables.set(...readAssignment(line));
    return;
  }
  const [name = '', ...assignments] = splitWords(line);
  const variables: Variables = new Map(assignments.map(readAssignment));
  if (kind === 'children') group.children.add(groups.group(name));
  else groups.addHosts(name, group, variables);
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
