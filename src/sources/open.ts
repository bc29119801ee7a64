import { isArchive, unpackArchive } from '../data/archive.ts';
import type { Files } from '../data/files.ts';
import { InputError } from '../data/input-error.ts';
import type { Inspection } from '../engine/protocol.ts';
import { findEntries, selectFiles } from '../formats/index.ts';
import { isSafePath } from '../project/names.ts';
import type { OpenedSource } from '../project/project.ts';
import { restoreBundle } from '../project/saved/restore.ts';
import { checkLimits, digestBytes, digestFilesNatively } from './file-sets.ts';
import type { Library } from './library.ts';

const ARCHIVE_NAME = /\.(tgz|tar|tar\.gz|zip)$/i;
/** Values files and cluster manifests, and inventories, which often have no extension. */
const SETTINGS_NAME = /(\.(ya?ml|json|ini|txt)|(^|\/)[^./]+)$/i;

export function inspectFiles(given: Files, name: string, library: Library): Inspection {
  const files = unpackIfArchive(given);
  checkLimits(files, name);
  const restored = restoreBundle(files, library);
  if (restored) return { kind: 'workspace', restored };
  const entries = findEntries(files);
  if (entries.length) return { kind: 'addons', files, entries };
  if ([...files.keys()].some((path) => SETTINGS_NAME.test(path))) return { kind: 'values', files };
  throw new InputError(`${name} holds no chart, role, template, manifests, values or bundle`);
}

export async function openSource(files: Files, entry: string, name: string): Promise<OpenedSource> {
  const selected = selectFiles(files, entry);
  const unsafe = [...selected.keys()].find((path) => !isSafePath(path));
  if (unsafe !== undefined) throw new InputError(`the path ${JSON.stringify(unsafe)} leaves its folder`);
  return { kind: 'files', name, entry, digest: await digestFilesNatively(selected), files: selected };
}

export async function openChartArchive(bytes: Uint8Array, url: string, digest?: string): Promise<OpenedSource> {
  if (digest !== undefined && digestBytes(bytes) !== digest) {
    throw new InputError("the archive does not match the digest in the repository's index");
  }
  const files = unpackArchive(bytes);
  const chart = findEntries(files).find(({ format }) => format === 'helm');
  if (!chart) throw new InputError('this archive holds no chart');
  const name = new URL(url).pathname.split('/').at(-1) || chart.title;
  return { ...(await openSource(files, chart.path, name)), url: withoutCredentials(url) };
}

/** The address travels in links and bundles. */
function withoutCredentials(address: string): string {
  const url = new URL(address);
  Object.assign(url, { username: '', password: '', hash: '' });
  if ([...url.searchParams.keys()].some((name) => /token|sig|key|secret|pass|credential|auth|jwt/i.test(name)))
    url.search = '';
  return url.href;
}

function unpackIfArchive(files: Files): Files {
  const [only] = files;
  if (!only || files.size > 1) return files;
  const [path, bytes] = only;
  return isArchive(bytes) || ARCHIVE_NAME.test(path) ? unpackArchive(bytes) : files;
}
