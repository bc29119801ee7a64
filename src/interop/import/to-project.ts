import { type Json, jsonEqual } from '../../data/json.ts';
import { freeKey, MAX_ADDONS, MAX_ENVIRONMENTS, slug } from '../../project/names.ts';
import { type AddonSpec, newProject, type Project } from '../../project/project.ts';
import type { SourceFiles } from '../../sources/source.ts';
import type { Reader } from './reader.ts';
import type { Release } from './release.ts';
import { within } from './repository.ts';
import { Drafter, type ImportedAddonSpec } from './to-addon.ts';

/** Keys of which an environment's value takes the place of the shared one. */
const REPLACED = ['version', 'release', 'namespace', 'substitute', 'apiVersions'] as const;
/** Keys of which an environment's list comes after the shared one. */
const APPENDED = ['values', 'patches', 'images', 'secrets', 'leftOut'] as const;

/** Makes one project of the releases of all environments. What is the same in all of them becomes shared settings. */
export function toProject(
  reader: Reader,
  found: ReadonlyMap<string, Release[]>,
  { kubeVersion, home }: { kubeVersion: string; home: string | undefined },
): { project: Project; sources: SourceFiles[] } {
  const names = [...found.keys()].slice(0, MAX_ENVIRONMENTS);
  for (const [name, [first]] of [...found].slice(MAX_ENVIRONMENTS)) {
    const message = `The environment ${name} is past the limit of ${MAX_ENVIRONMENTS} for one project.`;
    if (first) reader.note('skipped', first.where, message);
  }
  const drafter = new Drafter(reader, home);
  const { files } = drafter;
  const isTaken = (path: string): boolean =>
    files.has(path) || (home !== undefined && reader.repository.read(within(home, path)) !== undefined);
  const withCopies = (addon: Partial<ImportedAddonSpec>, stem: string): Partial<AddonSpec> => {
    const values = addon.values?.map((layer) => {
      if (typeof layer === 'string' || !('copy' in layer)) return layer;
      let path = `${stem}.yaml`;
      for (let count = 2; isTaken(path); count++) path = `${stem}-${count}.yaml`;
      files.set(path, layer.copy);
      return path;
    });
    // This drops what is undefined or an empty list.
    const kept = Object.entries({ ...addon, values }).filter(([, value]) => [value ?? []].flat().length);
    return Object.fromEntries(kept);
  };

  const addons: Record<string, AddonSpec> = {};
  const environments = new Map(names.map((name) => [name, {} as Record<string, Partial<AddonSpec>>]));
  for (const [index, [key, releases]] of [...byKey(names, found)].entries()) {
    if (index >= MAX_ADDONS) {
      for (const { where, title } of releases.values()) {
        reader.note(
          'skipped',
          where,
          `${title}: a project holds no more than ${MAX_ADDONS} addons. Import a subfolder.`,
        );
      }
      continue;
    }
    const drafts = new Map([...releases].map(([name, release]) => [name, drafter.draft(release, key)]));
    const onCount = [...drafts.values()].filter(({ enabled }) => enabled !== false).length;
    const shared = sharedPart([...drafts.values()], onCount * 2 >= names.length);
    addons[key] = withCopies(shared, `values/${key}/values`) as AddonSpec;
    for (const [name, own] of environments) {
      const differing = withCopies(ownPart(drafts.get(name), shared), `values/${key}/${name}`);
      if (Object.keys(differing).length) own[key] = differing;
    }
  }
  const empty = newProject(kubeVersion);
  const differing = [...environments].map(([name, own]) => [name, Object.keys(own).length ? { addons: own } : {}]);
  const spec = { ...empty.spec, addons, ...(names.length > 1 && { environments: Object.fromEntries(differing) }) };
  const sources = new Map([...drafter.sources].map(([path, { source }]) => [path, source]));
  return { project: { ...empty, spec, files, sources }, sources: [...drafter.sources.values()] };
}

/** The releases by addon key and environment. If a name repeats in one cluster, the key also gets the namespace. */
function byKey(names: readonly string[], found: ReadonlyMap<string, Release[]>): Map<string, Map<string, Release>> {
  const plainName = ({ name }: Release, environment: string): string =>
    (names.length > 1 ? slug(name, 253).replace(new RegExp(`^${environment}-|-${environment}$`), '') : name) || name;
  const repeated = new Set<string>();
  for (const environment of names) {
    const seen = new Set<string>();
    for (const name of (found.get(environment) ?? []).map((release) => plainName(release, environment))) {
      (seen.has(name) ? repeated : seen).add(name);
    }
  }
  const addons = new Map<string, Map<string, Release>>();
  for (const environment of names) {
    for (const release of found.get(environment) ?? []) {
      const name = plainName(release, environment);
      const base = freeKey(
        repeated.has(name) && release.namespace !== name ? `${release.namespace}-${name}` : name,
        [],
      );
      let key = base;
      for (let count = 2; addons.get(key)?.has(environment); count++) key = `${base}-${count}`;
      addons.set(key, (addons.get(key) ?? new Map<string, Release>()).set(environment, release));
    }
  }
  return addons;
}

function sharedPart(drafts: readonly ImportedAddonSpec[], isMostlyOn: boolean): Partial<ImportedAddonSpec> {
  const [first] = drafts as [ImportedAddonSpec];
  const isCommon = (read: (draft: ImportedAddonSpec) => unknown): boolean =>
    drafts.every((draft) => jsonEqual(read(draft) as Json, read(first) as Json));
  const replaced = REPLACED.filter((key) => isCommon((draft) => draft[key])).map((key) => [key, first[key]]);
  const appended = APPENDED.map((key) => {
    const end = first[key]?.findIndex((_, index) => !isCommon((draft) => draft[key]?.[index]));
    return [key, end === -1 ? first[key] : first[key]?.slice(0, end)];
  });
  return {
    ...{ source: first.source, chart: first.chart, enabled: isMostlyOn ? undefined : false },
    ...Object.fromEntries([...replaced, ...appended]),
  };
}

function ownPart(draft: ImportedAddonSpec | undefined, shared: Partial<ImportedAddonSpec>): Partial<ImportedAddonSpec> {
  const isOn = draft !== undefined && draft.enabled !== false;
  const enabled = isOn === (shared.enabled ?? true) ? undefined : isOn;
  if (!draft) return { enabled };
  return {
    source: draft.source === shared.source ? undefined : draft.source,
    chart: draft.chart === shared.chart ? undefined : (draft.chart ?? ''),
    enabled,
    ...Object.fromEntries([
      ...REPLACED.filter((key) => shared[key] === undefined).map((key) => [key, draft[key]]),
      ...APPENDED.map((key) => [key, draft[key]?.slice(shared[key]?.length ?? 0)]),
    ]),
  };
}
