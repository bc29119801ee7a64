import { InputError } from '../../data/input-error.ts';
import { parseVersion } from '../../template/go/semver/version.ts';
import {
  type ChartAddress,
  describeAddress,
  entryNamedBy,
  namedBy,
  parseAddress,
  parseRegistryAddress,
  parseRepositoryAddress,
  type RegistryAddress,
  type RepositoryAddress,
} from './address.ts';
import { digestOf, unpackChart } from './archive.ts';
import { type ChartCache, findCached, storeChart } from './cache.ts';
import {
  type ChartClient,
  type ChartRequest,
  type ChartVersion,
  FetchError,
  type FetchedChart,
  type FetchOptions,
  type ListedChart,
} from './charts.ts';
import type { Network } from './download.ts';
import { findArchive, listTags, readBlob } from './registry.ts';
import { type FindRegistryLogin, RegistrySession } from './registry-session.ts';
import { type FindRepositoryLogin, Repositories, resolveIn } from './repository.ts';
import { chooseVersion, isInRange } from './versions.ts';

/** What the client takes from the page or from Node. */
export interface Platform extends Network {
  cache: ChartCache;
  findRepositoryLogin?: FindRepositoryLogin;
  findRegistryLogin?: FindRegistryLogin;
  /** A repository or a registry that is asked, by chart name and version, in place of every source. */
  mirror?: string;
}

/** A chart that was found, and not yet downloaded. */
interface Located {
  version?: string;
  /** What the source says that the archive's digest is. */
  digest?: string;
  read(subject: string): Promise<Uint8Array>;
}

export class RemoteCharts implements ChartClient {
  private readonly platform: Platform;
  private readonly repositories: Repositories;

  constructor(platform: Platform) {
    this.platform = platform;
    this.repositories = new Repositories(platform, platform.findRepositoryLogin ?? (() => undefined));
  }

  async listCharts(repository: string, options: FetchOptions = {}): Promise<ListedChart[]> {
    const source = this.platform.mirror ?? repository;
    if (options.offline) throw new FetchError('offline', 'a repository cannot be listed offline');
    if (/^oci:/i.test(source)) throw new InputError('a registry does not list its charts. Give the address of one');
    const index = await this.repositories.readIndex(parseRepositoryAddress(source), options);
    return index.names.flatMap((name) => {
      const versions = index.versionsOf(name);
      const [newest] = versions;
      if (!newest) return [];
      return {
        name,
        description: newest.description,
        deprecated: newest.deprecated,
        versions: versions.map(asVersion),
      };
    });
  }

  async listVersions(request: ChartRequest, options: FetchOptions = {}): Promise<ChartVersion[]> {
    const named = parseAddress(request);
    if (options.offline)
      throw new FetchError('offline', `the versions of ${describeAddress(named)} are unknown offline`);
    const address = this.mirrored(named);
    if (address.kind === 'archive') return [];
    if (address.kind === 'registry') return listTags(this.connect(address, options));
    return (await this.repositories.listVersions(address, options)).map(asVersion);
  }

  async fetchChart(request: ChartRequest, options: FetchOptions = {}): Promise<FetchedChart> {
    const usual = request.version || request.digest ? undefined : entryNamedBy(request.source)?.version;
    if (!usual) return this.fetchVersion(request, options);
    try {
      return await this.fetchVersion({ ...request, version: usual }, options);
    } catch (error) {
      // A mirror or the cache may lack the catalogue's version, so this falls back to the newest that it has.
      if (!(error instanceof FetchError && (error.kind === 'missing' || error.kind === 'offline'))) throw error;
      return this.fetchVersion(request, options);
    }
  }

  private async fetchVersion(request: ChartRequest, options: FetchOptions): Promise<FetchedChart> {
    const { cache } = this.platform;
    const address = parseAddress(request);
    // An index gives digests without their prefix, and people copy them from there.
    const pin = request.digest?.toLowerCase().replace(/^(?!sha256:)/, 'sha256:');
    const version = wantedVersion(address, request.version);
    const cached = (pin || options.offline) && (await findCached(cache, address, version, pin));
    if (cached) return cached;
    if (options.offline) {
      const wanted = version ? `version ${version} of ` : '';
      throw new FetchError(
        'offline',
        `${wanted}${describeAddress(address)} is not in the cache${pin ? ` as ${pin}` : ''}`,
      );
    }

    const asked = this.mirrored(address);
    const located = await this.locate(asked, version ?? namedBy(address).version, options);
    const subject = [namedBy(asked).chart, located.version ?? namedBy(asked).version].filter(Boolean).join(' ');
    const archive = (located.digest && (await cache.read(located.digest))) || (await located.read(subject));
    const digest = digestOf(archive);
    if (located.digest && digest !== located.digest) throw notAsListed(archive, subject, asked);
    if (pin && digest !== pin) {
      throw new FetchError(
        'mismatch',
        `${subject} is pinned to the digest ${pin}, but ${describeAddress(asked)} has ${digest}. ` +
          'If you changed the version, or trust the new archive, replace the digest',
      );
    }
    const own = unpackChart(archive, asked.kind === 'archive' ? describeAddress(asked) : subject);
    const chart = { name: own.name, version: located.version ?? own.version, digest, archive };
    if (version && chart.version !== version && !isInRange(chart.version, version)) {
      throw new FetchError('mismatch', `${describeAddress(asked)} is version ${chart.version}, not ${version}`);
    }
    await storeChart(cache, address, chart);
    return chart;
  }

