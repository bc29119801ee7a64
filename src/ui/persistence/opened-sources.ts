import { createStore, del, entries, get, set, type UseStore } from 'idb-keyval';
import type { Files } from '../../data/files.ts';
import type { Restored } from '../../project/saved/saved.ts';
import type { SourceFiles } from '../../sources/source.ts';
import { sourceId } from '../../sources/source.ts';

/** Files that no project has used for this long are deleted. A visit in another tab may need younger ones. */
const KEEP_UNUSED_MS = 30 * 24 * 60 * 60 * 1000;

/** Every source that this tab has opened, with its files, by digest. */
export const openedSources = new Map<string, SourceFiles>();
const stored = new Set<string>();

let databases: { files: UseStore; used: UseStore } | undefined;

function database(): NonNullable<typeof databases> {
  databases ??= { files: createStore('addonsmith-files', 'files'), used: createStore('addonsmith-used', 'used') };
  return databases;
}

/** Keeps a source's files for the workers. */
export function keepFiles(opened: SourceFiles): void {
  const { source } = opened;
  openedSources.set(source.kind === 'files' ? source.digest : sourceId(source), opened);
}

/** Keeps the files that came with a project, and brings in from the browser's database those that it came without. */
export async function gatherFiles({ project, sources }: Restored): Promise<void> {
  for (const opened of sources) keepFiles(opened);
  for (const source of project.sources.values()) {
    if (openedSources.has(source.digest)) continue;
    try {
      const files = await get<Files>(source.digest, database().files);
      if (!files) continue;
      openedSources.set(source.digest, { source, files });
      stored.add(source.digest);
      await set(source.digest, Date.now(), database().used);
    } catch {
      // The addon's own finding asks for the files again.
    }
  }
}

export async function storeFiles(digest: string): Promise<void> {
  const files = openedSources.get(digest)?.files;
  if (!files || stored.has(digest)) return;
  await set(digest, files, database().files);
  await set(digest, Date.now(), database().used);
  stored.add(digest);
}

/** `documents` are all stored texts, readable or not: files that any of them names are kept. */
export async function deleteUnusedFiles(documents: string[]): Promise<void> {
  for (const [digest, usedAt] of await entries<string, number>(database().used)) {
    if (Date.now() - usedAt < KEEP_UNUSED_MS || documents.some((text) => text.includes(digest))) continue;
    await del(digest, database().files);
    await del(digest, database().used);
  }
}
