import { isLoopback } from '../../sources/remote/address.ts';
import { FetchError } from '../../sources/remote/charts.ts';
import type { HttpRequest, HttpResponse } from '../../sources/remote/download.ts';

/** Sends no cookies. The browser follows redirects itself, and drops a login at one that leaves its origin. */
export async function browserTransport(request: HttpRequest): Promise<HttpResponse> {
  const { url, headers, signal } = request;
  if (url.protocol === 'http:' && url.origin !== location.origin && !isLoopback(url)) {
    throw new FetchError('unreachable', `this page may not read ${url.host}, because its address is not https`);
  }
  const options = { headers, signal, credentials: 'omit', referrerPolicy: 'no-referrer', cache: 'no-cache' } as const;
  const response = await fetch(url, options).catch(async () => {
    throw new FetchError('unreachable', await explainFailure(request));
  });
  return {
    status: response.status,
    header: (name) => response.headers.get(name) ?? undefined,
    body: chunksOf(response.body),
  };
}

/** Explains a failed request, which a browser does not. A `no-cors` probe tells a CORS refusal from a dead host. */
async function explainFailure({ url, headers, signal }: HttpRequest): Promise<string> {
  if (!navigator.onLine && !isLoopback(url)) return `${url.host} cannot be reached, because this browser is offline`;
  try {
    await fetch(url, { method: 'HEAD', mode: 'no-cors', signal, credentials: 'omit', referrerPolicy: 'no-referrer' });
  } catch {
    return `${url.host} cannot be reached`;
  }
  return headers.authorization?.startsWith('Basic')
    ? `the address holds a user name and a password, which a web page may not send to ${url.host}`
    : `${url.host} does not allow web pages to read it (CORS)`;
}

/** Safari cannot iterate over a stream. */
export async function* chunksOf<T>(stream: ReadableStream<T> | null | undefined): AsyncGenerator<T> {
  const reader = stream?.getReader();
  for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) yield next.value;
}
