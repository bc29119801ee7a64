import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { InputError } from '../data/input-error.ts';
import { packWorkspace } from '../interop/bundle/bundle.ts';
import { NEWEST_KUBE_VERSION } from '../kube/versions.ts';
import { type Context, EXIT } from './context.ts';
import { resolveSource } from './source.ts';

const HOST = '127.0.0.1';
const DEFAULT_PORT = 4173;
export const DEFAULT_URL = `http://${HOST}:${DEFAULT_PORT}/`;
const SOURCE_FILE = 'source.zip';
/** Any other name is a foreign page that had its own name resolve to this machine. The port differs in a tunnel. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

/** Returns once the server listens. */
export async function serve(
  source: string | undefined,
  { port }: { port?: number },
  context: Context,
): Promise<number> {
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
  context.stdout(`http://${HOST}:${(server.address() as AddressInfo).port}/${bundle ? `?open=${SOURCE_FILE}` : ''}\n`);
  return EXIT.fine;
}

async function packSource(argument: string, context: Context): Promise<Uint8Array> {
  const found = await resolveSource(argument, context);
  if ('workspace' in found) return packWorkspace(found.workspace);
  const empty = { kubeVersion: NEWEST_KUBE_VERSION, addons: [] };
  return packWorkspace({ ...empty, addons: [context.engine.createEntry(empty, found)] });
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
      response.writeHead(403).end(`Open this page at ${HOST} or localhost.\n`);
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
    await once(server.listen({ host: HOST, port, signal }), 'listening');
    return undefined;
  } catch (error) {
    return error as NodeJS.ErrnoException;
  }
}
