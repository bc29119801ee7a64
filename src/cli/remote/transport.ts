import { readFileSync } from 'node:fs';
import { type Agent, request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest, type RequestOptions } from 'node:https';
import { pipeline } from 'node:stream';
import { rootCertificates } from 'node:tls';
import { createGunzip } from 'node:zlib';
import { version } from '../../../package.json';
import { FetchError } from '../../sources/remote/charts.ts';
import type { HttpRequest, HttpResponse, Transport } from '../../sources/remote/download.ts';
import type { EnvironmentVariables } from './folders.ts';
import { repositoriesAt } from './helm-repositories.ts';
import { proxyFor } from './proxy.ts';

const CAUSES: [code: RegExp, cause: string][] = [
  [/^(ENOTFOUND|EAI_AGAIN)$/, 'its name was not found'],
  [/^ECONNREFUSED$/, 'it refused the connection'],
  [/^(ENETUNREACH|EHOSTUNREACH)$/, 'there is no route to it'],
  [/^ETIMEDOUT$/, 'the connection timed out'],
  [/^CERT_HAS_EXPIRED$/, 'its certificate has expired'],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, 'its certificate is for another name'],
  [/SELF_SIGNED|^UNABLE_TO_/, "its certificate is not trusted. Name the issuer's certificate in SSL_CERT_FILE"],
  [/^(EPROTO|ERR_SSL_)/, 'the TLS handshake failed'],
];

/** Node's `fetch` takes no proxy or certificate, and unpacks an archive that is labelled as compressed. */
export function nodeTransport(env: EnvironmentVariables): Transport {
  return async (request) => {
    const { url, isArchive } = request;
    const proxy = proxyFor(url, env);
    const options = { agent: proxy && (await proxyAgent(proxy, request)), ...tlsOptions(url, env) };
    const response = await send(request, options).catch((error) => {
      throw explain(error, url, proxy);
    });
    const isCompressed = !isArchive && /gzip/i.test(response.headers['content-encoding'] ?? '');
    return {
      status: response.statusCode ?? 0,
      header: (name) => response.headers[name]?.toString(),
      body: isCompressed ? pipeline(response, createGunzip(), () => {}) : response,
    } satisfies HttpResponse;
  };
}

function send(
  { url, headers, form, isArchive, signal }: HttpRequest,
  options: RequestOptions,
): Promise<IncomingMessage> {
  const own = {
    'user-agent': `addonsmith/${version}`,
    ...(!isArchive && { 'accept-encoding': 'gzip' }),
    ...(form && { 'content-type': 'application/x-www-form-urlencoded' }),
  };
  return new Promise((resolve, reject) => {
    const start = url.protocol === 'https:' ? httpsRequest : httpRequest;
    start(url, { ...options, method: form ? 'POST' : 'GET', headers: { ...own, ...headers }, signal }, resolve)
      .on('error', reject)
      .end(form?.toString());
  });
}

async function proxyAgent(proxy: URL, { url, signal }: HttpRequest): Promise<Agent> {
  // The signal also ends the wait for a tunnel, which the request itself cannot.
  return url.protocol === 'https:'
    ? new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, { signal })
    : new (await import('http-proxy-agent')).HttpProxyAgent(proxy);
}

/** The certificates that Helm has for a repository on this host, and the issuers that Go would read from the environment. */
function tlsOptions(url: URL, env: EnvironmentVariables): RequestOptions {
  if (url.protocol !== 'https:') return {};
  const { holding, others } = repositoriesAt(url, env);
  const [{ caFile = '', certFile = '', keyFile = '', skipsVerification = false } = {}] = [...holding, ...others];
  const issuers = [caFile, env.SSL_CERT_FILE, env.NODE_EXTRA_CA_CERTS].filter((file): file is string => !!file);
  return {
    rejectUnauthorized: !skipsVerification,
    ...((caFile || env.SSL_CERT_FILE) && { ca: [...rootCertificates, ...issuers.map(readCertificate)] }),
    ...(certFile && keyFile && { cert: readCertificate(certFile), key: readCertificate(keyFile) }),
  };
}

function readCertificate(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    throw new FetchError(
      'invalid',
      `the certificate ${file} cannot be read (${(error as NodeJS.ErrnoException).code})`,
    );
  }
}

function explain({ code = 'no answer' }: NodeJS.ErrnoException, url: URL, proxy: URL | undefined): FetchError {
  const target = proxy ? `${url.host} (through the proxy ${proxy.host})` : url.host;
  if (code === 'ECONNRESET' || code === 'EPIPE') {
    return new FetchError('interrupted', `${target} closed the connection without an answer`);
  }
  const [, cause = code] = CAUSES.find(([pattern]) => pattern.test(code)) ?? [];
  return new FetchError('unreachable', `${target} cannot be reached: ${cause}`);
}
