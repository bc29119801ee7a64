import { InputError } from '../data/input-error.ts';
import { formatPath } from '../data/path.ts';
import { profileOf } from '../formats/helm/profile.ts';
import { parseKubeVersion } from '../kube/versions.ts';
import { parseTarget } from '../pipeline/target.ts';
import { freePath } from '../project/add-addon.ts';
import { withHelmVersion } from '../project/edit.ts';
import type { AddonSpec, LayerSpec, Project } from '../project/project.ts';
import { type Environment, type Installation, resolve, resolveAddon } from '../project/resolve.ts';
import type { Context } from './context.ts';
import type { SourceOptions } from './options.ts';
import { setLayersOf, splitJsonObjects } from './set-options.ts';
import type { UserPaths } from './user-paths.ts';
import { type GivenFile, readValuesFiles } from './values.ts';

/** Throws an `InputError` for options that are wrong for any SOURCE, so that nothing is read or fetched first. */
export function checkOptions(argument: string, { kubeVersion, values = [], setFile = [] }: SourceOptions): void {
  if (kubeVersion !== undefined) parseTarget(withoutV(kubeVersion));
  if (
    [argument, ...values, ...setFile.flatMap((files) => files.split(/[=,{}]/))].filter((path) => path === '-').length >
    1
  ) {
    throw new InputError('standard input can be read only once');
  }
}

/** The project with the options applied to each of these environments. Options win over the project's own settings. */
export async function applyOptions(
  base: Project,
  environments: readonly Environment[],
  options: SourceOptions,
  userPaths: UserPaths,
  context: Context,
): Promise<Project> {
  const withHelm = options.helm ? withHelmVersion(base, options.helm === '4' ? 4 : 3) : base;
  let project = await applyAddonOptions(withHelm, environments, options, userPaths, context);
  for (const { name, installations } of environments) {
    const chosen = installations.filter(({ key }) => key === (options.addon ?? key));
    if (options.upgrade) for (const { key } of chosen) project = withAddon(project, name, key, { upgrade: true });
    for (const installation of chosen) project = withApiVersions(project, installation, options, context);
    if (options.kubeVersion !== undefined) {
      const version = withoutV(options.kubeVersion);
      project = userPaths.inErrors(() => withTarget(project, name, version, context));
    }
  }
  return project;
}

/**
 * Applies `--show-only`, `--include-crds`, `--skip-tests` and `--no-hooks` to the chosen addons. They hold for this run
 * only, so they are set on the resolved environments and never written into the project.
 */
export function withSelected(environments: Environment[], options: SourceOptions, { library }: Context): Environment[] {
  const { showOnly, includeCrds, skipTests, hooks = true } = options;
  if (!showOnly && !includeCrds && !skipTests && hooks) return environments;
  const shown = showOnly && onlyAddon(environments, options.addon, '--show-only applies')[0];
  if (shown && !library.load(shown.source).addon.isChart) {
    throw new InputError(`--show-only applies to a Helm chart, and ${shown.key} is none`);
  }
  const selection = { showOnly, includeCrds, skipTests, noHooks: !hooks };
  return environments.map((environment) => ({
    ...environment,
    installations: environment.installations.map((installation) =>
      installation.key === (options.addon ?? installation.key) ? { ...installation, selection } : installation,
    ),
  }));
}

/** A Kubernetes version without its leading `v`. Undefined for a text that is no version. */
export function knownVersion(version: string | undefined): string | undefined {
  return version !== undefined && parseKubeVersion(version) ? withoutV(version) : undefined;
}

/** Applies the options that make sense for one addon only. */
async function applyAddonOptions(
  base: Project,
  environments: readonly Environment[],
  options: SourceOptions,
  userPaths: UserPaths,
  context: Context,
): Promise<Project> {
  const { values = [], set, setString, setJson, setFile, setLiteral, namespace, release } = options;
  if (!values.length && ![set, setString, setJson, setFile, setLiteral, namespace, release].some(Boolean)) return base;
  const installations = onlyAddon(environments, options.addon, '-f, --set, -n and --release apply');
  const [{ key, source }] = installations;
  const { traits } = context.library.load(source).addon;
  if (namespace && traits.fixesNamespaces) {
    context.tell("this addon's tool fixes its namespaces, so -n applies only to objects that name none");
  }
  const given = await Promise.all(values.map((path) => readValuesFiles(path, traits, context)));
  const { objects, assignments } = splitJsonObjects(
    setJson,
    traits.takesHelmVersion ? profileOf(base.spec.helm) : undefined,
  );
  if (objects.length) given.push(objects);
  const added = addFiles(given.length ? withoutEmptyLayer(base, key) : base, key, given.flat(), userPaths);
  const layers: LayerSpec[] = [
    ...added.paths,
    ...(await setLayersOf({ ...options, setJson: assignments }, traits, userPaths, context)),
  ];
  const settings = { ...(namespace && { namespace }), ...(release && { release }) };

  let { project } = added;
  for (const before of installations) {
    project = withAddon(project, before.environment, key, settings, layers);
    if (!layers.length) continue;
    const { layers: after, settings: settled } = resolveAddon(project, key, before.environment);
    const { addon } = context.library.load(before.source);
    const named = userPaths.inErrors(() => {
      addon.readOverrides(after, settled);
      const version = addon.kubeVersionOf(after);
      return version === addon.kubeVersionOf(before.layers) ? undefined : knownVersion(version);
    });
    // The project's Kubernetes version changes only if the values from the command line name a different one.
    if (named) project = withKubeVersion(project, before.environment, named);
  }
  return project;
}

