import { type Files, filesUnder } from '../../data/files.ts';
import { InputError, unlessBadInput } from '../../data/input-error.ts';
import type { Json } from '../../data/json.ts';
import { formatPath, getAt } from '../../data/path.ts';
import { decodeText } from '../../data/text.ts';
import type { Addon } from '../../formats/addon.ts';
import { digestFiles } from '../../sources/file-sets.ts';
import type { Library } from '../../sources/library.ts';
import { specEntries } from '../file/paths.ts';
import { isFormat1, readProjectData } from '../file/read.ts';
import { formatOf } from '../file/validate.ts';
import { PROJECT_FILE, type Project } from '../project.ts';
import { resolveAddon } from '../resolve.ts';
import { holdsPlaceholder, placeholderPaths } from '../secrets/left-out.ts';
import { parseJson, readDocument } from '../serialize.ts';
import { migrateFormat1 } from './format-1.ts';
import { decodeFiles, decodeLink } from './link.ts';
import { readFolder } from './read-folder.ts';
import type { Opened, Restored, Saved } from './saved.ts';

/**
 * Opens saved state of any format. All links, documents and folders come in through here. The library gets the files
 * that came with them. Throws an `InputError`.
 */
export function restoreSaved(saved: Saved, library: Library): Restored {
  if (saved.kind !== 'folder') {
    const data = parseJson(saved.kind === 'link' ? decodeLink(saved.link) : saved.text);
    return withNotices(formatOf(data) === 1 ? migrateFormat1(data, library) : openDocument(data, library), library);
  }
  const restored = restoreFolder(saved.files, library);
  if (!restored) throw new InputError(`this is not a project or a bundle: it has no ${PROJECT_FILE}`);
  return restored;
}

/** Undefined when the files are not a project. It may have been packed within a folder. */
export function restoreFolder(given: Files, library: Library): Restored | undefined {
  const folders = new Set([...given.keys()].map((path) => path.slice(0, path.indexOf('/') + 1)));
  const files = folders.size === 1 ? filesUnder(given, [...folders].join('')) : given;
  const bytes = files.get(PROJECT_FILE);
  if (!bytes) return undefined;
  const text = decodeText(bytes);
  const opened = isFormat1(text) ? migrateFormat1(readProjectData(text), library, files) : readFolder(files);
  for (const source of opened.sources) library.provide(source);
  return withNotices(opened, library);
}

function openDocument(data: Json, library: Library): Opened {
  const { project, document } = readDocument(data);
  // The digests are recomputed, because a forged one could pass these files off as another source's.
  const carried = new Map(document.carried.map(decodeFiles).map((files) => [digestFiles(files), files]));
  const sources = [...project.sources.values()].flatMap((source) => {
    const files = carried.get(source.digest);
    return files ? [{ source, files }] : [];
  });
  for (const source of sources) library.provide(source);
  const { showing, omitted } = document;
  return { project, sources, notices: [], omitted, ...(showing && { showing }) };
}

function withNotices({ omitted, ...restored }: Opened, library: Library): Restored {
  const sentences = omitted.flatMap(([key, kind]) => {
    if (kind === 'generated') return [`The keys and passwords that ${key} generates were made anew.`];
    if (kind !== 'unparsed-values') return [];
    return [`The values of ${key} were not valid YAML when they were saved, so the unfinished text was left out.`];
  });
  const notices = [...restored.notices, ...addonNotices(restored.project, library), ...sentences];
  return { ...restored, notices: [...new Set(notices)] };
}

function addonNotices(project: Project, library: Library): string[] {
  return specEntries(project.spec).flatMap(({ key, environment, addon: spec }) => {
    const { source, version, layers, leftOut } = resolveAddon(project, key, environment);
    const load = (): Addon | undefined => unlessBadInput(() => library.load(source).addon);
    const addon = spec.version ? load() : undefined;
    const name = environment === undefined ? key : `${key} in ${environment}`;
    const notices: string[] = [];
    if (addon && spec.version && source.kind !== 'remote' && addon.version !== version) {
      notices.push(
        `${name} was configured with version ${version}, and this is version ${addon.version}. Its manifests may differ.`,
      );
    }
    const scope = environment === undefined ? 'shared' : 'environment';
    const own = layers.filter((layer) => layer.scope === scope);
    const mayLack = spec.leftOut || holdsPlaceholder(JSON.stringify(own));
    const overrides = mayLack ? unlessBadInput(() => load()?.readOverrides(own)) : undefined;
    const absent = leftOut.filter((item) => item.scope === scope && getAt(overrides, item.path) === undefined);
    const missing = [...absent.map(({ path }) => path), ...placeholderPaths(overrides)].map(formatPath);
    if (missing.length) notices.push(`Secrets of ${name} were left out. Enter them again: ${missing.join(', ')}.`);
    return notices;
  });
}
