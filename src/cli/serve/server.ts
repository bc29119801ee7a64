import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { formatPlace, InputError } from '../../data/input-error.ts';
import { type Refusal, ROUTES, SERVER_NAME, TOKEN_HEADER } from '../../engine/helper-protocol.ts';
import type { Context } from '../context.ts';
import { DEFAULT_PORT, LOOPBACK } from './address.ts';
import { carriesToken, comesFromOwnPage, namesOwnHost } from './guard.ts';
import { type GuardedRoutes, sendJson } from './route.ts';

export const SOURCE_FILE = 'source.zip';

/** What is served beside the app. */
export interface Site {
  /** Routes for the app's own page, which asks for their token. */
  page: GuardedRoutes;
  /** Routes whose token is only in the printed URL, so that other users of the machine cannot reach the files. */
  folder?: GuardedRoutes;
  /** SOURCE as a zip. */
  source?: Uint8Array;
}

/** Resolves with the app's address once the server listens. No request ends the server. */
export async function startServer(site: Site, port: number | undefined, context: Context): Promise<URL> {
  const serveApp = sirv(context.appFolder, {
    etag: true,
    setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache'),
  });

  async function respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeader('Server', SERVER_NAME);
    response.setHeader('X-Content-Type-Options', 'nosniff');
    response.setHeader('Cross-Origin-Resource-Policy', 'same-origin');
    if (!namesOwnHost(request)) {
      response.writeHead(403).end(`Open this page at ${LOOPBACK} or localhost.\n`);
    } else if (request.method === 'POST' && request.url?.startsWith('/api/')) {
      await respondToPage(request, response, site);
    } else if (request.method !== 'GET' && request.method !== 'HEAD') {
      response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    } else if (site.source && request.url === `/${SOURCE_FILE}`) {
      response.writeHead(200, { 'Content-Type': 'application/zip', 'Cache-Control': 'no-store' }).end(site.source);
    } else {
      // A server may ignore ranges. The app needs none, and sirv throws on some.
      delete request.headers.range;
      // sirv does not listen for errors of the file that it streams, which may have gone since the start.
      response.on('pipe', (file) => file.on('error', () => response.destroy()));
      serveApp(request, response);
    }
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error) => respondWithFailure(error, response));
  });
  const refusal = await listen(server, port ?? DEFAULT_PORT, context.signal);
  const failure = refusal && port === undefined ? await listen(server, 0, context.signal) : refusal;
  if (failure) {
    const reason = failure.code === 'EADDRINUSE' ? 'is in use' : `cannot be used (${failure.code})`;
    throw new InputError(`port ${port ?? DEFAULT_PORT} ${reason}. Choose another with --port`);
  }
  return new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`);
}

async function respondToPage(
  request: IncomingMessage,
  response: ServerResponse,
  { page, folder }: Site,
): Promise<void> {
  const path = request.url?.slice(1) ?? '';
  const { routes, token } = folder?.routes.has(path) ? folder : page;
  const route = routes.get(path);
  response.setHeader('Cache-Control', 'no-store');
  if (!comesFromOwnPage(request) || (path !== ROUTES.token && !carriesToken(request, token))) {
    response.writeHead(403).end('Only the page that this command serves may ask this.\n');
  } else if (path === ROUTES.token) {
    response.writeHead(204, { [TOKEN_HEADER]: page.token }).end();
  } else if (route) {
    await route(request, response);
  } else {
    response.writeHead(404).end();
  }
}

function respondWithFailure(error: unknown, response: ServerResponse): void {
  if (response.headersSent) {
    response.destroy();
    return;
  }
  const place = error instanceof InputError ? formatPlace(error.place) : '';
  const refusal: Refusal = { message: (place && `${place}: `) + (error instanceof Error ? error.message : error) };
  // The rest of the request may be unread, so the connection cannot carry another.
  response.setHeader('Connection', 'close');
  sendJson(response, refusal, error instanceof InputError ? 422 : 500);
}

async function listen(server: Server, port: number, signal?: AbortSignal): Promise<NodeJS.ErrnoException | undefined> {
  try {
    await once(server.listen({ host: LOOPBACK, port, signal }), 'listening');
    return undefined;
  } catch (error) {
    return error as NodeJS.ErrnoException;
  }
}
