/** The page's way to published charts: through `addonsmith serve` where that gave the page, and otherwise directly. */
import { proxy, type Remote, wrap } from 'comlink';
import { getKey } from '../../data/json.ts';
import { type Refusal, ROUTES, SERVER_NAME } from '../../engine/helper-protocol.ts';
import { type ChartReply, clientOver, decodeReply, type SendCall } from '../../sources/remote/calls.ts';
import { FetchError } from '../../sources/remote/charts.ts';
import { askHelper } from '../host/helper.ts';
import { chunksOf } from './browser-transport.ts';
import type { ChartWorker } from './charts.worker.ts';

let worker: Remote<ChartWorker> | undefined;
let calls = 0;
let hasHelper = false;

export function chartWorker(): Remote<ChartWorker> {
  worker ??= wrap(new Worker(new URL('./charts.worker.ts', import.meta.url), { type: 'module' }));
  return worker;
}

/** Whether `addonsmith serve` gave this page. If it did, the browser's limits are not why a fetch failed. */
export function fetchesThroughHelper(): boolean {
  return hasHelper;
}

export const charts = clientOver(async (call, onReply, signal) => {
  // The service worker does not keep this file, so its answer says who serves the page now.
  const config = await fetch('config.json', { cache: 'no-cache' }).catch(() => undefined);
  if (config) hasHelper = config.headers.get('server') === SERVER_NAME;
  if (hasHelper) return sendToHelper(call, onReply, signal);
  const mirror = call.offline ? undefined : await readMirror(config);
  const id = ++calls;
  signal?.throwIfAborted();
  signal?.addEventListener('abort', () => void chartWorker().cancel(id), { once: true });
  await chartWorker().answer(id, call, mirror, proxy(onReply));
});

const sendToHelper: SendCall = async (call, onReply, signal) => {
  const response = await askHelper(ROUTES.charts, { body: JSON.stringify(call), signal });
  if (response?.status === 422) throw new FetchError('invalid', ((await response.json()) as Refusal).message);
  if (response?.ok) await readReplies(response, onReply).catch(() => {});
  // If a result or a failure arrived, the call has settled already, and this error is ignored.
  throw new FetchError('interrupted', 'the command that serves this page has stopped. Start it again');
};

async function readReplies({ body }: Response, onReply: (reply: ChartReply) => void): Promise<void> {
  let unfinished = '';
  for await (const text of chunksOf(body?.pipeThrough(new TextDecoderStream()))) {
    const [first = '', ...later] = text.split('\n');
    const lines = [unfinished + first, ...later];
    unfinished = lines.pop() ?? '';
    for (const line of lines) onReply(decodeReply(line));
  }
}

/** A team that hosts the site names its mirror in `config.json`. An address may be relative to the page. */
async function readMirror(response: Response | undefined): Promise<string | undefined> {
  if (response?.status === 404) return undefined;
  // Without the file, the page cannot know that it may ask the charts' own hosts.
  if (!response?.ok) throw new FetchError('unreachable', 'this site cannot be reached, so nothing can be fetched now');
  const config = await response.json().catch(() => {
    throw new FetchError('invalid', "this site's config.json is not valid JSON");
  });
  const mirror = getKey(config, 'mirror');
  if (typeof mirror !== 'string' || !mirror) return undefined;
  return mirror.includes('://') ? mirror : new URL(mirror, location.href).href;
}
