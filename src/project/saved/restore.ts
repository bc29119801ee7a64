import { unpackArchive } from '../../data/archive.ts';
import type { Files } from '../../data/files.ts';
import { InputError } from '../../data/input-error.ts';
import { formatPath, getAt } from '../../data/path.ts';
import { decodeText } from '../../data/text.ts';
import { setValue } from '../../data/yaml/edit.ts';
import { readValues } from '../../data/yaml/values.ts';
import type { Restored, Saved } from '../../engine/protocol.ts';
import type { Addon } from '../../formats/addon.ts';
import { DOCUMENT_FILE, filesUnder, sourceFolder, valuesFolder } from '../../interop/bundle/layout.ts';
import { digestFiles } from '../../sources/file-sets.ts';
import type { Library } from '../../sources/library.ts';
import type { AddonEntry, AddonSource } from '../project.ts';
import { parseDocument, type SavedDocument, validateDocument } from './document.ts';
import { decodeFiles, decodeLink } from './link.ts';

type SavedEntry = SavedDocument['addons'][number];

export function restoreSaved(saved: Saved, library: Library): Restored {
  if (saved.kind !== 'bundle') {
    return restore(parseDocument(saved.kind === 'link' ? decodeLink(saved.link) : saved.text), library, new Map());
  }
  const restored = restoreBundle(unpackArchive(saved.bytes), library);
  if (!restored) throw new InputError(`this archive is not a bundle: it has no ${DOCUMENT_FILE}`);
  return restored;
}

/** Undefined when the files are not a bundle. It may have been packed again within a folder. */
export function restoreBundle(files: Files, library: Library): Restored | undefined {
  const folders = new Set([...files.keys()].map((path) => path.slice(0, path.indexOf('/') + 1)));
  const bundle = folders.size === 1 ? filesUnder(files, [...folders].join('')) : files;
  const bytes = bundle.get(DOCUMENT_FILE);
  return bytes && restore(parseDocument(decodeText(bytes)), library, bundle);
}

/** `bundle` holds the files that came beside the document. */
function restore(data: unknown, library: Library, bundle: Files): Restored {
  const { kubeVersion, addons: saved, sources } = validateDocument(data);
  const carried = new Map(sources.map(decodeFiles).map((files) => [digestFiles(files), files]));
  const notices: string[] = [];

  function restoreSource({ key, source }: SavedEntry): AddonSource {
    if (source.kind === 'builtin') return source;
    const bundled = filesUnder(bundle, sourceFolder(key));
    // Files are only ever filed under a digest that was computed here.
    const digest = bundled.size ? digestFiles(bundled) : source.digest;
    if (digest !== source.digest) notices.push(`The files of ${key} have changed since the bundle was made.`);
    const files = bundled.size ? bundled : (carried.get(digest) ?? library.filesOf(source));
    return files ? { ...source, digest, files } : source;
  }

  const addons = saved.map((savedEntry) => {
    const { leftOut, ...written } = savedEntry;
    let entry: AddonEntry = { ...written, source: restoreSource(savedEntry) };
    const addon = ignoringBadInput(() => library.load(entry.source).addon);
    if (addon) {
      const exported = filesUnder(bundle, valuesFolder(entry.key));
      entry = { ...(ignoringBadInput(() => recoverSecrets(entry, addon, exported)) ?? entry), version: addon.version };
    }
    notices.push(...entryNotices(entry, written.version, leftOut));
    return entry;
  });
  return { workspace: { kubeVersion, addons }, notices };
}

/** A bundle's values files are complete, so while they are still in it, nothing has to be entered again. */
function recoverSecrets(entry: AddonEntry, addon: Addon, exported: Files): AddonEntry {
  if (!exported.size || !entry.missingSecrets.length) return entry;
  const files = [...exported].map(([name, bytes]) => ({ name, text: decodeText(bytes) }));
  const complete = readValues(addon.combineValues({ files, set: [] }), addon.dialect);
  let { values } = entry;
  const missingSecrets = entry.missingSecrets.filter((path) => {
    const secret = getAt(complete, path);
    if (secret !== undefined) values = setValue(values, path, secret, addon.dialect);
    return secret === undefined;
  });
  return { ...entry, values, missingSecrets };
}

function entryNotices(
  { key, version, values, missingSecrets }: AddonEntry,
  savedVersion: string,
  leftOut: string[],
): string[] {
  const overrides = missingSecrets.length ? ignoringBadInput(() => readValues(values, 'go')) : {};
  const missing = missingSecrets.filter((path) => getAt(overrides, path) === undefined).map(formatPath);
  return [
    savedVersion !== '' &&
      version !== savedVersion &&
      `${key} was configured with version ${savedVersion}, and this is version ${version}. Its manifests may differ.`,
    missing.length > 0 && `Secrets of ${key} were left out. Enter them again: ${missing.join(', ')}.`,
    leftOut.includes('unparsed-values') &&
      `The values of ${key} were not valid YAML when they were saved, so the unfinished text was left out.`,
    leftOut.includes('generated') && `The keys and passwords that ${key} generates were made anew.`,
  ].filter((notice) => notice !== false);
}

/** The entry is restored all the same, and its evaluation tells the user what is wrong. */
function ignoringBadInput<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
