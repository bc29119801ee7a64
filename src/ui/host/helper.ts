import { ROUTES, TOKEN_HEADER } from '../../engine/helper-protocol.ts';

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost'];

/** Posts to a route of `addonsmith serve`. `path` is relative to the page. */
export function postToHelper(path: string, token: string, init: RequestInit): Promise<Response> {
  return fetch(path, { ...init, method: 'POST', headers: { ...init.headers, [TOKEN_HEADER]: token } });
}

/** As `postToHelper`, for the routes that do not touch a folder. Undefined where another server gave this page. */
export async function askHelper(path: string, init: RequestInit): Promise<Response | undefined> {
  if (!LOOPBACK_NAMES.includes(location.hostname)) return undefined;
  // The token is asked for each time, since the command may have been started again while the page stayed open.
  const answer = await fetch(ROUTES.token, { method: 'POST', signal: init.signal }).catch(() => undefined);
  const token = answer?.headers.get(TOKEN_HEADER);
  return token ? postToHelper(path, token, init) : undefined;
}
