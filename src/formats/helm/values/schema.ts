import type { JsonError } from 'json-schema-library';
import { getKey, isObject, type Json, type JsonObject, jsonEqual } from '../../../data/json.ts';
import { formatPath, getAt, type Path } from '../../../data/path.ts';
import { TemplateError } from '../../../template/errors.ts';
import type { PlacedChart } from '../chart/dependencies.ts';
import { compileValidator } from './schema-compile.ts';

const FAULTS_SHOWN = 10;

/** The library's errors that are about one keyword, which the message then quotes. */
const BROKEN_KEYWORD = /^(type|enum|const|format|multiple-of|(exclusive-)?m(in|ax)(imum|-items|-length|-properties))-/;

interface Checker {
  validate(values: Json | undefined): JsonError[];
  /** The last values that passed. */
  accepted?: Json;
}

/** Holds each chart's values to its `values.schema.json`. */
export class SchemaCheck {
  private readonly checkers = new Map<string, Checker>();

  /** Throws a `TemplateError` that points to the first value at fault. */
  enforce(charts: readonly PlacedChart[], values: JsonObject): void {
    const faults: { path: Path; reason: string }[] = [];
    for (const { chart, folder, prefix } of charts) {
      if (chart.schemaText === undefined) continue;
      const checker = this.checkerFor(chart.schemaText, `${folder}/values.schema.json`);
      const own = getAt(values, prefix);
      if (jsonEqual(checker.accepted, own)) continue;
      const errors = checker.validate(own);
      if (!errors.length) checker.accepted = own;
      for (const error of errors.slice(0, FAULTS_SHOWN)) {
        faults.push({ path: [...prefix, ...pathOf(error, own)], reason: reasonOf(error) });
      }
    }
    if (!faults.length) return;
    const details = faults.map(({ path, reason }) => `${formatPath(path) || 'the top level'} ${reason}`).join('; ');
    const error = new TemplateError('failed', `values don't meet the specifications of the schema: ${details}`);
    error.field = faults.find(({ path }) => path.length)?.path;
    throw error;
  }

  private checkerFor(text: string, file: string): Checker {
    let checker = this.checkers.get(file);
    if (!checker) {
      const schema = text.trim() === 'true' ? {} : parseSchema(text);
      if (!schema) throw new TemplateError('syntax', `${file} cannot be used: it is not a JSON object`);
      checker = { validate: compileValidator(schema, file) };
      this.checkers.set(file, checker);
    }
    return checker;
  }
}

export function parseSchema(
  text: string | undefined,
  reviver?: (key: string, value: Json) => unknown,
): JsonObject | undefined {
  try {
    const schema: Json = JSON.parse(text ?? '', reviver);
    return isObject(schema) ? schema : undefined;
  } catch {
    return undefined;
  }
}

/** The library does not escape the slashes in a key, so the values tell where each key ends. */
function pathOf({ code, data }: JsonError, values: Json | undefined): Path {
  const path: (string | number)[] = [];
  let holder = values;
  let pending: string[] = [];
  for (const piece of data.pointer.split('/').slice(1)) {
    pending.push(piece);
    const key = Array.isArray(holder) ? Number(piece) : pending.join('/');
    const value = getAt(holder, [key]);
    if (value === undefined) continue;
    path.push(key);
    holder = value;
    pending = [];
  }
  return code === 'required-property-error' ? [...path, String(data.key)] : path;
}

function reasonOf({ code, data }: JsonError): string {
  const name = String(code);
  if (name === 'required-property-error') return 'is required';
  if (/additional-propert|unevaluated-property|invalid-data/.test(name)) return 'is not a value that the chart takes';
  if (name === 'pattern-error') return 'does not have the form that the chart asks for';
  if (name === 'ref-error') return `is described by ${data.ref}, which the schema lacks`;
  const keyword = BROKEN_KEYWORD.exec(name)?.[1]?.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
  const wanted = keyword && getKey(data.schema as JsonObject, keyword);
  return wanted === undefined
    ? 'is none of the choices that the schema allows'
    : `must meet ${keyword}: ${JSON.stringify(wanted)}`;
}
