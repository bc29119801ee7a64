import { createStore, del, delMany, entries, get, set, type UseStore } from 'idb-keyval';
import type { Files } from '../../data/files.ts';
import type { Restored } from '../../project/saved/saved.ts';
import { readmeIn } from '../../sources/readme.ts';
import type { Source, SourceFiles } from '../../sources/source.ts';
import { sourceId } from '../../sources/source.ts';
import { tabKey } from './tab-storage.ts';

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
  const key = keyOf(opened.source);
  openedSources.set(key, { ...opened, readme: opened.readme ?? openedSources.get(key)?.readme });
}

function keyOf(source: Source): string {
  return source.kind === 'files' ? source.digest : sourceId(source);
}

export function readmeOf(source: Source): string | undefined {
  const opened = openedSources.get(keyOf(source));
  return opened && (opened.readme ?? readmeIn(opened.files, source.kind === 'files' ? source.entry : undefined));
}

/** Keeps the files that came with a project, and brings in from the browser's database those that it came without. */
export async function gatherFiles({ project, sources }: Restored): Promise<void> {
  for (const opened of sources) keepFiles(opened);
  for (const source of project.sources.values()) {
    if (openedSources.has(source.digest)) continue;
    try {
      const { digest } = source;
      const plain = await get<Files>(digest, database().files);
      const files = plain ?? (await readSealed(digest));
      if (!files) continue;
      openedSources.set(digest, { source, files, readme: await get<string>(readmeName(digest), database().files) });
      if (plain) await markStored(digest);
    } catch {
      // The addon then has a `missing-files` finding, which asks for the files again.
    }
  }
}

/**
 * Files that hold a credential are stored `sealed`: encrypted with a key that only this tab has, so that they outlast
 * a reload and not the tab.
 */
export async function storeFiles(digest: string, sealed: boolean): Promise<void> {
  const { files, readme } = openedSources.get(digest) ?? {};
  const name = sealed ? sealedName(digest) : digest;
  if (!files || stored.has(name)) return;
  await set(name, sealed ? (await import('./seal.ts')).seal(files, tabKey().secret) : files, database().files);
  if (readme && !sealed) await set(readmeName(digest), readme, database().files);
  await markStored(name);
  if (!sealed) return;
  // This removes any unencrypted copy from the time when credentials were remembered.
  stored.delete(digest);
  await delMany([digest, readmeName(digest)], database().files);
}

async function readSealed(digest: string): Promise<Files | undefined> {
  const sealed = await get<Files>(sealedName(digest), database().files);
  return sealed && (await import('./seal.ts')).unseal(sealed, tabKey().secret);
}

function readmeName(digest: string): string {
  return `${digest}:readme`;
}

function sealedName(digest: string): string {
  return `${tabKey().id}:${digest}`;
}

async function markStored(name: string): Promise<void> {
  await set(name, Date.now(), database().used);
  stored.add(name);
}

/** `documents` are all stored texts, readable or not: files that any of them names are kept. */
export async function deleteUnusedFiles(documents: string[]): Promise<void> {
  for (const [digest, usedAt] of await entries<string, number>(database().used)) {
    if (Date.now() - usedAt < KEEP_UNUSED_MS || documents.some((text) => text.includes(digest))) continue;
    await delMany([digest, readmeName(digest)], database().files);
    await del(digest, database().used);
  }
}
