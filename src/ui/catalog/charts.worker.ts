/** Reads indexes and unpacks archives, which would otherwise hold up the page or a render. */
import { expose } from 'comlink';
import { InputError } from '../../data/input-error.ts';
import { namedBy, parseAddress } from '../../sources/remote/address.ts';
import { digestOf, unpackChart } from '../../sources/remote/archive.ts';
import { storeChart } from '../../sources/remote/cache.ts';
import { answerCall, type ChartCall, type ChartReply } from '../../sources/remote/calls.ts';
import type { ChartClient, ChartRequest } from '../../sources/remote/charts.ts';
import { RemoteCharts } from '../../sources/remote/client.ts';
import { missingDependencies } from '../../sources/remote/dependencies.ts';
import { isInRange } from '../../sources/remote/versions.ts';
import { browserCache } from './browser-cache.ts';
import { browserTransport } from './browser-transport.ts';

const clients = new Map<string | undefined, ChartClient>();
const running = new Map<number, AbortController>();

const api = {
  async answer(
    id: number,
    call: ChartCall,
    mirror: string | undefined,
    reply: (message: ChartReply) => void,
  ): Promise<void> {
    const client =
      clients.get(mirror) ?? new RemoteCharts({ transport: browserTransport, cache: browserCache, mirror });
    const controller = new AbortController();
    clients.set(mirror, client);
    running.set(id, controller);
    await answerCall(client, call, reply, controller.signal);
    running.delete(id);
  },
  cancel: (id: number): void => running.get(id)?.abort(),
  unpackChart,
  missingDependencies,

  /** Puts into the cache an archive that the user fetched by other means, if it is the chart that was asked for. */
  async adopt(request: ChartRequest, archive: Uint8Array, fileName: string): Promise<void> {
    const address = parseAddress(request);
    const { name, version } = unpackChart(archive, fileName);
    const digest = digestOf(archive);
    const isNamed = address.kind === 'archive' || namedBy(address).chart === name;
    if (!isNamed || (request.version && !isInRange(version, request.version))) {
      throw new InputError(`${fileName} holds another chart or version: ${name} ${version}`);
    }
    if (request.digest && !digest.endsWith(request.digest.toLowerCase())) {
      throw new InputError(`${fileName} does not have the digest that the project pins`);
    }
    await storeChart(browserCache, address, { name, version, digest, archive });
  },
};

export type ChartWorker = typeof api;

expose(api);
