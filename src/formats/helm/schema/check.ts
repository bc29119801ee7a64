import { InputError, LimitError } from '../../../data/input-error.ts';
import { isObject, type Json, type JsonObject, jsonEqual } from '../../../data/json.ts';
import { formatPath, getAt } from '../../../data/path.ts';
import { isStackOverflow, TemplateError } from '../../../template/errors.ts';
import type { PlacedChart } from '../chart/dependencies.ts';
import type { Profile } from '../profile.ts';
import type { Fault } from './faults.ts';
import { Validator } from './validator.ts';

const FAULTS_SHOWN = 10;

interface Checker {
  validator: Validator;
  /** The last values that passed. */
  accepted?: Json;
}

/** Holds each chart's values to its `values.schema.json`. */
export class SchemaCheck {
  private readonly checkers = new Map<string, Checker>();

  constructor(private readonly profile: Profile) {}

  /** Throws a `TemplateError` that points to the first value at fault. */
  enforce(charts: readonly PlacedChart[], values: JsonObject): void {
    const faults = charts.flatMap(({ chart: { schemaText }, folder, prefix }) => {
      if (schemaText === undefined) return [];
      const own = getAt(values, prefix) ?? {};
      const found = blamingSchema(`${folder}/values.schema.json`, () => this.faultsIn(own, schemaText, folder));
      return found.map(({ path, reason }) => ({ path: [...prefix, ...path], reason }));
    });
    if (!faults.length) return;
    const details = faults.map(({ path, reason }) => `${formatPath(path) || 'the top level'} ${reason}`).join('; ');
    const error = new TemplateError('failed', `values don't meet the specifications of the schema: ${details}`);
    error.field = faults.find(({ path }) => path.length)?.path;
    throw error;
  }

  private faultsIn(values: Json, schemaText: string, folder: string): Fault[] {
    const checker = this.checkers.get(folder) ?? { validator: validatorFor(schemaText, this.profile) };
    this.checkers.set(folder, checker);
    if (jsonEqual(checker.accepted, values)) return [];
    const faults = checker.validator.faults(values, FAULTS_SHOWN);
    if (!faults.length) checker.accepted = values;
    return faults;
  }
}

/** Throws for a schema that cannot be used. */
export function validatorFor(schemaText: string, profile: Profile): Validator {
  // Generators give each subschema its own pointer as `$id`. Helm ignores those, so copies of them do no harm.
  const dropPointerIds = (key: string, value: Json): Json | undefined =>
    key === '$id' && typeof value === 'string' && value.startsWith('#/') ? undefined : value;
  const schema = /^\s*(true|false)\s*$/.test(schemaText)
    ? schemaText.includes('true')
    : parseSchema(schemaText, schemaText.includes('"$id"') ? dropPointerIds : undefined);
  if (schema === undefined) throw new InputError('it is not a JSON object');
  return new Validator(schema, profile);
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

/** The libraries throw plain errors for a bad pattern or address, so every error counts as the schema's fault. */
function blamingSchema<T>(file: string, run: () => T): T {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error instanceof LimitError) throw new TemplateError('limit', `${file} ${error.message}`);
    const reason = isStackOverflow(error)
      ? 'it refers to itself without end, or nests past the limit of the call stack'
      : error.message;
    throw new TemplateError('syntax', `${file} cannot be used: ${reason}`).advise("Correct the chart's schema.");
  }
}
