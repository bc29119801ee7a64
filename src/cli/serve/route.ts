import type { IncomingMessage, ServerResponse } from 'node:http';
import * as v from 'valibot';
import { InputError, unlessBadInput } from '../../data/input-error.ts';
import { formatMegabytes } from '../../data/limits.ts';
import { decodeText } from '../../data/text.ts';
import { parseJson } from '../../project/serialize.ts';

/** Answers a POST that has passed the guard. An `InputError` that it throws goes to the page as a `Refusal`. */
export type Route = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

/** Routes by path, without the leading slash, and the token that they ask for. */
export interface GuardedRoutes {
  token: string;
  routes: ReadonlyMap<string, Route>;
}

/** Throws an `InputError` for a body that is too large, or not of that shape. */
export async function readJson<T>(request: IncomingMessage, shape: v.GenericSchema<T>, maxBytes = 65_536): Promise<T> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    length += chunk.length;
    if (length > maxBytes) throw new InputError(`the request is larger than the limit of ${formatMegabytes(maxBytes)}`);
    chunks.push(chunk);
  }
  const data = unlessBadInput(() => parseJson(decodeText(Buffer.concat(chunks))));
  if (!v.is(shape, data)) throw new InputError('the request is not one that this version of Addonsmith makes');
  return data;
}

export function sendJson(response: ServerResponse, data: unknown, status = 200): void {
  response.writeHead(status, { 'Content-Type': 'application/json' }).end(JSON.stringify(data));
}
