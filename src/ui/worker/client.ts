import { type Remote, wrap } from 'comlink';
import type { Engine } from '../../engine/protocol.ts';
import type { AddonResult } from '../../pipeline/result.ts';
import type { Project } from '../../project/project.ts';
import type { Environment } from '../../project/resolve.ts';
import type { SaveRequest } from '../../project/saved/saved.ts';
import type { OpenedSource, SourceFiles } from '../../sources/source.ts';
import type { BriefResult } from './brief-results.ts';
import { ChangeReader } from './changes.ts';
import type { WorkerApi } from './engine.worker.ts';

/** Twice the time that the step budget gives one render. */
const STALL_SECONDS = 20;

type Answer<M extends keyof Engine> = Awaited<ReturnType<Engine[M]>>;

type SavedAs<R extends SaveRequest> = Extract<Answer<'save'>, { kind: R['kind'] }>;

type Dumps = Parameters<Engine['setDumps']>[0];

interface Connection {
  worker: Worker;
  api: Remote<WorkerApi>;
  /** Rejects each call that is under way. */
  pending: Set<(error: Error) => void>;
  provided: Set<string>;
  changes: ChangeReader;
  /** The dumps that it was last sent, and when it has read them. Absent while there never were any. */
  dumps?: { sent: Dumps; ready: Promise<unknown> };
}

/** The engine in a worker. A worker that dies or stalls fails its calls, and the next call starts another. */
export class EngineClient {
  private connection: Connection | undefined;
  private watchdog: ReturnType<typeof setTimeout> | undefined;

  /** `sources` are those that the page has opened, by digest. Each worker is given them, and the dumps, before it is asked anything. */
  constructor(
    private readonly sources: ReadonlyMap<string, SourceFiles>,
    private readonly dumps: () => Dumps,
  ) {}

  call<M extends keyof Engine>(method: M, ...args: Parameters<Engine[M]>): Promise<Answer<M>> {
    return this.send(({ api }) => api.call(method, args)) as Promise<Answer<M>>;
  }

  /** `Engine.save`, with the result type that fits the request. The generic `call` cannot infer it. */
  save<R extends SaveRequest>(project: Project, request: R): Promise<SavedAs<R>> {
    return this.call('save', project, request) as Promise<SavedAs<R>>;
  }

  /** `openSource`, after which this worker need not be sent the files again. */
  openSource(...args: Parameters<Engine['openSource']>): Promise<SourceFiles<OpenedSource>> {
    return this.send(async ({ api, provided }) => {
      const opened = (await api.call('openSource', args)) as SourceFiles<OpenedSource>;
      provided.add(opened.source.digest);
      return opened;
    });
  }

  /** `evaluate`, with only the results that differ from those of the previous call. */
  evaluateChanges(environment: Environment): Promise<AddonResult[]> {
    return this.send(async ({ api, changes }) => changes.read(await api.evaluateChanges(environment)));
  }

  /** `evaluate`, with little more than each addon's errors and warnings. */
  evaluateBriefly(environment: Environment): Promise<Map<string, BriefResult>> {
    return this.send(({ api }) => api.evaluateBriefly(environment));
  }

  private send<T>(request: (connection: Connection) => Promise<T>): Promise<T> {
    const connection = this.connection ?? this.connect();
    const { api, pending, provided } = connection;
    for (const [digest, source] of this.sources) {
      if (!provided.has(digest)) void api.call('provide', [source]);
      provided.add(digest);
    }
    const dumps = this.dumps();
    if (connection.dumps ? connection.dumps.sent !== dumps : dumps.size) {
      connection.dumps = { sent: dumps, ready: api.call('setDumps', [dumps]) };
    }
    return new Promise((resolve, reject) => {
      pending.add(reject);
      if (pending.size === 1) this.watch();
      (connection.dumps?.ready.then(() => request(connection)) ?? request(connection))
        .then(resolve, reject)
        .finally(() => {
          pending.delete(reject);
          this.watch();
        });
    });
  }

  private connect(): Connection {
    const worker = new Worker(new URL('./engine.worker.ts', import.meta.url), { type: 'module' });
    worker.addEventListener('error', () => this.disconnect('The renderer stopped unexpectedly.'));
    const api = wrap<WorkerApi>(worker);
    this.connection = { worker, api, pending: new Set(), provided: new Set(), changes: new ChangeReader() };
    return this.connection;
  }

  private watch(): void {
    clearTimeout(this.watchdog);
    if (!this.connection?.pending.size) return;
    const reason = `The renderer gave no answer within the limit of ${STALL_SECONDS} seconds.`;
    this.watchdog = setTimeout(() => this.disconnect(reason), STALL_SECONDS * 1000);
  }

  private disconnect(reason: string): void {
    const { connection } = this;
    this.connection = undefined;
    clearTimeout(this.watchdog);
    connection?.worker.terminate();
    for (const reject of connection?.pending ?? []) reject(new Error(reason));
  }
}
