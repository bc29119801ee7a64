import { existsSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, LimitError, unlessBadInput } from '../data/input-error.ts';
import { formatMegabytes, LIMITS } from '../data/limits.ts';
import type { Repository } from '../interop/import/repository.ts';
import { explainSystemError, refuseOutside } from './read-files.ts';

/** How many file names may be listed. It exceeds the usual limit, since most files of a repository are never read. */
const MAX_NAMES = LIMITS.fileCount * 20;

/** Reads a folder as far as it is asked to. `root` is a real path. A symbolic link must stay within it. */
export function diskRepository(root: string): Repository {
  const lists = new Map<string, string[] | undefined>();
  let [names, bytes] = [0, 0];

  function statsOf(path: string): Stats | undefined {
    const onDisk = join(root, path);
    if (!existsSync(onDisk)) return undefined;
    try {
      refuseOutside(root, onDisk);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError('this leads out of the folder that is being imported, or into .git', { file: path });
    }
    return statSync(onDisk);
  }

  /** Lists a folder without its symbolic links to folders, through which a walk would meet the same files twice. */
  function readNames(folder: string): string[] {
    const entries = readdirSync(join(root, folder), { withFileTypes: true }).filter(({ name }) => name !== '.git');
    names += entries.length;
    if (names > MAX_NAMES) throw new LimitError(`it holds more than ${MAX_NAMES.toLocaleString('en')} files`);
    return entries
      .filter((entry) => !entry.isSymbolicLink() || unlessBadInput(() => statsOf(join(folder, entry.name)))?.isFile())
      .map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name))
      .sort();
  }

  return {
    read(path) {
      const stats = statsOf(path);
      if (!stats?.isFile()) return undefined;
      bytes += stats.size;
      if (bytes > LIMITS.unpackedBytes) {
        throw new LimitError(`its manifests are larger than the limit of ${formatMegabytes(LIMITS.unpackedBytes)}`);
      }
      return explained(path, () => readFileSync(join(root, path)));
    },
    list(folder) {
      if (!lists.has(folder)) {
        lists.set(folder, statsOf(folder)?.isDirectory() ? explained(folder, () => readNames(folder)) : undefined);
      }
      return lists.get(folder);
    },
  };
}

function explained<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw explainSystemError(error, path);
  }
}

/** The root of the git checkout that holds a folder. A home folder may be one, and is no place to read from. */
export function checkoutOf(folder: string, home: string | undefined): string | undefined {
  for (let at = folder; dirname(at) !== at; at = dirname(at)) {
    if (at !== folder && home && existsSync(home) && at === realpathSync.native(home)) return undefined;
    if (existsSync(join(at, '.git'))) return at;
  }
  return undefined;
}
