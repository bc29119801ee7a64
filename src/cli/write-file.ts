import { randomBytes } from 'node:crypto';
import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { explainSystemError } from './read-files.ts';

/**
 * Replaces a file whole or not at all. It keeps its permissions, unless it holds a secret: then only its owner may read
 * it. Throws an `InputError`. The usual libraries do not serve: they take a short write, as on a full disk, for success.
 */
export function writeAtomically(path: string, data: Uint8Array, { secret = false } = {}): void {
  let temporary: string | undefined;
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    // A device or a pipe is written to, not replaced.
    if (existing && !existing.isFile()) {
      writeFileSync(path, data);
      return;
    }
    const target = existing ? realpathSync(path) : path;
    const mode = secret ? 0o600 : existing && existing.mode & 0o777;
    temporary = join(dirname(target), `.addonsmith-${randomBytes(6).toString('hex')}.tmp`);
    writeFileSync(temporary, data, { flag: 'wx', mode, flush: true });
    // The umask has applied to the new file.
    if (mode !== undefined) chmodSync(temporary, mode);
    renameSync(temporary, target);
  } catch (error) {
    if (temporary) rmSync(temporary, { force: true });
    throw explainSystemError(Object.assign(error as Error, { path }), path);
  }
}
