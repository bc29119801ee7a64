import * as v from 'valibot';
import { InputError } from '../../data/input-error.ts';
import { getKey, isObject, type Json } from '../../data/json.ts';
import { SET_FLAGS } from '../../data/layer.ts';
import { formatPath, getAt, type Path } from '../../data/path.ts';
import { closestName } from '../../kube/api/closest.ts';
import { PROJECT_FORMAT, type ProjectSpec } from '../project.ts';
import { SPEC_SCHEMA } from './schema.ts';

/** What is wrong with a spec. `path` leads to the key or the item at fault. */
export class SpecError extends InputError {
  readonly path: Path;
  /** Whether text belongs there, and the value has another type. */
  readonly wantsText: boolean;

  constructor(path: Path, message: string, wantsText: boolean = false) {
    super(message);
    this.path = path;
    this.wantsText = wantsText;
  }
}

export function newerFormat(format: number): InputError {
  return new InputError(
    `this project was saved by a newer Addonsmith (format ${format}; this one reads format ${PROJECT_FORMAT}). Update Addonsmith to open it`,
  );
}

/** Throws a `SpecError` for the first fault. An unknown key comes first, since it often explains a missing one. */
export function validateSpec(data: Json): ProjectSpec {
  const { issues = [] } = v.safeParse(SPEC_SCHEMA, data);
  const faults = [...issues.flatMap((issue) => faultsOf(issue, [])), ...overlookedFaults(SPEC_SCHEMA, data, [])];
  const fault = faults.find(({ issue }) => issue.expected === 'never') ?? faults[0];
  if (fault) throw new SpecError(fault.path, describe(fault, data), fault.issue.type === 'string');
  // The data is used as it is, because valibot's copy has the keys in another order.
  const spec = data as unknown as ProjectSpec;
  if (!spec.environments) return spec;
  const environments = Object.entries(spec.environments).map(([name, environment]) => {
    checkAddonsExist(spec, name);
    return [name, environment ?? {}];
  });
  return { ...spec, environments: Object.fromEntries(environments) };
}

interface Fault {
  issue: v.BaseIssue<unknown>;
  path: Path;
}

/** Flattens a valibot issue. For a union, it prefers the branches whose type matched and that failed further in. */
function faultsOf(issue: v.BaseIssue<unknown>, base: Path): Fault[] {
  const path = [...base, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  const deeper = (issue.issues ?? []).filter((inner) => inner.path);
  return deeper.length ? deeper.flatMap((inner) => faultsOf(inner, path)) : [{ issue, path }];
}

/** An example line for each required key, to show when the key is missing. */
const SAMPLES = new Map([
  ['format', `format: ${PROJECT_FORMAT}`],
  ['kubeVersion', 'kubeVersion: "1.34"'],
  ['addons', 'addons: {}'],
  ['source', 'source: ./chart'],
]);

/** Advice for an unknown key that is spelled right, but is written one level too high or in the wrong file. */
function misplacedAdvice(path: Path, data: Json): string | undefined {
  const key = String(path.at(-1));
  if (path.length === 3 && path[0] === 'environments' && getAt(data, ['addons', key]) !== undefined) {
    return 'Put it under "addons" there';
  }
  const isInLayer = path.at(-3) === 'values' && typeof path.at(-2) === 'number';
  if (!isInLayer || closestName(key, SET_FLAGS)) return undefined;
  return `Values go into a file that this list names, or into arguments such as {set: [${key}=…]}`;
}

function describe({ issue, path }: Fault, data: Json): string {
  const name = formatPath(path) || 'the project file';
  if (issue.expected !== 'never') {
    if (getAt(data, path) !== undefined) return `${name} ${issue.message}`;
    const sample = SAMPLES.get(String(path.at(-1)));
    return `${name} is missing${sample ? `. Add a line such as ${sample}` : ''}`;
  }
  const parent = path.slice(0, -1);
  const key = String(path.at(-1));
  const known = keysAt(SPEC_SCHEMA, parent);
  const nearest = closestName(key, known);
  const advice =
    misplacedAdvice(path, data) ?? (nearest ? `Did you mean "${nearest}"?` : `The keys are ${known.join(', ')}`);
  return `unknown key "${key}"${parent.length ? ` in ${formatPath(parent)}` : ''}. ${advice}`;
}

/** The parts of a valibot schema that hold other schemas. */
interface SchemaNode {
  type: string;
  entries?: Record<string, SchemaNode>;
  wrapped?: SchemaNode;
  options?: readonly SchemaNode[];
  item?: SchemaNode;
  value?: SchemaNode;
}

/**
 * Valibot takes a list for a map whose keys are numbers, and passes over the keys of a record that every object has,
 * such as `constructor`. This throws for the first, and returns the faults under the second.
 */
function overlookedFaults(schema: SchemaNode | undefined, data: Json, path: Path): Fault[] {
  if (schema?.wrapped) return overlookedFaults(schema.wrapped, data, path);
  if (!schema?.entries && !schema?.value) return [];
  if (Array.isArray(data)) {
    throw new SpecError(path, `${formatPath(path) || 'the project file'} must be a map of keys, and not a list`);
  }
  return Object.entries(isObject(data) ? data : {}).flatMap(([key, value]) => {
    const inner = schema.entries?.[key] ?? schema.value;
    if (key === '__proto__') throw new SpecError([...path, key], 'no key can be named __proto__');
    const issues =
      (schema.value &&
        ['constructor', 'prototype'].includes(key) &&
        v.safeParse(schema.value as v.GenericSchema, value).issues) ||
      [];
    return [
      ...issues.flatMap((issue) => faultsOf(issue, [...path, key])),
      ...overlookedFaults(inner, value, [...path, key]),
    ];
  });
}

function keysAt(schema: SchemaNode | undefined, path: Path): string[] {
  if (!schema) return [];
  if (schema.wrapped) return keysAt(schema.wrapped, path);
  if (schema.options) return schema.options.flatMap((option) => keysAt(option, path));
  const [step, ...rest] = path;
  if (step === undefined) return Object.keys(schema.entries ?? {});
  return keysAt(schema.entries?.[step] ?? schema.item ?? schema.value, rest);
}

function checkAddonsExist(spec: ProjectSpec, environment: string): void {
  const keys = Object.keys(spec.addons);
  const unknown = Object.keys(spec.environments?.[environment]?.addons ?? {}).find((key) => !keys.includes(key));
  if (unknown === undefined) return;
  const nearest = closestName(unknown, keys);
  const advice = nearest ? `Did you mean "${nearest}"?` : 'Add it there, with "enabled: false" if others lack it';
  throw new SpecError(
    ['environments', environment, 'addons', unknown],
    `the environment ${environment} names "${unknown}", which is not under the project's addons. ${advice}`,
  );
}

/** The format that saved data states. Throws an `InputError` for one that is newer than this program. */
export function formatOf(data: Json | undefined): Json | undefined {
  const format = isObject(data) ? getKey(data, 'format') : undefined;
  if (typeof format === 'number' && format > PROJECT_FORMAT) throw newerFormat(format);
  return format;
}
