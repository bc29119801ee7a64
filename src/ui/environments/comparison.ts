import type { Finding } from '../../data/finding.ts';
import { type Json, jsonEqual } from '../../data/json.ts';
import { formatPath, getAt, overlaps, type Path, parsePath } from '../../data/path.ts';
import { differences } from '../../project/merge.ts';
import type { Project } from '../../project/project.ts';
import { type Environment, environmentNames, type Installation, isEnabled } from '../../project/resolve.ts';
import { locateField } from '../form/field-tree.ts';
import { baseOf, overridesOf } from '../state/layers.ts';
import { descriptionOf, environmentOf, installationOf } from '../state/selectors.ts';
import type { State } from '../state/store.ts';
import type { Reviews } from './use-reviews.ts';

/** One addon in one environment. `findings` is undefined until the present project has been checked there. */
export interface Cell {
  environment: string;
  enabled: boolean;
  version: string;
  findings: Finding[] | undefined;
}

/** A setting or value that is not the same in all environments. `isOwn` where the environment itself sets it. */
export interface DifferingRow {
  name: string;
  cells: { environment: string; text: string; isOwn: boolean }[];
}

export interface AddonRow {
  key: string;
  cells: Cell[];
  differing: DifferingRow[];
}

const MASK = '••••••';

/** The table of addons by environments. */
export function compareEnvironments(state: State, project: Project, reviews: Reviews): AddonRow[] {
  const names = environmentNames(project);
  return Object.keys(project.spec.addons).map((key) => {
    const installations = names.flatMap((name) => installationOf(project, key, name) ?? []);
    const cells = installations.map((installation): Cell => {
      const { environment = '' } = installation;
      return {
        environment,
        enabled: isEnabled(project, key, environment),
        version: installation.version || (descriptionOf(state, installation)?.version ?? ''),
        findings: findingsIn(state, environmentOf(project, environment), key, reviews),
      };
    });
    const shared = installationOf(project, key, undefined) as Installation;
    return {
      key,
      cells,
      differing: [...settingRows(state, shared, installations), ...valueRows(state, shared, installations)],
    };
  });
}

/** An addon's findings, or undefined until its review is done. Errors show at once, since a review adds none. */
function findingsIn(state: State, environment: Environment, key: string, reviews: Reviews): Finding[] | undefined {
  const checked = state.checked.get(environment.name ?? '');
  const own = checked?.environment === environment ? checked.results.get(key)?.findings : undefined;
  if (!own || own.some(({ severity }) => severity === 'error')) return own;
  const review = reviews.get(environment);
  return review && [...own, ...(review[environment.installations.findIndex((one) => one.key === key)] ?? [])];
}

function settingRows(state: State, shared: Installation, installations: Installation[]): DifferingRow[] {
  const fallback = descriptionOf(state, shared)?.defaultNamespace ?? 'not set';
  return (['namespace', 'release'] as const).flatMap((name) => {
    const cells = installations.map(({ environment = '', settings }) => ({
      environment,
      text: settings[name] ?? fallback,
      isOwn: settings[name] !== shared.settings[name],
    }));
    return cells.some(({ isOwn }) => isOwn) ? [{ name: `--${name}`, cells }] : [];
  });
}

function valueRows(state: State, shared: Installation, installations: Installation[]): DifferingRow[] {
  const description = [shared, ...installations].map((one) => descriptionOf(state, one)).find(Boolean);
  if (!description) return [];
  const columns = installations.map((installation) => {
    const own = installation.layers.filter(({ scope }) => scope === 'environment');
    return {
      environment: installation.environment ?? '',
      values: baseOf(state, descriptionOf(state, installation) ?? description, installation.layers).defaults,
      set: own
        .flatMap((layer) => differences({}, overridesOf(state, description, layer) ?? {}))
        .map(({ path }) => path),
    };
  });
  // An environment that is off, or not yet searched for secrets, shows no values.
  const found = columns.map(({ environment }) => state.checked.get(environment)?.results.get(shared.key)?.secrets);
  const secrets = found.flatMap((names = []) => names.map((name) => parsePath(name) ?? []));
  const isSecret = (path: Path): boolean =>
    locateField(description.form, path)?.field.secret === true || secrets.some((secret) => overlaps(secret, path));
  const paths = new Map(columns.flatMap(({ set }) => set).map((path) => [formatPath(path), path]));
  return [...paths].flatMap(([name, path]) => {
    const values = columns.map((column) => getAt(column.values, path));
    if (values.length > 1 && values.every((value) => jsonEqual(value, values[0]))) return [];
    const cells = columns.map(({ environment, set }, index) => ({
      environment,
      text: found[index] ? show(values[index], isSecret(path)) : '',
      isOwn: set.some((other) => overlaps(other, path)),
    }));
    return [{ name, cells }];
  });
}

function show(value: Json | undefined, isSecret: boolean): string {
  if (value === undefined) return 'not set';
  if (isSecret && value !== '') return MASK;
  return typeof value === 'string' && value !== '' ? value : JSON.stringify(value);
}