/** The one addon that the options are for, in each environment that has it. */
function onlyAddon(
  environments: readonly Environment[],
  chosen: string | undefined,
  subject: string,
): [Installation, ...Installation[]] {
  const all = environments.flatMap(({ installations }) => installations).filter(({ key }) => key === (chosen ?? key));
  const keys = [...new Set(all.map(({ key }) => key))];
  const [first, ...others] = all;
  if (first && keys.length === 1) return [first, ...others];
  const advice = keys.length ? `Choose one with --addon: ${keys.join(', ')}` : 'This project has none';
  throw new InputError(`${subject} to one addon. ${advice}`);
}

/** Drops the empty values file that a lone addon starts with, so that the first `-f` file can take its name. */
function withoutEmptyLayer(project: Project, key: string): Project {
  const { spec } = project;
  const addon = spec.addons[key] as AddonSpec;
  const [only, ...others] = addon.values ?? [];
  const isAlone = Object.keys(spec.addons).length === 1 && !spec.environments && !others.length;
  if (!isAlone || typeof only !== 'string' || project.files.get(only) !== '') return project;
  const files = new Map(project.files);
  files.delete(only);
  return { ...project, files, spec: { ...spec, addons: { [key]: { ...addon, values: [] } } } };
}

/** Gives each file a path in the project that tells nothing of the user's machine. */
function addFiles(
  base: Project,
  key: string,
  given: readonly GivenFile[],
  userPaths: UserPaths,
): { project: Project; paths: string[] } {
  const files = new Map(base.files);
  const project = { ...base, files };
  const inventories = new Map<string, string>();
  const freeInventory = (count = 1): string => {
    const folder = `values/${key}/inventory${count > 1 ? `-${count}` : ''}/`;
    return [...files.keys()].some((path) => path.startsWith(folder)) ? freeInventory(count + 1) : folder;
  };
  const paths = given.map(({ name, text, inventory }) => {
    if (inventory && !inventories.has(inventory.folder)) inventories.set(inventory.folder, freeInventory());
    const path = inventory
      ? inventories.get(inventory.folder) + inventory.path
      : freePath(project, `values/${key}/values`, '.yaml');
    files.set(path, text);
    userPaths.addFile(path, name);
    return path;
  });
  return { project, paths };
}

/** Adds `--api-versions` to an installation, if its format can ask for API versions. */
function withApiVersions(
  project: Project,
  { key, environment, source, settings }: Installation,
  { apiVersions }: SourceOptions,
  { library }: Context,
): Project {
  if (!apiVersions || !library.has(source) || !library.load(source).addon.traits.takesApiVersions) return project;
  const given = apiVersions.flatMap((list) => list.split(',')).filter(Boolean);
  return withAddon(project, environment, key, { apiVersions: [...(settings.apiVersions ?? []), ...given] });
}

/** `--kube-version` also replaces a version in the values. */
function withTarget(base: Project, environment: string | undefined, version: string, { library }: Context): Project {
  let project = withKubeVersion(base, environment, version);
  for (const { key, source, layers } of resolve(base, environment).installations) {
    const addon = library.has(source) ? library.load(source).addon : undefined;
    if (!addon?.kubeVersionField || addon.kubeVersionOf(layers) === undefined) continue;
    const set = [`${formatPath(addon.kubeVersionField)}=${parseTarget(version).full}`];
    project = withAddon(project, environment, key, {}, [{ set }]);
  }
  return project;
}

function withKubeVersion(project: Project, environment: string | undefined, kubeVersion: string): Project {
  const { spec } = project;
  if (environment === undefined) return { ...project, spec: { ...spec, kubeVersion } };
  const environments = { ...spec.environments, [environment]: { ...spec.environments?.[environment], kubeVersion } };
  return { ...project, spec: { ...spec, environments } };
}

/** Changes an addon's settings, and adds layers after its own, for one environment or for the shared settings. */
function withAddon(
  project: Project,
  environment: string | undefined,
  key: string,
  settings: Partial<AddonSpec>,
  layers: readonly LayerSpec[] = [],
): Project {
  const { spec } = project;
  const change = <T extends Partial<AddonSpec>>(addon: T): T => ({
    ...addon,
    ...settings,
    ...(layers.length > 0 && { values: [...(addon.values ?? []), ...layers] }),
  });
  if (environment === undefined) {
    return { ...project, spec: { ...spec, addons: { ...spec.addons, [key]: change(spec.addons[key] as AddonSpec) } } };
  }
  const own = spec.environments?.[environment];
  const changed = { ...own, addons: { ...own?.addons, [key]: change({ ...own?.addons?.[key] }) } };
  return { ...project, spec: { ...spec, environments: { ...spec.environments, [environment]: changed } } };
}

function withoutV(version: string): string {
  return version.trim().replace(/^v(?=\d)/, '');
}
