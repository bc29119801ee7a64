import type { Project } from '../../project/project.ts';
import type { Omission, Restored } from '../../project/saved/saved.ts';
import { parseProject, serializeProject, toDocument } from '../../project/serialize.ts';
import type { ProjectStorage, Stored, WriteRequest } from './project-storage.ts';
import { type KeyValue, STORAGE_FULL } from './web-storage.ts';

const DOCUMENT = 'addonsmith:project:';
const TITLE = 'addonsmith:title:';
const FORMAT_1_DOCUMENT = 'addonsmith:workspace';

/** The project that every browser starts with. It takes over the document of format 1. */
export const FIRST_PROJECT = '';
/** Takes over a document of format 1 that an old tab wrote after the first project had been migrated. */
const LATE_PROJECT = 'format-1';

/** What a browser's storage needs of the engine and of the database of files. */
export interface StorageEngine {
  /** Reads a document of any format, and brings in the files of its sources. */
  restore(text: string): Promise<Restored>;
  /** The document without credentials. */
  redact(project: Project, lastParsed: ReadonlyMap<string, string>): Promise<{ text: string; omitted: Omission[] }>;
  storeFiles(digest: string, sealed: boolean): Promise<void>;
}

export interface BrowserStorageParts {
  local: KeyValue;
  engine: StorageEngine;
  /** Whether the user wants credentials remembered on this device. */
  keepsCredentials(): boolean;
  /** Copies a document that cannot be read to a safe place. False if that failed. */
  setAside(text: string, error: Error): boolean;
}

/** The projects that this browser keeps, by title. */
export function listProjects(local: KeyValue): { id: string; title: string }[] {
  const ids = new Set(local.keys(DOCUMENT).map((key) => key.slice(DOCUMENT.length)));
  if (local.read(FORMAT_1_DOCUMENT) !== undefined) ids.add(heirOfFormat1(local));
  return [...ids].map((id) => ({ id, title: titleOf(local, id) })).sort((a, b) => a.title.localeCompare(b.title));
}

export function storedDocuments(local: KeyValue): string[] {
  return [...local.keys(DOCUMENT), FORMAT_1_DOCUMENT].flatMap((key) => local.read(key) ?? []);
}

/** Stores the opened files of a project. Those that `omitted` names hold a credential. */
export async function storeSources(project: Project, omitted: Omission[], engine: StorageEngine): Promise<void> {
  const holding = omitted.flatMap((omission) =>
    omission.kind === 'files' ? [project.sources.get(omission.source)?.digest] : [],
  );
  for (const { digest } of project.sources.values()) await engine.storeFiles(digest, holding.includes(digest));
}

/**
 * One named project in local storage. The document's text is its revision. The seed is stored only with credentials.
 */
export class BrowserStorage implements ProjectStorage {
  private known: Stored | undefined;
  /** A stored document that cannot be read. It must not be overwritten unless a copy was set aside. */
  private unreadable: { text: string; isSetAside: boolean } | undefined;

  constructor(
    readonly id: string,
    private readonly parts: BrowserStorageParts,
  ) {}

  get title(): string {
    return titleOf(this.parts.local, this.id);
  }

  async read(): Promise<Stored | undefined> {
    const text = this.readable();
    if (text === undefined) return undefined;
    if (text === this.known?.revision) return this.known;
    try {
      const { project, notices } = await this.parts.engine.restore(text);
      return this.remember(text, project, notices);
    } catch (error) {
      // Any other error is the worker's failure, and says nothing about the document.
      if (!(error instanceof Error && error.name === 'InputError')) throw error;
      this.unreadable = { text, isSetAside: this.parts.setAside(text, error) };
      return undefined;
    }
  }

  async write(project: Project, { over, lastParsed }: WriteRequest): Promise<Stored | 'outdated'> {
    const { engine, keepsCredentials } = this.parts;
    const { text, omitted } = keepsCredentials()
      ? { text: serializeProject(project), omitted: [] }
      : await engine.redact(project, lastParsed);
    if (this.readable() !== over) return 'outdated';
    // The files come first, so that a tab that follows finds them. Without them, the values are still worth saving.
    const [files] = await Promise.allSettled([storeSources(project, omitted, engine)]);
    if (this.readable() !== over) return 'outdated';
    const written = this.put(text);
    if (files.status === 'rejected') throw files.reason;
    return written;
  }

  writeAtOnce(project: Project, over: string | undefined): Stored | undefined {
    if (this.readable() !== over) return undefined;
    try {
      return this.put(this.parts.keepsCredentials() ? serializeProject(project) : JSON.stringify(toDocument(project)));
    } catch {
      // The page is closing, so nobody can be told.
      return undefined;
    }
  }

  watch(listener: () => void): () => void {
    return this.parts.local.watch(listener);
  }

  /** Throws where the browser refuses. */
  rename(title: string): void {
    const failure = this.parts.local.write(TITLE + this.id, title);
    if (failure) throw new Error(failure);
  }

  remove(): void {
    for (const key of [this.key(), TITLE + this.id]) this.parts.local.write(key, undefined);
  }

  /** The storage key of the document. Until it is migrated, that is the key of format 1. */
  private key(): string {
    const { local } = this.parts;
    const own = DOCUMENT + this.id;
    return local.read(own) === undefined && this.id === heirOfFormat1(local) ? FORMAT_1_DOCUMENT : own;
  }

  private readable(): string | undefined {
    const text = this.parts.local.read(this.key());
    return text === this.unreadable?.text ? undefined : text;
  }

  private put(text: string): Stored {
    const { local } = this.parts;
    const [earlier, own] = [this.key(), DOCUMENT + this.id];
    const isProtected = this.unreadable?.isSetAside === false && local.read(earlier) === this.unreadable.text;
    if (isProtected && earlier === own) throw new Error(STORAGE_FULL);
    const project = parseProject(text);
    const failure = local.write(own, text);
    if (failure) throw new Error(failure);
    // A document of format 1 goes only once its successor has been written and read back.
    if (earlier !== own && !isProtected && local.read(own) === text) local.write(earlier, undefined);
    return this.remember(text, project);
  }

  private remember(revision: string, project: Project, notices?: string[]): Stored {
    this.known = { revision, project, hasCredentials: revision.includes(project.seed), notices };
    return this.known;
  }
}

function heirOfFormat1(local: KeyValue): string {
  return local.read(DOCUMENT + FIRST_PROJECT) === undefined ? FIRST_PROJECT : LATE_PROJECT;
}

function titleOf(local: KeyValue, id: string): string {
  return local.read(TITLE + id) ?? (id === LATE_PROJECT ? 'From an earlier version' : 'My project');
}
