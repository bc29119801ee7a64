import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { encodeText } from '../../data/text.ts';
import type { CachedVersion, ChartCache } from '../../sources/remote/cache.ts';
import { writeAtomically } from '../write-file.ts';

const DIGEST = /^sha256:([\da-f]{64})$/;

/**
 * `charts/HASH.tgz` holds an archive, and `versions/KEY/VERSION` the digest that an address last gave for a version.
 * Each fact has a file of its own, so commands that run at the same time need no lock.
 */
export function diskCache(folder: string, warn: (message: string) => void): ChartCache {
  const archivePath = (digest: string): string => join(folder, 'charts', `${DIGEST.exec(digest)?.[1]}.tgz`);
  let hasWarned = false;
  return {
    async read(digest) {
      const bytes = await readFile(archivePath(digest)).catch(() => undefined);
      const isIntact = bytes && `sha256:${createHash('sha256').update(bytes).digest('hex')}` === digest;
      return isIntact ? new Uint8Array(bytes) : undefined;
    },
    async versionsOf(key) {
      const directory = join(folder, 'versions', key);
      const read = async (version: string): Promise<CachedVersion> => ({
        version,
        digest: await readFile(join(directory, version), 'utf8').catch(() => ''),
      });
      const versions = await Promise.all((await readdir(directory).catch(() => [])).map(read));
      return versions.filter(({ digest }) => DIGEST.test(digest));
    },
    async write(key, { version, digest, archive }) {
      try {
        store(archivePath(digest), archive);
        store(join(folder, 'versions', key, version), encodeText(digest));
      } catch (error) {
        if (!hasWarned) warn(`charts cannot be cached in ${folder}: ${(error as Error).message}`);
        hasWarned = true;
      }
    },
  };
}

function store(path: string, content: Uint8Array): void {
  // A chart may have come from behind a login.
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeAtomically(path, content);
}
