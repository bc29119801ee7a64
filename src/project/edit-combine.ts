import { InputError } from '../data/input-error.ts';
import type { Json } from '../data/json.ts';
import { sourceId } from '../sources/source.ts';
import { freePath } from './add-addon.ts';
import { specAt, withoutAddon, withPaths, withSpec } from './edit.ts';
import { withoutPointers } from './in-place/detach.ts';
import { freeKey, MAX_ADDONS, MAX_ENVIRONMENTS } from './names.ts';
import type { AddonSpec, Project, ProjectSpec } from './project.ts';
import { environmentNames, resolveAddon } from './resolve.ts';

/** What to keep where two projects set up the same addon differently. */
export type Choice = 'mine' | 'theirs' | 'both';

/** Whether an incoming addon is new, equals one of the user's own, or clashes with one. `ownKey` is that one's key. */
export type Arrival = { key: string } & ({ kind: 'new' } | { kind: 'same' | 'clash'; ownKey: string });

export function arrivalsOf(own: Project, other: Project): Arrival[] {
  const ownKeys = Object.keys(own.spec.addons);
  const contents = ownKeys.map((key) => contentOf(own, key));
  const taken = new Set<string>();
  return Object.keys(other.spec.addons).map((key): Arrival => {
    const content = contentOf(other, key);
    const twins = ownKeys.filter((ownKey, index) => contents[index] === content && !taken.has(ownKey));
    const same = twins.includes(key) ? key : twins.find((ownKey) => !Object.hasOwn(other.spec.addons, ownKey));
    if (same !== undefined) taken.add(same);
    if (same !== undefined) return { key, kind: 'same', ownKey: same };
    return ownKeys.includes(key) ? { key, kind: 'clash', ownKey: key } : { key, kind: 'new' };
  });
}

/**
 * Takes in the addons of another project, and the environments that `own` lacks. `keys` says where each addon is now.
 * A clash without a choice keeps both. Throws an `InputError`.
 */
export function withAddonsOf(
  own: Project,
  given: Project,
  choices: ReadonlyMap<string, Choice>,
): { project: Project; keys: Map<string, string> } {
  const other = withoutPointers(given);
  let project = own;
  const keys = new Map<string, string>();
  for (const arrival of arrivalsOf(own, other)) {
    const choice = arrival.kind === 'same' ? 'mine' : (choices.get(arrival.key) ?? 'both');
    if (arrival.kind !== 'new' && choice === 'mine') {
      keys.set(arrival.key, arrival.ownKey);
      continue;
    }
    const isReplaced = arrival.kind === 'clash' && choice === 'theirs';
    const order = Object.keys(project.spec.addons);
    const reserved = arrival.kind === 'new' ? [] : Object.keys(other.spec.addons);
    const key = isReplaced ? arrival.ownKey : freeKey(arrival.key, [...order, ...reserved]);
    project = withCopy(isReplaced ? withoutAddon(project, key) : project, other, arrival.key, key, order);
    keys.set(arrival.key, key);
  }
  if (Object.keys(project.spec.addons).length > MAX_ADDONS || environmentNames(project).length > MAX_ENVIRONMENTS) {
    throw new InputError(`a project holds no more than ${MAX_ADDONS} addons and ${MAX_ENVIRONMENTS} environments`);
  }
  return { project, keys };
}

/** Copies one addon with its files. `order` are the keys as they stood, so that a replaced addon keeps its place. */
function withCopy(own: Project, other: Project, otherKey: string, key: string, order: string[]): Project {
  const [files, sources] = [new Map(own.files), new Map(own.sources)];
  const part = withPaths(
    partOf(other, otherKey, key),
    (path) => {
      const [, name = 'values', extension = ''] = /([^/]+?)(\.[^./]*)?$/.exec(path) ?? [];
      const free = files.has(path) ? freePath({ ...own, files }, `values/${key}/${name}`, extension) : path;
      files.set(free, other.files.get(path) ?? '');
      return free;
    },
    (path) => {
      const source = other.sources.get(path);
      const known = source && [...sources].find(([, kept]) => sourceId(kept) === sourceId(source))?.[0];
      const free = known ?? freePath({ ...own, sources }, `./sources/${key}`, '');
      if (source) sources.set(free, source);
      return free;
    },
  );
  const addons = { ...own.spec.addons, ...part.addons };
  const environments = { ...own.spec.environments };
  for (const [name, theirs] of Object.entries(other.spec.environments ?? {})) {
    const { addons: _, ...settings } = theirs;
    const mine = Object.hasOwn(environments, name) ? environments[name] : settings;
    const added = part.environments?.[name]?.addons;
    environments[name] = added ? { ...mine, addons: { ...environments[name]?.addons, ...added } } : { ...mine };
  }
  return withSpec(
    { ...own, files, sources },
    {
      addons: Object.fromEntries([...order, key].map((name) => [name, addons[name] as AddonSpec])),
      environments: Object.keys(environments).length ? environments : undefined,
    },
  );
}

/** A project file with nothing but one addon, under another key. */
function partOf(project: Project, key: string, newKey: string): ProjectSpec {
  const environments = environmentNames(project).flatMap((environment) => {
    const spec = specAt(project, { key, environment });
    return Object.keys(spec).length ? [[environment, { addons: { [newKey]: spec } }]] : [];
  });
  const addons = { [newKey]: specAt(project, { key }) as AddonSpec };
  return { format: project.spec.format, kubeVersion: '', addons, environments: Object.fromEntries(environments) };
}

/** Equal for addons that are set up alike, whatever their keys and the names of their files. */
function contentOf(project: Project, key: string): string {
  const { source } = resolveAddon(project, key);
  const part = withPaths(
    partOf(project, key, 'addon'),
    (path) => project.files.get(path) ?? '',
    (path) => sourceId(project.sources.get(path) ?? source),
  );
  return JSON.stringify(part, (name, value: Json) => {
    if (name === 'leftOut') return undefined;
    return value && typeof value === 'object'
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)))
      : value;
  });
}
