import { InputError } from '../data/input-error.ts';
import { formatPath } from '../data/path.ts';
import { readValues } from '../data/yaml/values.ts';
import type { Addon, ValuesInput } from '../formats/addon.ts';
import { NEWEST_KUBE_VERSION, parseKubeVersion } from '../kube/versions.ts';
import { parseTarget } from '../pipeline/failure.ts';
import { freeKey } from '../project/names.ts';
import type { AddonEntry, AddonSource, Workspace } from '../project/project.ts';
import type { Context } from './context.ts';
import { resolveSource } from './source.ts';
import { readValuesFiles } from './values.ts';

export interface Options {
  values?: string[];
  set?: string[];
  namespace?: string;
  release?: string;
  kubeVersion?: string;
  upgrade?: boolean;
}

/** SOURCE with the options applied. */
export interface Job {
  workspace: Workspace;
  /** In the workspace's order. `values` are as the user gave them, where `entry.values` has them combined. */
  addons: { entry: AddonEntry; addon: Addon; values: ValuesInput }[];
}

export async function prepareJob(argument: string, options: Options, context: Context): Promise<Job> {
  const chosen = options.kubeVersion === undefined ? undefined : withoutV(options.kubeVersion);
  if (chosen !== undefined) parseTarget(chosen);
  if ([argument, ...(options.values ?? [])].filter((path) => path === '-').length > 1) {
    throw new InputError('standard input can be read only once');
  }
  const found = await resolveSource(argument, context);
  const saved = 'workspace' in found ? found.workspace : undefined;
  const entries = 'workspace' in found ? found.workspace.addons : [newEntry(found, context)];
  if ('notices' in found) found.notices.forEach(context.tell);
  if (entries.length !== 1 && (options.values || options.set || options.namespace || options.release)) {
    throw new InputError(`-f, --set, -n and --release apply to one addon, and this workspace has ${entries.length}`);
  }

  const addons = await Promise.all(
    entries.map((entry) => applyOptions(entry, { ...options, kubeVersion: chosen }, context)),
  );
  const kubeVersion = chosen ?? targetOf(addons, saved) ?? NEWEST_KUBE_VERSION;
  return { workspace: { kubeVersion, addons: addons.map(({ entry }) => entry) }, addons };
}

/** Unlike the app's, it starts from no preset. */
function newEntry(source: AddonSource, { library }: Context): AddonEntry {
  const { name, version } = library.load(source).addon;
  const key = freeKey(source.kind === 'builtin' ? source.id : name, []);
  return { key, source, version, values: '', settings: {}, missingSecrets: [] };
}

async function applyOptions(entry: AddonEntry, options: Options, context: Context): Promise<Job['addons'][number]> {
  const { addon } = context.library.load(entry.source);
  if (options.namespace && addon.format === 'kops') {
    context.tell('kOps fixes the namespaces of an addon, so -n applies only to objects that name none');
  }
  const given = await Promise.all((options.values ?? []).map((path) => readValuesFiles(path, addon, context)));
  const own = entry.values ? [{ name: `the values of ${entry.key}`, text: entry.values }] : [];
  const values = { files: [...own, ...given.flat()], set: [...(options.set ?? [])] };
  let text = given.length || values.set.length ? addon.combineValues(values) : entry.values;

  namingFile(values.files.at(-1)?.name, () => readValues(text, addon.dialect));
  if (options.kubeVersion && addon.kubeVersionField && addon.kubeVersionOf(values) !== undefined) {
    values.set.push(`${formatPath(addon.kubeVersionField)}=${parseTarget(options.kubeVersion).full}`);
    text = addon.combineValues(values);
  }
  const {
    namespace = entry.settings.namespace,
    release = entry.settings.release,
    upgrade = entry.settings.upgrade,
  } = options;
  return {
    entry: { ...entry, values: text, settings: { ...entry.settings, namespace, release, upgrade } },
    addon,
    values,
  };
}

function namingFile<T>(file: string | undefined, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) error.place.file ??= file;
    throw error;
  }
}

/** A saved workspace keeps its target, unless the options give values that name another. */
function targetOf([first]: Job['addons'], saved: Workspace | undefined): string | undefined {
  if (!first) return saved?.kubeVersion;
  const { addon, entry, values } = first;
  const ownValues = saved?.addons[0]?.values;
  if (ownValues === entry.values) return saved?.kubeVersion;
  const named = addon.kubeVersionOf(values);
  const own = ownValues && addon.kubeVersionOf({ files: [{ name: entry.key, text: ownValues }], set: [] });
  const version =
    saved && (named === undefined || named === own) ? saved.kubeVersion : (named ?? addon.defaultKubeVersion);
  return version !== undefined && parseKubeVersion(version) ? withoutV(version) : undefined;
}

function withoutV(version: string): string {
  return version.trim().replace(/^v(?=\d)/, '');
}