  private mirrored(address: ChartAddress): ChartAddress {
    const { mirror } = this.platform;
    if (!mirror) return address;
    const mirrored = parseAddress({ source: mirror, chart: namedBy(address).chart });
    return mirrored.kind === 'registry' && address.kind === 'registry'
      ? { ...mirrored, manifestDigest: address.manifestDigest }
      : mirrored;
  }

  private async locate(address: ChartAddress, version: string | undefined, options: FetchOptions): Promise<Located> {
    if (address.kind === 'repository') return this.locateInRepository(address, version, options);
    if (address.kind === 'registry') return this.locateInRegistry(address, version, options);
    return { read: (subject) => this.repositories.readArchive(address.url, address.url, subject, options) };
  }

  private async locateInRepository(
    address: RepositoryAddress,
    wanted: string | undefined,
    options: FetchOptions,
  ): Promise<Located> {
    const listed = await this.repositories.listVersions(address, options, wanted);
    const { version, digest, url } = chooseVersion(listed, wanted, describeAddress(address));
    if (url.startsWith('oci:')) {
      // Such an index may list the manifest's digest instead of the archive's, so the digest is taken from the
      // registry.
      const inRegistry = parseRegistryAddress(url);
      return { ...(await this.locateInRegistry(inRegistry, inRegistry.tag ?? version, options)), version };
    }
    const archive = resolveIn(address.url, url);
    return {
      version,
      digest,
      read: (subject) => this.repositories.readArchive(archive, address.url, subject, options),
    };
  }

  private async locateInRegistry(
    address: RegistryAddress,
    wanted: string | undefined,
    options: FetchOptions,
  ): Promise<Located> {
    const session = this.connect(address, options);
    const subject = describeAddress(address);
    const choose = async (): Promise<string> => chooseVersion(await listTags(session), wanted, subject).version;
    const found = (digest: string, version?: string): Located => ({
      version,
      digest,
      read: (name) => readBlob(session, digest, name),
    });
    // A version is tried as a tag first, as in Helm. Where there is no such tag, it may be spelt otherwise in the list.
    const exact = address.manifestDigest ?? (wanted && parseVersion(wanted) ? wanted : undefined);
    const direct = exact && (await findArchive(session, exact));
    if (direct) return found(direct, address.manifestDigest ? undefined : wanted);
    const reference = address.manifestDigest ?? (await choose());
    const digest = reference !== exact && (await findArchive(session, reference));
    if (!digest) throw new FetchError('missing', `${subject} has no manifest for ${reference}`);
    return found(digest, reference);
  }

  private connect(address: RegistryAddress, options: FetchOptions): RegistrySession {
    const { findRegistryLogin = async () => undefined } = this.platform;
    return new RegistrySession(address, this.platform, findRegistryLogin, options);
  }
}

function asVersion({ version, appVersion }: ChartVersion): ChartVersion {
  return { version, appVersion };
}

function wantedVersion(address: ChartAddress, version: string | undefined): string | undefined {
  const tag = address.kind === 'registry' ? address.tag : undefined;
  if (tag && version && tag !== version) {
    throw new InputError(`${describeAddress(address)} is given with the tag ${tag}, but the version ${version}`);
  }
  return tag ?? (version?.trim() || undefined);
}

function notAsListed(archive: Uint8Array, subject: string, address: ChartAddress): FetchError {
  // This throws for what is no chart at all, such as a login page. That explains more than a wrong digest would.
  unpackChart(archive, subject);
  if (archive[0] !== 0x1f) {
    return new FetchError(
      'unreachable',
      `${subject} cannot be verified: its host labels it Content-Encoding: gzip, so the browser has altered it`,
    );
  }
  return new FetchError(
    'mismatch',
    `${subject} does not match the digest that is listed for ${describeAddress(address)}`,
  );
}
