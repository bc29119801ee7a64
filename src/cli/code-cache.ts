/**
 * Keeps what V8 compiled of a script for the next run. Node does that itself only from version 22 on.
 *
 * A cache holds code, and nothing of the user's. Whoever can write it can run code, so it belongs beside the script, and
 * never in a folder that others share or that CI restores. Without a usable cache, the script is compiled as usual.
 */
import { isAscii } from 'node:buffer';
import { accessSync, constants, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';

const CHECKSUM_BYTES = 4;
/**
 * The share of runs that rewrite a usable cache. V8 compiles a function when it is first called, so a cache made while
 * rendering a role lacks the code for charts. Checking whether a run compiled more costs as much as writing the cache.
 */
const REFRESH_CHANCE = 1 / 8;

export interface LoadedScript<Exports> {
  exports: Exports;
  /** Whether V8 took its code from the cache. */
  wasCached: boolean;
  /** Call it when the script has done its work. It never throws. */
  saveCache(): void;
}

/** Runs a CommonJS script, with the code in `cacheFile` if that fits it. */
export function loadScript<Exports>(file: string, require: NodeJS.Require, cacheFile?: string): LoadedScript<Exports> {
  const source = readFileSync(file);
  const cachedData = cacheFile ? readCache(cacheFile, source) : undefined;
  // ASCII is a part of Latin-1, which Node decodes several times as fast as UTF-8.
  const code = `(function (exports, require) {${source.toString(isAscii(source) ? 'latin1' : 'utf8')}\n})`;
  const script = new Script(code, { filename: file, cachedData });
  // V8 rejects what another version of it wrote, or the same under other flags.
  const used = script.cachedDataRejected ? undefined : cachedData;
  const exports = {} as Exports;
  script.runInThisContext()(exports, require);
  return {
    exports,
    wasCached: used !== undefined,
    saveCache() {
      if (cacheFile && (!used || Math.random() < REFRESH_CHANCE)) writeCache(cacheFile, source, script, used?.length);
    },
  };
}

/** V8 would crash on damaged data, and would take the cache of any script of the same length, so both are checked here. */
function checksumOf(source: Buffer, data: Buffer): Buffer {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32BE(crc32(data, crc32(source)));
  return checksum;
}

function readCache(cacheFile: string, source: Buffer): Buffer | undefined {
  try {
    const content = readFileSync(cacheFile);
    const data = content.subarray(0, -CHECKSUM_BYTES);
    return checksumOf(source, data).equals(content.subarray(-CHECKSUM_BYTES)) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** The file is replaced in one step, because other runs may be reading it. */
function writeCache(cacheFile: string, source: Buffer, script: Script, presentLength = 0): void {
  const temporary = `${cacheFile}.${process.pid}.cache`;
  try {
    accessSync(dirname(cacheFile), constants.W_OK);
    const data = script.createCachedData();
    if (data.length <= presentLength) return;
    try {
      writeFileSync(temporary, Buffer.concat([data, checksumOf(source, data)]), { flag: 'wx', mode: 0o644 });
      renameSync(temporary, cacheFile);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch {
    // The installation is read-only or the disk is full, which only makes the next start slower.
  }
}
