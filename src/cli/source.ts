import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { type Files, intoFolder } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import { ansibleFormat } from '../formats/ansible/format.ts';
import { findCheckout } from '../formats/ansible/layout.ts';
import { isImportable } from '../interop/import/sniff.ts';
import { PROJECT_FILE } from '../project/project.ts';
import { isRemoteSource } from '../project/resolve.ts';
import type { Restored } from '../project/saved/saved.ts';
import { contentsOf, openSource, unpackFiles } from '../sources/open.ts';
import { mayLackDependencies } from '../sources/remote/chart-folder.ts';
import type { ChartRequest } from '../sources/remote/charts.ts';
import type { Source } from '../sources/source.ts';
import type { Context } from './context.ts';
import type { ChartOptions } from './options.ts';
import { isFolder, listPath, readInput, readListed } from './read-files.ts';
import type { UserPaths } from './user-paths.ts';

const MAX_LISTED = 10;

/** SOURCE is a folder that is neither a project nor one addon. */
export class NoSingleAddon extends InputError {}

/** What the SOURCE argument names: one addon, or a project. */
export async function resolveSource(
  argument: string,
  options: ChartOptions,
  userPaths: UserPaths,
  context: Context,
): Promise<Source | Restored> {
  const { builtins, library } = context;
  const published = requestIn(argument, options);
  if (published) return (await loadFetching()).fetchSource(published, options, context);
  if (argument === '-') return openFiles(new Map([['stdin', await readInput(context.stdin())]]), 'stdin', context);
  if (builtins.has(argument)) {
    if (existsSync(argument))
      context.tell(`using the built-in ${argument}; write ./${argument} for the one in this folder`);
    if (options.version !== undefined) {
      context.tell(`--version does not apply to the built-in ${argument}${await catalogAdvice(argument)}`);
    }
    return { kind: 'builtin', id: argument };
  }
  if (existsSync(argument)) return openPath(argument, options, userPaths, context);
  if (isLink(argument)) {
    return (await loadRestore()).restoreSaved({ kind: 'link', link: argument }, library);
  }
  // Helm's users are used to REPO/CHART.
  const [, chart] = /^\w[\w-]*\/(\w[\w-]*)$/.exec(argument) ?? [];
  const advice =
    (await catalogAdvice(chart ?? argument)) ||
    (chart && !existsSync(dirname(argument))
      ? `. For a chart in a repository, write ${chart} --repo URL`
      : `. The built-ins are ${[...builtins.keys()].join(', ')}`);
  throw new InputError(`there is no file, folder or built-in named ${argument}${advice}`);
}

/** A further sentence for a message, if the catalogue has a chart of this name. */
async function catalogAdvice(name: string): Promise<string> {
  const { CATALOG } = await import('../sources/catalog.ts');
  const entry = CATALOG.find(({ id, chart }) => name === id || name === chart);
  return entry ? `. For the published chart, write catalog:${entry.id}` : '';
}

export function isLink(argument: string): boolean {
  return /#|^v\d+\.[\w-]{20}/.test(argument) && !existsSync(argument);
}

/** As in Helm, `--repo` makes a plain name a chart's, even where a folder or a built-in has that name. */
function requestIn(argument: string, { repo, version }: ChartOptions): ChartRequest | undefined {
  if (isLink(argument)) return undefined;
  if (isRemoteSource(argument)) return { source: argument, version };
  return repo !== undefined && /^\w[\w.-]*$/.test(argument) ? { source: repo, chart: argument, version } : undefined;
}

async function openPath(
  path: string,
  options: ChartOptions,
  userPaths: UserPaths,
  context: Context,
): Promise<Source | Restored> {
  const name = basename(resolve(path));
  const isFile = !isFolder(path);
  if (isFile && name === 'Chart.yaml') return openPath(dirname(path), options, userPaths, context);
  if (isFile && name === PROJECT_FILE) return openPath(dirname(path), options, userPaths, context);
  const complete = (files: Files): Promise<Files> => withLockedDependencies(files, path, options, context);
  if (!isFile && existsSync(join(path, PROJECT_FILE))) {
    return (await import('./project-folder.ts')).openProjectFolder(path, userPaths, context, complete);
  }
  const read = (onDisk: string): Files => {
    const listing = listPath(onDisk);
    for (const file of listing.values()) userPaths.addInput(file.onDisk);
    return readListed(listing);
  };
  const checkout = findCheckout(resolve(path), isFolder);
  if (checkout && (!isFile || path.endsWith('.j2'))) {
    const files = ansibleFormat.select(new Map(intoFolder(read(checkout.roles), 'roles/')), checkout.entry);
    if (ansibleFormat.entries(files).some((entry) => entry.path === checkout.entry)) {
      const source = await provide(files, checkout.entry, name, context);
      userPaths.addSource(source, relative('', dirname(checkout.roles)) || '.');
      return source;
    }
  }
  try {
    // kOps names an addon after the folder of its template.
    const parent = isFile && name.endsWith('.template') ? basename(dirname(resolve(path))) : '';
    const given = new Map(intoFolder(read(path), parent && `${parent}/`));
    const found = await openFiles(isFile ? given : await complete(given), name, context);
    if (!('project' in found)) userPaths.addSource(found, path);
    return found;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const place = { ...error.place, file: error.place.file ?? path };
    const isChart = existsSync(join(path, 'Chart.yaml'));
    throw isFile || isChart ? Object.assign(error, { place }) : new NoSingleAddon(error.message, place);
  }
}

/** Adds to a chart's folder, or to each chart that a project's folder names, what `helm dependency build` would. */
async function withLockedDependencies(
  files: Files,
  folder: string,
  options: ChartOptions,
  context: Context,
): Promise<Files> {
  return mayLackDependencies(files) ? (await loadFetching()).completeFolder(files, folder, options, context) : files;
}

async function openFiles(given: Files, name: string, context: Context): Promise<Source | Restored> {
  const files = unpackFiles(given, name);
  if ([...files.keys()].some((path) => basename(path) === PROJECT_FILE)) {
    const restored = (await loadRestore()).restoreFolder(files, context.library);
    if (restored) return restored;
  }
  if (isImportable(files)) {
    context.tell(
      `${name} has Flux, Argo CD or helmfile releases, which are read as plain manifests here. To work on their charts and values, run "addonsmith import PATH -o DIR"`,
    );
  }
  const found = contentsOf(files, name);
  if (found.kind === 'values') {
    // One file that is no template is read as manifests, so that a check can say what they lack.
    if (files.has(name) && files.size === 1) return provide(files, '', name, context);
    throw new InputError('it holds no chart, role, template or manifests');
  }
  const [only, ...others] = found.entries;
  if (only && !others.length) return provide(files, only.path, name, context);
  const paths = found.entries.map(({ path }) => `\n  ${path || '.'}`);
  const more = paths.length > MAX_LISTED ? `\n  and ${paths.length - MAX_LISTED} more` : '';
  throw new InputError(
    `it holds ${paths.length} addons. Give the path of one:${paths.slice(0, MAX_LISTED).join('')}${more}`,
  );
}

async function provide(files: Files, entry: string, name: string, { library }: Context): Promise<Source> {
  const opened = await openSource(files, entry, name);
  library.provide(opened);
  return opened.source;
}

export function loadFetching(): Promise<typeof import('./remote/fetching.ts')> {
  return import('./remote/fetching.ts');
}

/** Most runs are on one chart, and need not wait for the code that reads saved projects. */
function loadRestore(): Promise<typeof import('../project/saved/restore.ts')> {
  return import('../project/saved/restore.ts');
}
