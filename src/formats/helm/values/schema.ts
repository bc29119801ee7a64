import { compileSchema, type JsonError, type SchemaNode } from 'json-schema-library';
import { isObject, type Json, type JsonObject, jsonEqual } from '../../../data/json.ts';
import { formatPath, getAt, type Path } from '../../../data/path.ts';
import { TemplateError } from '../../../template/errors.ts';
import type { PlacedChart } from '../chart/dependencies.ts';

const FAULTS_SHOWN = 10;

interface Checker {
  node: SchemaNode;
  /** The last values that passed. */
  accepted?: Json;
}

/** Holds each chart's values to its `values.schema.json`. */
export class SchemaCheck {
  private readonly checkers = new Map<string, Checker>();

  /** Throws a `TemplateError` that points to the first value at fault. */
  enforce(charts: readonly PlacedChart[], values: JsonObject): void {
    const faults: { path: Path; message: string }[] = [];
    for (const { chart, folder, prefix } of charts) {
      if (chart.schemaText === undefined) continue;
      const checker = this.checkers.get(folder) ?? { node: compile(chart.schemaText, `${folder}/values.schema.json`) };
      this.checkers.set(folder, checker);
      const own = getAt(values, prefix);
      if (jsonEqual(checker.accepted, own)) continue;
      const { errors } = checker.node.validate(own);
      if (!errors.length) checker.accepted = own;
      for (const error of errors) faults.push({ path: [...prefix, ...pathOf(error, own)], message: error.message });
    }
    if (!faults.length) return;
    const lines = faults.slice(0, FAULTS_SHOWN).map(({ path, message }) => `- ${formatPath(path)}: ${message}`);
    const error = new TemplateError(
      'failed',
      ["values don't meet the specifications of the schema:", ...lines].join('\n'),
    );
    error.field = faults[0]?.path;
    throw error;
  }
}

export function parseSchema(text: string | undefined): JsonObject | undefined {
  try {
    const schema: Json = JSON.parse(text ?? '');
    return isObject(schema) ? schema : undefined;
  } catch {
    return undefined;
  }
}

function compile(text: string, file: string): SchemaNode {
  const schema = parseSchema(text);
  if (!schema) throw new TemplateError('syntax', `${file} is not a JSON object`);
  return compileSchema(schema);
}

function pathOf({ data }: JsonError, _values: Json | undefined): Path {
  return data.pointer.split('/').slice(1);
}
