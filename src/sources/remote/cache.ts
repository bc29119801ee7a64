import { encodeText } from '../../data/text.ts';
import { addressKey, type ChartAddress, describeAddress, namedBy } from './address.ts';
import { digestOf, unpackChart } from './archive.ts';
import type { FetchedChart } from './charts.ts';
import { findVersion, isInRange, sortByVersion } from './versions.ts';

export interface CachedVersion {
  version: string;
  digest: string;
}

/** Where a platform keeps archives. A cache that cannot be read is empty, and one that cannot be written stays so. */
export interface ChartCache {
  /** Undefined also where the stored bytes no longer have this digest. */
  read(digest: string): Promise<Uint8Array | undefined>;
  /** The versions that were fetched from one address, which `key` stands for in hexadecimal digits. */
  versionsOf(key: string): Promise<CachedVersion[]>;
  write(key: string, chart: FetchedChart): Promise<void>;
}

/** A cached chart that answers the request. With a pin, it may have come from any address. */
export async function findCached(
  cache: ChartCache,
  address: ChartAddress,
  wanted: string | undefined,
  pin: string | undefined,
): Promise<FetchedChart | undefined> {
  const fetched = sortByVersion(await cache.versionsOf(keyOf(address))).filter(({ digest }) => !pin || digest === pin);
  const isSingle = pin || address.kind === 'archive' || (address.kind === 'registry' && address.manifestDigest);
  const known = isSingle && !wanted ? fetched[0] : findVersion(fetched, wanted);
  const digest = known?.digest ?? pin;
  const archive = digest && (await cache.read(digest));
  if (!archive) return undefined;
  const { name, version } = unpackChart(archive, describeAddress(address));
  if (known) return { name, version: known.version, digest, archive };
  // Someone may have edited the version and left the digest, and must not get the old chart under the new number.
  const isNamed = address.kind === 'archive' || namedBy(address).chart === name;
  return isNamed && (!wanted || isInRange(version, wanted)) ? { name, version, digest, archive } : undefined;
}

export function storeChart(cache: ChartCache, address: ChartAddress, chart: FetchedChart): Promise<void> {
  return cache.write(keyOf(address), chart);
}

function keyOf(address: ChartAddress): string {
  const manifest = (address.kind === 'registry' && address.manifestDigest) || '';
  return digestOf(encodeText(`${addressKey(address)} ${manifest}`)).slice('sha256:'.length);
}
