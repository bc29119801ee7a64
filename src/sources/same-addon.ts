import { filesUnder, intoFolder } from '../data/files.ts';
import { unlessBadInput } from '../data/input-error.ts';
import { digestFiles } from './file-sets.ts';
import type { Library } from './library.ts';
import type { OpenedSource } from './source.ts';

/** The source with its fingerprint, where its files are at hand and its format has one. */
export function withFingerprint(source: OpenedSource, library: Library): OpenedSource {
  const fingerprint = unlessBadInput(() => library.load(source).addon.fingerprint?.());
  return fingerprint ? { ...source, fingerprint } : source;
}

/** Whether files at hand are the addon that a link or a stored project names, as an archive or a folder of any name. */
export function isSameAddon(wanted: OpenedSource, offered: OpenedSource, library: Library): boolean {
  if (wanted.digest === offered.digest) return wanted.entry === offered.entry;
  if (wanted.fingerprint) return wanted.fingerprint === withFingerprint(offered, library).fingerprint;
  // The digest includes paths, so the offered files are moved to the wanted entry's folder before they are hashed.
  const folderOf = ({ entry }: OpenedSource): string => entry && `${entry}/`;
  const files = filesUnder(library.filesOf(offered) ?? new Map(), folderOf(offered));
  return digestFiles(new Map(intoFolder(files, folderOf(wanted)))) === wanted.digest;
}
