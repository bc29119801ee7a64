import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError } from '../../data/input-error.ts';
import { createEngineOn } from '../../engine/engine.ts';
import { zipFiles } from '../../interop/bundle/layout.ts';
import { NEWEST_KUBE_VERSION } from '../../kube/versions.ts';
import { addAddon } from '../../project/add-addon.ts';
import { newProject, type Project } from '../../project/project.ts';
import { identifyAddon } from '../../sources/describe.ts';
import type { Source } from '../../sources/source.ts';
import type { Context } from '../context.ts';
import { EXIT } from '../runtime.ts';
import { resolveSource } from '../source.ts';
import { UserPaths } from '../user-paths.ts';
import { DEFAULT_PORT, LOOPBACK } from './address.ts';

const SOURCE_FILE = 'source.zip';
/** Any other name is a foreign page that had its own name resolve to this machine. The port differs in a tunnel. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** Returns once the server listens. */
export async function run(source: string | undefined, { port }: { port?: number }, context: Context): Promise<number> {
  const bundle = source === undefined ? undefined : await packSource(source, context);
  if (!existsSync(join(context.appFolder, 'index.html')))
    throw new InputError('the app is not built. Run "npm run build"');
  const server = createServer(respond(context.appFolder, bundle));
  const refusal = await listen(server, port ?? DEFAULT_PORT, context.signal);
  const failure = refusal && port === undefined ? await listen(server, 0, context.signal) : refusal;
  if (failure) {
    const reason = failure.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${failure.code})`;
    throw new InputError(`port ${port ?? DEFAULT_PORT} ${reason}. Choose another with --port`);
  }
  context.stdout(
    `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${bundle ? `?open=${SOURCE_FILE}` : ''}\n`,
  );
  return EXIT.fine;
}

async function packSource(argument: string, context: Context): Promise<Uint8Array> {
  const found = await resolveSource(argument, new UserPaths(), context);
  const project = 'project' in found ? found.project : startProject(found, context);
  return zipFiles(createEngineOn(context.evaluators).save(project, { kind: 'folder' }).files);
}

/** As if the user had added the addon in the app. */
function startProject(source: Source, { library }: Context): Project {
  const { name, version, startingValues, defaultKubeVersion = NEWEST_KUBE_VERSION } = identifyAddon(source, library);
  return addAddon(newProject(defaultKubeVersion), { source, name, version, values: startingValues }).project;
}

function respond(appFolder: string, bundle: Uint8Array | undefined): RequestListener {
  const serveApp = sirv(appFolder, {
    etag: true,
    setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache'),
  });
  return (request, response) => {
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    if (!OWN_HOST.test(request.headers.host ?? '')) {
      response.writeHead(403).end(`Open this page at ${LOOPBACK} or localhost.\n`);
    } else if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else if (bundle && request.url === `/${SOURCE_FILE}`) {
      response.writeHead(200, { 'Content-Type': 'application/zip', 'Cache-Control': 'no-store' }).end(bundle);
    } else {
      serveApp(request, response);
    }
  };
}

async function listen(server: Server, port: number, signal?: AbortSignal): Promise<NodeJS.ErrnoException | undefined> {
  try {
    await once(server.listen({ host: LOOPBACK, port, signal }), 'listening');
    return undefined;
  } catch (error) {
    return error as NodeJS.ErrnoException;
  }
}
