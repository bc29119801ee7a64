import { answerCall, CHART_CALL, type ChartReply, encodeReply } from '../../sources/remote/calls.ts';
import type { ChartClient } from '../../sources/remote/charts.ts';
import type { Context } from '../context.ts';
import { createNodeClient } from '../remote/client.ts';
import { type Route, readJson } from './route.ts';

/**
 * Fetches for the page what browsers may not. It is no proxy: what it returns was parsed as an index or a list of tags,
 * or was opened as a chart. A page that hangs up cancels the download.
 */
export function chartRoute({ env, tell }: Context, offline = false): Route {
  let client: ChartClient | undefined;
  return async (request, response) => {
    const call = await readJson(request, CHART_CALL);
    client ??= createNodeClient(env, tell);
    const controller = new AbortController();
    response.on('close', () => controller.abort());
    response.writeHead(200, { 'Content-Type': 'application/x-ndjson' });
    const asked = { ...call, offline: offline || call.offline };
    const send = (reply: ChartReply): boolean =>
      response.write(`${encodeReply(offline ? blameOffline(reply) : reply)}\n`);
    await answerCall(client, asked, send, controller.signal);
    response.end();
  };
}

/** The page does not know how the command was started, so the message must say it. */
function blameOffline(reply: ChartReply): ChartReply {
  if (!('failure' in reply && reply.failure.kind === 'offline')) return reply;
  return {
    failure: { ...reply.failure, message: `${reply.failure.message}. Start addonsmith serve without --offline` },
  };
}
