/** Chart repositories and plain archives, over HTTP. */
import { closest, distance } from 'fastest-levenshtein';
import { describeAddress, describeUrl, type RepositoryAddress } from './address.ts';
import { ChartIndex, type IndexEntry } from './chart-index.ts';
import { FetchError, type FetchOptions } from './charts.ts';
import {
  basicAuthorization,
  type Download,
  download,
  isDenied,
  type Login,
  type Network,
  unexpectedStatus,
} from './download.ts';
import { SharedTasks } from './shared-tasks.ts';

/** Long enough to pick a version from a list and fetch it without reading the index twice. */
const INDEX_LIFETIME_MS = 60_000;

/** What is stored for the repository that holds an address. A query, such as a signature, may be what grants access. */
export type FindRepositoryLogin = (url: URL) => { login?: Login; query: string } | undefined;

export class Repositories {
  private readonly network: Network;
  private readonly findLogin: FindRepositoryLogin;
  private readonly downloads = new SharedTasks<ChartIndex>();
  private readonly recent = new Map<string, { index: ChartIndex; expires: number }>();

  constructor(network: Network, findLogin: FindRepositoryLogin) {
    this.network = network;
    this.findLogin = findLogin;
  }

  readIndex(repository: URL, options: FetchOptions): Promise<ChartIndex> {
    return this.downloads.run(repository.href, options, async (shared) => {
      const url = resolveIn(repository, 'index.yaml');
      const bytes = await this.read({ url, subject: `the index of ${url.host}` }, repository, shared);
      const index = new ChartIndex(bytes, describeUrl(url));
      this.forgetExpired();
      this.recent.set(repository.href, { index, expires: Date.now() + INDEX_LIFETIME_MS });
      return index;
    });
  }

  /** An index that was read a moment ago is used again if it lists exactly the version `wanted`. */
  async listVersions(address: RepositoryAddress, options: FetchOptions, wanted?: string): Promise<IndexEntry[]> {
    this.forgetExpired();
    const known = this.recent.get(address.url.href)?.index.versionsOf(address.chart);
    if (known?.some(({ version }) => version === wanted)) return known;
    const index = await this.readIndex(address.url, options);
    const versions = index.versionsOf(address.chart);
    if (versions.length) return versions;
    const nearest = index.names.length ? closest(address.chart, index.names) : '';
    const isNear = nearest && nearest !== address.chart && distance(nearest, address.chart) <= 3;
    const hint = isNear ? `. Did you mean ${nearest}?` : '';
    throw new FetchError('missing', `there is no chart ${describeAddress(address)}${hint}`);
  }

  /** `repository` is where the archive was listed, or the archive's own address. */
  readArchive(url: URL, repository: URL, subject: string, options: FetchOptions): Promise<Uint8Array> {
    return this.read({ url, subject, isArchive: true }, repository, options);
  }

  private async read(wanted: Download, repository: URL, options: FetchOptions): Promise<Uint8Array> {
    const url = new URL(wanted.url);
    const owner = url.origin === repository.origin ? repository : url;
    const stored = this.findLogin(owner);
    const login = loginIn(url) ?? loginIn(owner) ?? stored?.login;
    url.search ||= stored?.query ?? '';
    const authorization = login && basicAuthorization(login);
    const answer = await download({ ...wanted, url, authorization }, this.network, options);
    if (answer.status === 200) return answer.bytes;
    if (!isDenied(answer)) throw unexpectedStatus(answer);
    const { status, url: refuser } = answer;
    if (refuser.origin !== url.origin) {
      const problem = `${url.host} redirects to ${refuser.host}, which denies access (status ${status})`;
      throw new FetchError('login', `${problem}. A login is sent only to its own host`);
    }
    throw new FetchError(
      'login',
      login
        ? `${url.host} refused the login (status ${status})`
        : `${url.host} asks for a login (status ${status}). Store one with "helm repo add NAME URL --username USER"`,
    );
  }

  private forgetExpired(): void {
    for (const [key, { expires }] of this.recent) if (expires < Date.now()) this.recent.delete(key);
  }
}

/** As in Helm, a relative address takes the repository's query. */
export function resolveIn(repository: URL, reference: string): URL {
  const url = URL.canParse(reference, repository) ? new URL(reference, repository) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new FetchError(
      'invalid',
      `the index of ${repository.host} lists the chart at something that is no web address`,
    );
  }
  if (repository.search && !URL.canParse(reference) && url.origin === repository.origin) url.search = repository.search;
  return url;
}

/** The `user:password@` of an address. */
export function loginIn({ username, password }: URL): Login | undefined {
  // Unlike `decodeURIComponent`, the parser of queries lets a stray percent sign stand.
  const decode = (text: string): string =>
    new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';
  return username ? { username: decode(username), password: decode(password) } : undefined;
}
