import { base64 } from '@scure/base';
import { formatMegabytes, LIMITS } from '../../data/limits.ts';
import { encodeText } from '../../data/text.ts';
import { describeUrl } from './address.ts';
import { FetchError, type FetchOptions } from './charts.ts';

const MAX_REDIRECTS = 10;
const MAX_WAIT_SECONDS = 60;
const REDIRECTS = [301, 302, 303, 307, 308];
const PATIENCE: Patience = { stallSeconds: 30, retrySeconds: [0.5, 1, 2] };

export interface HttpRequest {
  url: URL;
  headers: Record<string, string>;
  /** Makes the request a POST. */
  form?: URLSearchParams;
  /** An archive must arrive byte for byte, although some hosts label it `Content-Encoding: gzip`. */
  isArchive: boolean;
  signal: AbortSignal;
}

export interface HttpResponse {
  status: number;
  header(name: string): string | undefined;
  body: AsyncIterable<Uint8Array>;
}

/** Sends one request, and rejects with a `FetchError` when no answer comes. It need not follow redirects. */
export type Transport = (request: HttpRequest) => Promise<HttpResponse>;

export interface Patience {
  /** How long a server may send nothing. */
  stallSeconds: number;
  /** The wait before each further attempt, where the server names none. */
  retrySeconds: readonly number[];
}

export interface Network {
  transport: Transport;
  patience?: Patience;
}

export interface Download extends Pick<HttpRequest, 'url' | 'form'> {
  /** See `Progress.subject`. */
  subject: string;
  accept?: string;
  /** Sent only to the origin of `url`. */
  authorization?: string;
  isArchive?: boolean;
  maxBytes?: number;
}

export interface Answer extends Omit<HttpResponse, 'body'> {
  /** Who answered, after redirects. */
  url: URL;
  /** Empty unless the status is 200. */
  bytes: Uint8Array;
}

export interface Login {
  username: string;
  password: string;
}

export function basicAuthorization({ username, password }: Login): string {
  return `Basic ${base64.encode(encodeText(`${username}:${password}`))}`;
}

/** Follows redirects, and tries again when the server is busy or the answer is cut short. Other statuses are returned. */
export async function download(wanted: Download, network: Network, options: FetchOptions): Promise<Answer> {
  const { retrySeconds } = network.patience ?? PATIENCE;
  for (let attempt = 0; ; attempt++) {
    let reason: string;
    let asked: number | undefined;
    try {
      const answer = await followRedirects(wanted, network, options);
      if (answer.status !== 429 && (answer.status < 500 || answer.status === 501)) return answer;
      reason = `${answer.url.host} answered with status ${answer.status}${answer.status === 429 ? ' (too many requests)' : ''}`;
      asked = readRetryAfter(answer.header('retry-after'));
    } catch (error) {
      if (!(error instanceof FetchError && error.kind === 'interrupted')) throw error;
      reason = error.message;
    }
    const usual = retrySeconds[attempt];
    if (usual === undefined) throw new FetchError('interrupted', `${reason}, in each of ${attempt + 1} attempts`);
    const seconds = asked ?? usual;
    if (seconds > MAX_WAIT_SECONDS) {
      throw new FetchError('interrupted', `${reason}, and asks to wait ${Math.ceil(seconds)} seconds`);
    }
    options.onProgress?.({ subject: wanted.subject, received: 0, retry: { reason, seconds } });
    await wait(seconds, options.signal);
  }
}

/** The header holds either seconds or a date. */
function readRetryAfter(header = ''): number | undefined {
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, seconds);
}

function wait(seconds: number, signal: AbortSignal | undefined): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = (): void => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', cancel);
      resolve();
    }, seconds * 1000);
    signal?.addEventListener('abort', cancel, { once: true });
  });
}

async function followRedirects(wanted: Download, network: Network, options: FetchOptions): Promise<Answer> {
  let step = wanted;
  for (let count = 0; count <= MAX_REDIRECTS; count++) {
    const answer = await requestOnce(step, network, options);
    const location = answer.header('location');
    if (!REDIRECTS.includes(answer.status) || !location) return answer;
    const url = URL.canParse(location, step.url) ? new URL(location, step.url) : undefined;
    if (!url || !/^https?:$/.test(url.protocol)) {
      throw new FetchError('invalid', `${describeUrl(step.url)} redirects to something that is no web address`);
    }
    // A redirect to another origin drops the authorization header and the form, which holds a token too. They stay
    // dropped even if a later redirect returns to the first origin.
    step =
      url.origin === step.url.origin ? { ...step, url } : { ...step, url, authorization: undefined, form: undefined };
  }
  throw new FetchError('invalid', `${describeUrl(wanted.url)} redirects more than ${MAX_REDIRECTS} times`);
}

/** Without retries or redirects. */
export async function requestOnce(
  wanted: Download,
  network: Network,
  { signal, onProgress }: FetchOptions,
): Promise<Answer> {
  const { subject, accept, authorization, form, isArchive = false, maxBytes = LIMITS.unpackedBytes } = wanted;
  const { stallSeconds } = network.patience ?? PATIENCE;
  const url = Object.assign(new URL(wanted.url), { username: '', password: '' });
  const connection = new AbortController();
  const close = (): void => connection.abort();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const expectMore = (): void => {
    clearTimeout(timer);
    timer = setTimeout(close, stallSeconds * 1000);
  };
  const checkSize = (size: number): void => {
    if (size <= maxBytes) return;
    throw new FetchError('invalid', `${subject} is larger than the limit of ${formatMegabytes(maxBytes)}`);
  };
  let received = 0;
  signal?.throwIfAborted();
  signal?.addEventListener('abort', close);
  try {
    expectMore();
    onProgress?.({ subject, received });
    const headers = { ...(accept && { accept }), ...(authorization && { authorization }) };
    const { body, ...head } = await network.transport({ url, headers, form, isArchive, signal: connection.signal });
    if (head.status !== 200) {
      close();
      return { ...head, url, bytes: new Uint8Array() };
    }
    const length = Number(head.header('content-length') ?? 0);
    checkSize(length);
    const chunks: Uint8Array[] = [];
    for await (const chunk of body) {
      expectMore();
      received += chunk.length;
      checkSize(received);
      chunks.push(chunk);
      // A compressed answer grows past its announced length.
      onProgress?.({ subject, received, total: received <= length ? length : undefined });
    }
    return { ...head, url, bytes: joinChunks(chunks, received) };
  } catch (error) {
    const hasStalled = connection.signal.aborted;
    close();
    signal?.throwIfAborted();
    if (hasStalled) {
      throw new FetchError(
        'unreachable',
        `${url.host} stalled: nothing of ${subject} came for ${stallSeconds} seconds`,
      );
    }
    if (error instanceof FetchError) throw error;
    throw new FetchError('interrupted', `the download of ${subject} was cut short after ${received} bytes`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', close);
  }
}

function joinChunks(chunks: readonly Uint8Array[], length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  let filled = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}

/** The error for an answer that its caller has no better words for. */
export function unexpectedStatus({ url, status }: Answer): FetchError {
  if (status === 404 || status === 410) {
    return new FetchError('missing', `${describeUrl(url)} does not exist (status ${status})`);
  }
  if (status === 407) return new FetchError('unreachable', `the proxy for ${url.host} asks for a login (status 407)`);
  return new FetchError('invalid', `${describeUrl(url)} answered with status ${status}`);
}

export function isDenied({ status }: Answer): boolean {
  return status === 401 || status === 403;
}
