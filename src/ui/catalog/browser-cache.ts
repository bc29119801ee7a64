import { createStore, get, set, update } from 'idb-keyval';
import { digestOf } from '../../sources/remote/archive.ts';
import type { CachedVersion, ChartCache } from '../../sources/remote/cache.ts';

/** Archives are kept under their digests, and the versions of an address under its key. */
const store = createStore('addonsmith-charts', 'charts');

async function read<T>(key: string): Promise<T | undefined> {
  try {
    return await get<T>(key, store);
  } catch {
    return undefined;
  }
}

export const browserCache: ChartCache = {
  async read(digest) {
    const archive = await read<Uint8Array>(digest);
    return archive && digestOf(archive) === digest ? archive : undefined;
  },
  versionsOf: async (key) => (await read<CachedVersion[]>(key)) ?? [],
  async write(key, { version, digest, archive }) {
    const remember = (known: CachedVersion[] = []): CachedVersion[] => [
      ...known.filter((other) => other.version !== version),
      { version, digest },
    ];
    try {
      await set(digest, archive, store);
      await update(key, remember, store);
    } catch {
      // The chart is fetched again at the next visit.
    }
  },
};
