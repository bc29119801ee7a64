import { InputError } from '../data/input-error.ts';
import { NEWEST_KUBE_VERSION } from '../kube/versions.ts';
import { addAddon } from '../project/add-addon.ts';
import { newProject, type Project } from '../project/project.ts';
import { type Environment, environmentNames, type Installation, resolve, resolveAddon } from '../project/resolve.ts';
import { ownName, type Source, sourceId } from '../sources/source.ts';
import { applyOptions, checkOptions, knownVersion, withSelected } from './apply-options.ts';
import type { Context } from './context.ts';
import type { SourceOptions } from './options.ts';
import { withChartVersion } from './remote/version-option.ts';
import { isLink, loadFetching, resolveSource } from './source.ts';
import { UserPaths } from './user-paths.ts';

/** SOURCE with the options applied. The library has the files of its sources. */
export interface OpenedProject {
  /** The `-f` files and the `--set` arguments are among its layers. None of its paths is one of the user's machine. */
  project: Project;
  /** The environment that `--env` names, or else all. `--addon` is not applied to them; `chosenIn` does that. */
  environments: Environment[];
  /** The key that `--addon` names. */
  addon: string | undefined;
  userPaths: UserPaths;
  /** Whether the chart of a chosen addon could not be fetched. See `Needs.someCharts`. */
  lacksChart: boolean;
}

/** What a command needs of a project, so that nothing else is fetched and wrong usage is refused at once. */
export interface Needs {
  /** Whether the command works on one environment only. */
  oneEnvironment?: boolean;
  /** Whether it also needs the addons beside the one that `--addon` names. */
  otherAddons?: boolean;
  /** Whether it goes on without the charts that cannot be fetched, as long as one chosen addon is left. */
  someCharts?: boolean;
}

/** The one way from a command line to a project. Throws an `InputError`. */
export async function openProject(
  argument: string,
  options: SourceOptions,
  context: Context,
  needs: Needs = {},
): Promise<OpenedProject> {
  checkOptions(argument, options);
  const userPaths = new UserPaths();
  const found = await resolveSource(argument, options, userPaths, context);
  if ('project' in found) found.notices.forEach(context.tell);
  const given = 'project' in found ? found.project : projectOf(found, context);

  const names = chooseEnvironments(given, options.env, needs);
  const base = 'project' in found ? withChartVersion(given, names, options) : given;
  const { addon } = options;
  const environments = names.map((name) => resolve(base, name));
  if (addon !== undefined) checkAddon(base, addon, environments);
  const needed = environments.flatMap((environment) =>
    chosenIn(environment, { addon: needs.otherAddons ? undefined : addon }),
  );
  const failures = new Map<string, InputError>();
  const onFailure = needs.someCharts
    ? (source: Source, error: InputError) => failures.set(sourceId(source), error)
    : undefined;
  await fetchMissing(needed, argument, options, context, onFailure);
  const lacksChart = reportFailures(needed, failures, addon, context);

  const project = await applyOptions(base, environments, options, userPaths, context);
  const applied = withSelected(
    names.map((name) => resolve(project, name)),
    options,
    context,
  );
  if (addon !== undefined && !needs.otherAddons) {
    for (const environment of applied.filter((each) => asksOtherAddons(each, addon, context))) {
      await fetchMissing(environment.installations, argument, options, context);
    }
  }
  return { project, environments: applied, addon, userPaths, lacksChart };
}

/** Whether what an addon prints may depend on the CRDs of the others. Only then must they be fetched and rendered. */
export function asksOtherAddons(environment: Environment, key: string, { evaluators }: Context): boolean {
  const { installations, shareCrds = true } = environment;
  const [installation] = chosenIn(environment, { addon: key });
  if (!installation || !shareCrds || installations.length < 2) return false;
  return evaluators.pipelineOf(installation).asksForApis();
}

async function fetchMissing(
  installations: readonly Installation[],
  argument: string,
  { offline }: SourceOptions,
  context: Context,
  onFailure?: (source: Source, error: InputError) => void,
): Promise<void> {
  // Only published charts can be missing, since the files of other sources were read with SOURCE.
  const published = installations.flatMap(({ source }) =>
    source.kind === 'remote' && !context.library.has(source) ? source : [],
  );
  if (!published.length) return;
  await (await loadFetching()).fetchSources(published, { offline, isFromLink: isLink(argument) }, context, onFailure);
}

/** Names each addon whose chart is missing, and says whether a chosen one is among them. Throws if all chosen ones are. */
function reportFailures(
  installations: readonly Installation[],
  failures: ReadonlyMap<string, InputError>,
  addon: string | undefined,
  { tell }: Context,
): boolean {
  const failureOf = ({ source }: Installation): InputError | undefined => failures.get(sourceId(source));
  const chosen = installations.filter(({ key }) => key === (addon ?? key)).map(failureOf);
  if (chosen[0] && chosen.every(Boolean)) throw chosen[0];
  const lines = installations.flatMap((installation) => {
    const failure = failureOf(installation);
    return failure ? `${installation.key} is left out: ${failure.message}` : [];
  });
  for (const line of new Set(lines)) tell(line);
  return chosen.some(Boolean);
}

/** The addon that `--addon` names, or else all that are switched on. */
export function chosenIn({ installations }: Environment, { addon }: { addon?: string }): readonly Installation[] {
  return addon === undefined ? installations : installations.filter(({ key }) => key === addon);
}

/** A project of one addon. Unlike one in the app, it starts from no preset. */
function projectOf(source: Source, { library }: Context): Project {
  const { name, version, defaultKubeVersion } = library.load(source).addon;
  const empty = newProject(knownVersion(defaultKubeVersion) ?? NEWEST_KUBE_VERSION);
  return addAddon(empty, { source, name: ownName(source) ?? name, version, values: '' }).project;
}

function chooseEnvironments(project: Project, chosen: string | undefined, needs: Needs): (string | undefined)[] {
  const names = environmentNames(project);
  if (chosen !== undefined || !names.length) return [chosen];
  if (needs.oneEnvironment && names.length > 1) {
    throw new InputError(`the project has several environments. Choose one with --env: ${names.join(', ')}`);
  }
  return names;
}

function checkAddon(project: Project, key: string, environments: readonly Environment[]): void {
  resolveAddon(project, key);
  if (environments.some((environment) => chosenIn(environment, { addon: key }).length)) return;
  const names = environments.flatMap(({ name }) => name ?? []).join(', ');
  throw new InputError(`${key} is switched off${names && ` in ${names}`}`);
}
