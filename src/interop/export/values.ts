/** The layers of a release as a deploying tool takes them: one text for git, one for credentials, and `--set` integers. */
import { unlessBadInput } from '../../data/input-error.ts';
import { type JsonObject, jsonEqual } from '../../data/json.ts';
import { isTextLayer, type Layer } from '../../data/layer.ts';
import { formatPath, type Path } from '../../data/path.ts';
import { PathSet } from '../../data/path-set.ts';
import { parseYaml } from '../../data/yaml/tree.ts';
import { VALUES_TITLE } from '../../data/yaml/values.ts';
import { profileOf } from '../../formats/helm/profile.ts';
import { readOverrides } from '../../formats/helm/values/overrides.ts';
import { isTable, type Setting, type Table, toObject } from '../../formats/helm/values/table.ts';
import type { RenderedRun } from '../../pipeline/run.ts';
import type { Scope } from '../../project/resolve.ts';
import { secretComments } from '../../project/secrets/comments.ts';
import { applySplices } from '../../project/secrets/erase.ts';
import { TemplateError } from '../../template/errors.ts';
import type { Credentials } from './credentials.ts';
import { noRemarks, readRemarks } from './remarks.ts';
import { writeValues } from './write-values.ts';

/** What Flux's `targetPath` takes. The other two tools need no escapes for these names either. */
const SETTABLE_NAME = /^([\w./-]|\\\.|\[\d{1,5}\]){1,250}$/;

export interface ReleaseValues {
  /** All that git may hold, with the comments of every layer. */
  text: string;
  /** The same as two texts, for a tool that lays the environment's over the shared one. */
  byScope(): Record<Scope, string>;
  /** The credentials. Absent where the project lacks one of them, and empty where it names none. */
  secretText: string | undefined;
  /** For the tool's own `--set`, where the chart prints something else for the floats that a file would give. */
  integers: { name: string; value: string }[];
}

/** Undefined where no tool could give the chart the same values. */
export function releaseValues(run: RenderedRun, credentials: Credentials): ReleaseValues | undefined {
  const { layers } = run.installation;
  const overrides = overridesOf(run, layers);
  const secrets = new PathSet(credentials.paths.map(upToList));
  const secretValues = filterTable(overrides, (path) => secrets.covers(path));
  const secretText = writeValues(secretValues, noRemarks(), new PathSet([]));
  const allIntegers = integersIn(overrides, []);

  const choices = [[], allIntegers.filter(({ path }) => !secrets.covers(path) && SETTABLE_NAME.test(formatPath(path)))];
  for (const chosen of choices) {
    const integers = chosen.map(({ path, value }) => ({ name: formatPath(path), value: String(value) }));
    // An integer within a list stays in the text too, to keep the place of its item.
    const setApart = chosen.map(({ path }) => path);
    const text = trackedText(run, layers, credentials, setApart);
    const exported: Layer[] = [
      ...asLayers(text, secretText),
      { name: '--set', flag: 'set', assignments: integers.map(({ name, value }) => `${name}=${value}`) },
    ];
    if (allIntegers.length && !printsTheSame(run, exported)) continue;
    return {
      text,
      byScope: () => splitByScope(run, text, (some) => trackedText(run, some, credentials, setApart)),
      secretText: credentials.missing.length ? undefined : secretText,
      integers,
    };
  }
  return undefined;
}

function trackedText(
  run: RenderedRun,
  layers: readonly Layer[],
  credentials: Credentials,
  setApart: readonly Path[],
): string {
  const secrets = [...credentials.inEffectIn(layers).map(({ path }) => path), ...credentials.missing].map(upToList);
  const leftOut = new PathSet([...secrets, ...setApart]);
  const texts = layers.filter(isTextLayer).map((layer) => {
    const text = layer.text.replace(VALUES_TITLE, '');
    return applySplices(text, secretComments(text, parseYaml(text), credentials.known));
  });
  const values = filterTable(overridesOf(run, layers), (path) => !leftOut.covers(path));
  return writeValues(values, readRemarks(texts), credentials.ofAnyLayer);
}

/** Merging is not associative: an environment may null a map and set it anew, or set one item of a shared list. */
function splitByScope(run: RenderedRun, whole: string, write: (layers: Layer[]) => string): Record<Scope, string> {
  const [shared, environment] = (['shared', 'environment'] as const).map((scope) =>
    unlessBadInput(() => write(run.installation.layers.filter((layer) => layer.scope === scope))),
  );
  const read = (...texts: string[]): JsonObject => toObject(overridesOf(run, asLayers(...texts)));
  return shared !== undefined && environment !== undefined && jsonEqual(read(shared, environment), read(whole))
    ? { shared, environment }
    : { shared: '', environment: whole };
}

function overridesOf({ installation }: RenderedRun, layers: readonly Layer[]): Table {
  return readOverrides(layers, profileOf(installation.settings.helm));
}

function asLayers(...texts: string[]): Layer[] {
  return texts.map((text) => ({ name: 'values.yaml', text }));
}

function printsTheSame({ loaded, input, rendering }: RenderedRun, layers: readonly Layer[]): boolean {
  try {
    const { parts } = loaded.addon.render({ ...input, layers, hasty: false });
    return (
      parts.length === rendering.parts.length && parts.every(({ text }, index) => text === rendering.parts[index]?.text)
    );
  } catch (error) {
    if (error instanceof TemplateError) return false;
    throw error;
  }
}

/** Cuts a path off at its first list. Layers replace lists whole, so a list with a credential is secret as a whole. */
function upToList(path: Path): Path {
  const index = path.findIndex((step) => typeof step === 'number');
  return index === -1 ? path : path.slice(0, index);
}

/** The values that `keeps` chooses, a list being one value. A map that loses all of its members goes too. */
function filterTable(table: Table, keeps: (path: Path) => boolean, parent: Path = []): Table {
  const kept: Table = new Map();
  for (const [key, value] of table) {
    const path = [...parent, key];
    const inner = isTable(value) && value.size ? filterTable(value, keeps, path) : undefined;
    if (inner ? inner.size : keeps(path)) kept.set(key, inner ?? value);
  }
  return kept;
}

function integersIn(value: Setting, path: Path): { path: Path; value: bigint }[] {
  if (typeof value === 'bigint') return [{ path, value }];
  const members = isTable(value) ? [...value] : Array.isArray(value) ? [...value.entries()] : [];
  return members.flatMap(([step, member]) => integersIn(member, [...path, step]));
}
