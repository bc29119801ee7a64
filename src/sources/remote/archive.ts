import { isArchive, unpackArchive } from '../../data/archive.ts';
import type { Files } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import { decodeText } from '../../data/text.ts';
import { readMap, readMetadata } from '../../formats/helm/chart/metadata.ts';
import { digestBytes } from '../file-sets.ts';
import { FetchError } from './charts.ts';

export interface UnpackedChart {
  name: string;
  version: string;
  /** With `Chart.yaml` at the top. */
  files: Files;
}

/** An archive is unpacked once to verify it, and the result is wanted again to load it. */
const UNPACKED = new WeakMap<Uint8Array, UnpackedChart>();

export function digestOf(bytes: Uint8Array): string {
  return `sha256:${digestBytes(bytes)}`;
}

/** Throws a `FetchError` that begins with `subject`. */
export function unpackChart(archive: Uint8Array, subject: string): UnpackedChart {
  try {
    const chart = UNPACKED.get(archive) ?? unpack(archive);
    UNPACKED.set(archive, chart);
    return chart;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new FetchError('invalid', `${subject} cannot be opened: ${error.message}`);
  }
}

function unpack(archive: Uint8Array): UnpackedChart {
  if (!isArchive(archive)) {
    const isPage = /^\s*</.test(decodeText(archive.subarray(0, 100)));
    throw new InputError(`it is ${isPage ? 'a web page, ' : ''}not an archive`);
  }
  const all = [...unpackArchive(archive)];
  const [top] = all.filter(([path]) => /^([^/]+\/)?Chart\.yaml$/.test(path)).sort(([a], [b]) => a.length - b.length);
  if (!top) throw new InputError('the archive holds no chart');
  const folder = top[0].slice(0, -'Chart.yaml'.length);
  const { name, version } = readMetadata(readMap(decodeText(top[1])));
  const inside = all.filter(([path]) => path.startsWith(folder));
  return { name, version, files: new Map(inside.map(([path, bytes]) => [path.slice(folder.length), bytes])) };
}
