/** What the page and the command know of published charts. `client.ts` implements it. */
import { InputError } from '../../data/input-error.ts';

/** A published chart, as a project or the command line names it. */
export interface ChartRequest {
  /** A chart repository, `oci://…`, the address of an archive, or `catalog:ID`. */
  source: string;
  /** The chart's name in a repository. */
  chart?: string;
  /** A version or a range. Without one, the catalogue's for `catalog:ID`, or else the newest that is no pre-release. */
  version?: string;
  /** `sha256:` and the hash of the archive. Any other archive is refused. */
  digest?: string;
}

export interface FetchedChart {
  name: string;
  /** As the source lists it, so that asking for it again finds this chart. */
  version: string;
  digest: string;
  archive: Uint8Array;
}

export interface ChartVersion {
  version: string;
  /** Empty for a registry, which lists only tags. */
  appVersion: string;
}

export interface ListedChart {
  name: string;
  description: string;
  deprecated: boolean;
  /** Newest first. */
  versions: ChartVersion[];
}

export interface Progress {
  /** What is being fetched, as in "the index of charts.example.com". */
  subject: string;
  received: number;
  total?: number;
  /** Set while waiting to try again. */
  retry?: { reason: string; seconds: number };
}

export interface FetchOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Answer from the cache, and make no request. */
  offline?: boolean;
}

/** Each method rejects with an `InputError`, or with the signal's reason. */
export interface ChartClient {
  listCharts(repository: string, options?: FetchOptions): Promise<ListedChart[]>;
  /** Newest first, pre-releases included. */
  listVersions(request: ChartRequest, options?: FetchOptions): Promise<ChartVersion[]>;
  fetchChart(request: ChartRequest, options?: FetchOptions): Promise<FetchedChart>;
}

/**
 * - `unreachable`: no answer came, or the browser may not read it.
 * - `interrupted`: the answer was cut short, or the server was too busy to give one.
 * - `login`: the server wants a login, or refused the one that it was given.
 * - `missing`: the server has no such repository, chart or version.
 * - `mismatch`: the archive is not the one that was pinned or listed.
 * - `offline`: it is not in the cache.
 * - `invalid`: the answer is no index, manifest or chart, or is too large.
 */
export type FetchFailure = 'unreachable' | 'interrupted' | 'login' | 'missing' | 'mismatch' | 'offline' | 'invalid';

/** The message never holds a credential, a query or the body of an answer. */
export class FetchError extends InputError {
  readonly kind: FetchFailure;

  constructor(kind: FetchFailure, message: string) {
    super(message);
    this.kind = kind;
  }
}
