import { parse, TomlDate, TomlError } from 'smol-toml';
import {
  badArgument,
  compareStrings,
  formatFloat,
  formatValue,
  GoList,
  GoMap,
  GoStruct,
  int64,
  listOf,
  mapOf,
  type Value,
} from '../../../template/go/index.ts';
import type { Profile } from '../profile.ts';

const SHORT_ESCAPES = new Map([...'"\\\b\t\n\f\r'].map((raw, at) => [raw, '"\\btnfr'[at]]));

/** As BurntSushi/toml encodes: plain keys first, then tables, each level indented by two. Nulls are left out. */
export function writeToml(root: Value, profile: Profile): string {
  if (isTableList(root)) throw badArgument('toml: top-level values must be Go maps or structs');
  if (!isTable(root)) return writeInline(root, profile);
  let text = '';
  function writeTable(table: GoMap | GoStruct, path: string[]): void {
    const margin = '  '.repeat(path.length);
    for (const [key, value] of orderedEntries(table)) {
      if (isNil(value)) continue;
      const inner = [...path, writeKey(key)];
      if (isTable(value)) {
        text += `${text && !path.length ? '\n' : ''}${margin}[${inner.join('.')}]\n`;
        writeTable(value, inner);
      } else if (isTableList(value)) {
        for (const item of value.items) {
          text += `${text && '\n'}${margin}[[${inner.join('.')}]]\n`;
          writeTable(item.value as GoMap, inner);
        }
      } else {
        text += `${margin}${writeKey(key)} = ${writeInline(value, profile)}\n`;
      }
    }
  }
  writeTable(root, []);
  return text;
}

function isTable(value: Value): value is GoMap | GoStruct {
  return value instanceof GoMap || value instanceof GoStruct;
}

function isTableList(value: Value): value is GoList {
  return value instanceof GoList && value.items.length > 0 && value.items.every((item) => isTable(item.value));
}

function orderedEntries(table: GoMap | GoStruct): [string, Value][] {
  const members =
    table instanceof GoMap ? [...table.entries].sort(([a], [b]) => compareStrings(a, b)) : [...table.fields];
  const hasHeader = (value: Value): number => Number(isTable(value) || isTableList(value));
  return members
    .map(([key, { value }]): [string, Value] => [key, value])
    .sort(([, a], [, b]) => hasHeader(a) - hasHeader(b));
}

function writeInline(value: Value, profile: Profile): string {
  if (value === null) throw badArgument('toml: cannot encode array with nil element');
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value < 0 ? '-inf' : 'inf';
    return formatFloat(value, profile.tomlFloats).replace(/^[^.e]*$/, '$&.0');
  }
  if (value instanceof GoList) return `[${value.items.map((item) => writeInline(item.value, profile)).join(', ')}]`;
  if (!isTable(value)) return formatValue(value);
  return writeInlineTable(value, profile);
}

/** A null is left out, but not the comma before it. */
function writeInlineTable(table: GoMap | GoStruct, profile: Profile): string {
  const entries = orderedEntries(table);
  const written = entries.map(([key, value], at) =>
    isNil(value) ? '' : `${writeKey(key)} = ${writeInline(value, profile)}${at < entries.length - 1 ? ', ' : ''}`,
  );
  return `{${written.join('')}}`;
}

function isNil(value: Value): boolean {
  return value === null || ((value instanceof GoMap || value instanceof GoList) && value.isNil);
}

function writeKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : quote(key);
}

function quote(text: string): string {
  const escaped = (raw: string): string =>
    SHORT_ESCAPES.get(raw) ?? `u${raw.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `"${text.replace(/["\\]|[^ -~\x80-\uffff]/g, (raw) => `\\${escaped(raw)}`)}"`;
}

/** Dates stay text. Throws a `TemplateError`. */
export function readToml(text: string): Value {
  function convert(value: unknown): Value {
    if (typeof value === 'bigint') return int64(value);
    if (value instanceof TomlDate) return value.toISOString().replace('.000', '');
    if (Array.isArray(value)) return listOf(value.map(convert));
    if (typeof value !== 'object' || value === null) return value as Value;
    return mapOf(Object.entries(value).map(([key, member]) => [key, convert(member)]));
  }
  try {
    return convert(parse(text, { integersAsBigInt: true, maxDepth: 100 }));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw badArgument(`toml: line ${error.line}: ${error.message.split('\n')[0]}`);
  }
}
