import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../data/input-error.ts';
import { FOLDER_PARAMETER, ROUTES } from '../../engine/helper-protocol.ts';
import { zipFiles } from '../../interop/bundle/layout.ts';
import { NEWEST_KUBE_VERSION } from '../../kube/versions.ts';
import { addAddon } from '../../project/add-addon.ts';
import { PROJECT_FILE, type Project, startProject } from '../../project/project.ts';
import { packProject } from '../../project/saved/write-folder.ts';
import { identifyAddon } from '../../sources/describe.ts';
import type { Source } from '../../sources/source.ts';
import type { Context } from '../context.ts';
import type { ChartOptions } from '../options.ts';
import { holdsFormat1 } from '../project-folder.ts';
import { EXIT } from '../runtime.ts';
import { chartRoute } from '../serve/chart-route.ts';
import { folderRoutes } from '../serve/folder-routes.ts';
import { newToken } from '../serve/guard.ts';
import { type Site, SOURCE_FILE, startServer } from '../serve/server.ts';
import { NoSingleAddon, resolveSource } from '../source.ts';
import { UserPaths } from '../user-paths.ts';

/** Returns once the server listens. */
export async function run(
  argument: string | undefined,
  { port, ...options }: ChartOptions & { port?: number },
  context: Context,
): Promise<number> {
  const shown = argument === undefined ? {} : await siteFor(argument, options, context);
  if (!existsSync(join(context.appFolder, 'index.html'))) {
    throw new InputError('the app is not built. Run "npm run build"');
  }
  const routes = new Map([[ROUTES.charts, chartRoute(context, options.offline)]]);
  const url = await startServer({ page: { token: newToken(), routes }, ...shown }, port, context);
  if (shown.source) url.searchParams.set('open', SOURCE_FILE);
  if (shown.folder) url.searchParams.set(FOLDER_PARAMETER, shown.folder.token);
  context.stdout(`${url.href}\n`);
  return EXIT.fine;
}

/** A project's folder is edited in place, as is a folder that may become one. The page gets a copy of anything else. */
async function siteFor(
  argument: string,
  options: ChartOptions,
  context: Context,
): Promise<Pick<Site, 'folder' | 'source'>> {
  const folder = basename(argument) === PROJECT_FILE ? dirname(argument) : argument;
  const inPlace = { folder: { token: newToken(), routes: folderRoutes(folder) } };
  try {
    const found = await resolveSource(argument, options, new UserPaths(), context);
    if ('project' in found && existsSync(join(folder, PROJECT_FILE)) && !holdsFormat1(folder)) return inPlace;
    const project = 'project' in found ? found.project : projectWith(found, context);
    return { source: zipFiles(packProject(project, context.library)) };
  } catch (error) {
    if (!(error instanceof NoSingleAddon)) throw error;
    context.tell(`${folder} has no ${PROJECT_FILE}, so the page offers to start a project there`);
    return inPlace;
  }
}

/** A new project with this one addon, which starts with the same values as when it is added in the app. */
function projectWith(source: Source, { library }: Context): Project {
  const { name, version, startingValues, defaultKubeVersion = NEWEST_KUBE_VERSION } = identifyAddon(source, library);
  return addAddon(startProject(defaultKubeVersion), { source, name, version, values: startingValues }).project;
}
