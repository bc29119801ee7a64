/** Remote calls to a `ChartClient`: the messages by which the page reaches the one in its worker or in `serve`. */
import { base64 } from '@scure/base';
import * as v from 'valibot';
import { formatPlace, InputError } from '../../data/input-error.ts';
import { type ChartClient, FetchError, type FetchFailure, type FetchOptions, type Progress } from './charts.ts';

const OPTIONAL_TEXT = v.optional(v.string());

export const CHART_CALL = v.object({
  method: v.picklist(['listCharts', 'listVersions', 'fetchChart']),
  request: v.object({ source: v.string(), chart: OPTIONAL_TEXT, version: OPTIONAL_TEXT, digest: OPTIONAL_TEXT }),
  offline: v.optional(v.boolean()),
});

export type ChartCall = v.InferOutput<typeof CHART_CALL>;

export type ChartResult = Awaited<ReturnType<ChartClient[keyof ChartClient]>>;

/** A call is answered by any number of reports of progress, and then by a result or a failure. */
export type ChartReply =
  { progress: Progress } | { result: ChartResult } | { failure: { message: string; kind?: FetchFailure } };

/** Progress is throttled, because each report makes the page render. */
const PROGRESS_INTERVAL_MS = 100;

/** Never rejects. */
export async function answerCall(
  client: ChartClient,
  { method, request, offline }: ChartCall,
  reply: (message: ChartReply) => void,
  signal: AbortSignal,
): Promise<void> {
  let reported = 0;
  const onProgress = (progress: Progress): void => {
    if (progress.received && Date.now() - reported < PROGRESS_INTERVAL_MS) return;
    reported = Date.now();
    reply({ progress });
  };
  const options = { signal, offline, onProgress };
  try {
    const running =
      method === 'listCharts' ? client[method](request.source, options) : client[method](request, options);
    reply({ result: await running });
  } catch (error) {
    const place = error instanceof InputError ? formatPlace(error.place) : 'Addonsmith itself failed';
    const message = [place, error instanceof Error ? error.message : String(error)].filter(Boolean).join(': ');
    reply({ failure: { message, kind: error instanceof FetchError ? error.kind : undefined } });
  }
}

/** One line of JSON, with the archive in base64. */
export function encodeReply(reply: ChartReply): string {
  if (!('result' in reply && 'archive' in reply.result)) return JSON.stringify(reply);
  return JSON.stringify({ result: { ...reply.result, archive: base64.encode(reply.result.archive) } });
}

export function decodeReply(line: string): ChartReply {
  return JSON.parse(line, (key, value) => (key === 'archive' ? base64.decode(value) : value));
}

/** Makes a call, and hands on each reply. It rejects if the replies stop coming. */
export type SendCall = (call: ChartCall, onReply: (message: ChartReply) => void, signal?: AbortSignal) => Promise<void>;

export function clientOver(send: SendCall): ChartClient {
  function ask<T>(call: ChartCall, { signal, onProgress, offline }: FetchOptions = {}): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => reject(signal.reason), { once: true });
      const onReply = (message: ChartReply): void => {
        if (signal?.aborted) return;
        if ('progress' in message) onProgress?.(message.progress);
        else if ('result' in message) resolve(message.result as T);
        else reject(new FetchError(message.failure.kind ?? 'invalid', message.failure.message));
      };
      send({ ...call, offline }, onReply, signal).catch(reject);
    });
  }
  return {
    listCharts: (source, options) => ask({ method: 'listCharts', request: { source } }, options),
    listVersions: (request, options) => ask({ method: 'listVersions', request }, options),
    fetchChart: (request, options) => ask({ method: 'fetchChart', request }, options),
  };
}
