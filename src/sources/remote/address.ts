import { closest } from 'fastest-levenshtein';
import { InputError, unlessBadInput } from '../../data/input-error.ts';
import { CATALOG, type CatalogEntry, catalogEntry, STARTER_SETS } from '../catalog.ts';
import type { ChartRequest } from './charts.ts';
import { withoutCredentials } from './credentials.ts';

export interface RepositoryAddress {
  kind: 'repository';
  url: URL;
  chart: string;
}

export interface RegistryAddress {
  kind: 'registry';
  /** With its port. */
  host: string;
  /** The path in the registry, which ends in the chart's name. */
  name: string;
  tag?: string;
  manifestDigest?: string;
}

export interface ArchiveAddress {
  kind: 'archive';
  url: URL;
}

export type ChartAddress = RepositoryAddress | RegistryAddress | ArchiveAddress;

const ARCHIVE_EXTENSION = /\.(tgz|tar\.gz|zip)$/i;
const REGISTRY_REFERENCE =
  /^oci:\/\/([^/@\s?#\\]+)\/([a-z\d][a-z\d._/-]*?)\/?(?::(\w[\w.+-]{0,127}))?(?:@(sha256:[\da-f]{64}))?$/;

export function isArchiveAddress(source: string): boolean {
  return /^https?:/i.test(source) && ARCHIVE_EXTENSION.test(source.replace(/[?#].*/s, ''));
}

/** Throws an `InputError`. */
export function parseAddress({ source, chart }: ChartRequest): ChartAddress {
  const entry = entryNamedBy(source);
  if (entry) return addressOf(entry);
  if (/^oci:/i.test(source)) return parseRegistryAddress(source, chart);
  if (isArchiveAddress(source)) return { kind: 'archive', url: parseWebAddress(source) };
  const url = parseRepositoryAddress(source);
  if (chart) return { kind: 'repository', url, chart };
  throw new InputError(`${describeUrl(url)} is not the address of a .tgz. If it is a repository, name a chart in it`);
}

function addressOf({ repository, chart }: CatalogEntry): ChartAddress {
  return parseAddress({ source: repository, chart });
}

/** Undefined for any source but `catalog:ID`. Throws an `InputError` for an id that the catalogue lacks. */
export function entryNamedBy(source: string): CatalogEntry | undefined {
  const [, id] = /^catalog:(.*)$/is.exec(source) ?? [];
  if (id === undefined) return undefined;
  const entry = catalogEntry(id);
  if (entry) return entry;
  const members = STARTER_SETS.find((set) => set.id === id)?.members.map((member) => member.id);
  if (members) {
    throw new InputError(
      `${id} is a starter set, which Add addon offers in the app. Its charts: ${members.join(', ')}`,
    );
  }
  const nearest = closest(
    id,
    CATALOG.map((known) => known.id),
  );
  throw new InputError(`the catalogue has no ${id}. The nearest is catalog:${nearest}`);
}

/** Whether the request is for a chart of the catalogue at its own address, however that is written. */
export function isInCatalog(request: ChartRequest): boolean {
  const key = addressKey(parseAddress(request));
  return CATALOG.some((entry) => addressKey(addressOf(entry)) === key);
}

/** Whether both name one chart at one address, in whatever version. An address that cannot be read names none. */
export function isSameChart(one: ChartRequest, other: ChartRequest): boolean {
  return unlessBadInput(() => addressKey(parseAddress(one)) === addressKey(parseAddress(other))) === true;
}

function parseWebAddress(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  const [scheme] = /^(?!https?:)[a-z][\w+]*:\/\//i.exec(text) ?? [];
  throw new InputError(
    scheme
      ? `${scheme} addresses cannot be read, only https://, http:// and oci://`
      : `${JSON.stringify(text.replace(/[^/]*@|\?.*/gs, ''))} is not a web address`,
  );
}

/** The repository's folder, with a closing slash, also where the address of its index was given. */
export function parseRepositoryAddress(text: string): URL {
  const url = parseWebAddress(text);
  url.pathname = url.pathname.replace(/(\/index\.yaml|\/*)$/, '/');
  url.hash = '';
  return url;
}

/** As in a chart's dependencies, `chart` may name the last step of the path. */
export function parseRegistryAddress(source: string, chart?: string): RegistryAddress {
  if (/^oci:\/\/[^/]*@/i.test(source)) {
    throw new InputError('an oci:// address cannot hold a login. Log in with "helm registry login"');
  }
  const reference = chart ? `${source.replace(/\/+$/, '')}/${chart}` : source;
  const [, host, name, tag, manifestDigest] = REGISTRY_REFERENCE.exec(reference) ?? [];
  if (!host || !name || name.includes('..') || !URL.canParse(`https://${host}`)) {
    throw new InputError(
      `${withoutCredentials(reference)} is not the address of a chart, such as oci://registry.example.com/charts/name`,
    );
  }
  return { kind: 'registry', host: host.toLowerCase(), name, tag: tag?.replaceAll('_', '+'), manifestDigest };
}

/** The chart's name and version as far as the address tells them. `helm package` names an archive NAME-VERSION.tgz. */
export function namedBy(address: ChartAddress): { chart: string; version?: string } {
  if (address.kind === 'repository') return { chart: address.chart };
  if (address.kind === 'registry') return { chart: lastStep(address.name), version: address.tag };
  const stem = lastStep(address.url.pathname).replace(/%2B/gi, '+').replace(ARCHIVE_EXTENSION, '');
  const [, chart = stem, version] = /^(.+?)-(v?\d+\.\d+.*)$/.exec(stem) ?? [];
  return { chart, version };
}

function lastStep(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A URL for messages: without its login, and without its query, which may be a signature. */
export function describeUrl(url: URL): string {
  return `${url.origin}${url.pathname.replace(/\/$/, '')}`;
}

/** The address that requests would go to, including its query, as shown when the user is asked for consent. */
export function placeOf(address: ChartAddress): string {
  return address.kind === 'registry' ? describeAddress(address) : describeUrl(address.url) + address.url.search;
}

/** Equal for addresses of the same chart, however they are written and whatever their version. */
export function addressKey(address: ChartAddress): string {
  return `${placeOf(address)} ${namedBy(address).chart}`;
}

export function describeAddress(address: ChartAddress): string {
  if (address.kind === 'registry') return `oci://${address.host}/${address.name}`;
  return address.kind === 'archive' ? describeUrl(address.url) : `${address.chart} in ${describeUrl(address.url)}`;
}

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}
