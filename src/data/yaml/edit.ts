import { InputError } from '../input-error.ts';
import { isObject, type Json, type JsonObject, jsonEqual } from '../json.ts';
import { getAt, type Path } from '../path.ts';
import { withoutValue, withValue } from '../update.ts';
import { membersAlong, writtenNodes } from './text/members.ts';
import { styleOf } from './text/splice.ts';
import { Surgery } from './text/surgery.ts';
import { writeBlock } from './text/write.ts';
import type { YamlNode } from './tree.ts';
import { readValues, toJson, valuesRoot, type YamlDialect } from './values.ts';

/** Values as YAML that reads back the same in either dialect, and as YAML 1.2. No values give an empty text. */
export function formatValues(values: JsonObject, _dialect: YamlDialect): string {
  return writeBlock(values, '  ')
    .lines.map((line) => `${line}\n`)
    .join('');
}

/**
 * Sets one value and keeps every other byte. Missing parents are created. Aliases of the value change with it. A value
 * that is itself an alias, or that comes from a merge key, is copied first so that its source stays. Throws an
 * `InputError` if the text does not parse.
 */
export function setValue(text: string, path: Path, value: Json, dialect: YamlDialect): string {
  const source = read(text, dialect);
  if (jsonEqual(getAt(source.values, path), value)) return text;
  return edit(source, path, withValue(source.values, path, value), (surgery) => surgery.set(path, value));
}

/**
 * Removes one value, and the parents that this leaves empty, except that an item of a list stays as `{}`. Comments
 * stay, and so do other values that share its anchor. Throws an `InputError` if the text does not parse.
 */
export function unsetValue(text: string, path: Path, dialect: YamlDialect): string {
  const source = read(text, dialect);
  if (!path.length || getAt(source.values, path) === undefined) return text;
  let doomed = path;
  const isOnlyMember = (): boolean => Object.keys(getAt(source.values, doomed.slice(0, -1)) as JsonObject).length === 1;
  while (typeof doomed.at(-2) === 'string' && isOnlyMember()) doomed = doomed.slice(0, -1);
  const wanted = withoutValue(source.values, doomed);
  const parent = doomed.slice(0, -1);
  return edit(source, doomed, wanted, (surgery) => {
    if (parent.length && isOnlyMember()) surgery.set(parent, getAt(wanted, parent) as Json);
    else surgery.remove(doomed);
  });
}

interface Source {
  text: string;
  dialect: YamlDialect;
  root: YamlNode | undefined;
  values: JsonObject;
}

function read(text: string, dialect: YamlDialect): Source {
  const root = valuesRoot(text);
  const values = root ? toJson(root, dialect) : {};
  return { text, dialect, root, values: isObject(values) ? values : readValues(text, dialect) };
}

/**
 * Applies a change and parses the result to verify it. If no small change gives the wanted values, the whole text is
 * rewritten.
 */
function edit(source: Source, path: Path, wanted: Json, change: (surgery: Surgery) => void): string {
  const { text, root, dialect } = source;
  const compared = aliasesFollow(source, path) ? path : [];
  for (const cautious of [false, true]) {
    try {
      const surgery = new Surgery(text, root, dialect, styleOf(text, cautious));
      change(surgery);
      if (jsonEqual(getAt(surgery.values(), compared), getAt(wanted, compared))) return surgery.text;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return formatValues(wanted as JsonObject, dialect).replaceAll('\n', styleOf(text, true).newline);
}

/**
 * Whether an alias points to the value, to a parent or to a part of it. An edit then rightly changes other values too.
 */
function aliasesFollow({ text, root, dialect }: Source, path: Path): boolean {
  if (!root || !text.includes('*')) return false;
  const along = membersAlong(root, path, dialect).map((member) => member.value);
  const target = along[path.length - 1];
  const touched = new Set([...along, ...(target ? writtenNodes(target) : [])]);
  return [...writtenNodes(root)].some((node) => node.kind === 'alias' && touched.has(node.target));
}
