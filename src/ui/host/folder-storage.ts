import { equalBytes } from '@noble/ciphers/utils.js';
import { base64 } from '@scure/base';
import type { Files } from '../../data/files.ts';
import type { FolderState } from '../../engine/helper-protocol.ts';
import { isProjectPath, namedPaths } from '../../project/file/paths.ts';
import type { Change } from '../../project/merge.ts';
import { PROJECT_FILE, type Project, SECRETS_FILE } from '../../project/project.ts';
import type { Restored } from '../../project/saved/saved.ts';
import type { ProjectStorage, Stored, WriteRequest } from '../persistence/project-storage.ts';
import { mergeWithFolder } from './clashes.ts';
import type { Folder } from './folder.ts';
import type { Question } from './question.ts';

/** The folder is polled, because file watchers miss files that editors and git replace, and polling a few is cheap. */
const POLL_MS = 1000;
const MAX_DETAILS = 6;

export interface FolderParts {
  folder: Folder;
  restore(files: Files): Promise<Restored>;
  /** The folder's files once the project is written onto them. */
  save(project: Project, onto: Files): Promise<Files>;
  ask(question: Question): Promise<number>;
  /** Is told which of the user's files stay in the folder although the project has ceased to name them. */
  onUnused(paths: readonly string[]): void;
}

/** A project in a folder on disk, which editors and git change as well. */
export class FolderStorage implements ProjectStorage {
  title = '';
  private version: string | undefined;
  /** The project's files as of `version`. */
  private files: Files = new Map();
  /** The project that `files` hold. It rejects if they cannot be opened. */
  private opened: Promise<Stored | undefined> = Promise.resolve(undefined);
  private lastGood: { secrets: Uint8Array | undefined; seed: string } | undefined;
  /** Files that the project named earlier. Undo may bring them back. */
  private readonly released = new Map<string, Uint8Array>();
  /** Only files that this page made are ever deleted. */
  private readonly created = new Set<string>();
  private isAsking = false;
  readonly isTrusted = true;

  constructor(
    readonly id: string,
    private readonly parts: FolderParts,
  ) {}

  async read(): Promise<Stored | undefined> {
    const state = await this.parts.folder.read({ version: this.version });
    if (state) this.opened = this.open(state);
    return this.opened;
  }

  async readRevision(revision: string): Promise<Project> {
    const files = await this.parts.folder.readRevision({ revision });
    return (await this.parts.restore(new Map(files.map(([path, content]) => [path, base64.decode(content)])))).project;
  }

  async write(project: Project, { over }: Pick<WriteRequest, 'over'>): Promise<Stored | 'outdated'> {
    const stored = await this.opened;
    if (stored?.revision !== over) return 'outdated';
    const named = namedPaths(project.spec);
    const saved = await this.parts.save(project, new Map([...this.released, ...this.files]));
    const files = new Map([...saved].filter(([path]) => isProjectPath(path, named)));
    const changed = new Map([...files].filter(([path, bytes]) => !isSame(this.files.get(path), bytes)));
    const dropped = [...this.files].filter(([path]) => !files.has(path));
    const deleted = dropped.flatMap(([path]) => (this.created.has(path) ? path : []));

    const version = changed.size ? await this.send(changed, deleted) : this.version;
    if (version === undefined) return 'outdated';
    for (const path of changed.keys()) if (!this.files.has(path) && !this.released.has(path)) this.created.add(path);
    const releasedBefore = [...this.released.keys()].join();
    for (const [path, bytes] of dropped) this.released.set(path, bytes);
    for (const path of [...files.keys(), ...deleted]) this.released.delete(path);
    const unused = [...this.released.keys()];
    if (unused.join() !== releasedBefore) this.parts.onUnused(firstFew(unused));
    const written = { revision: version, project, hasCredentials: true };
    this.version = version;
    this.files = files;
    this.lastGood = { secrets: files.get(SECRETS_FILE), seed: project.seed };
    this.opened = Promise.resolve(written);
    return written;
  }

  watch(listener: () => void): () => void {
    const look = (): void => {
      if (!document.hidden && !this.isAsking) listener();
    };
    const timer = setInterval(look, POLL_MS);
    addEventListener('focus', look);
    return () => {
      clearInterval(timer);
      removeEventListener('focus', look);
    };
  }

  async reconcile(own: Project, change: Change<Project>): Promise<Project> {
    const { mine, theirs, clashes } = mergeWithFolder(own, change);
    if (!clashes.length) return mine;
    const answer = await this.ask('The folder changed where you were editing.', clashes, ['Keep mine', 'Take theirs']);
    return answer === 0 ? mine : theirs;
  }

  private async open(state: FolderState): Promise<Stored | undefined> {
    const files = new Map(state.files.map(([path, content]) => [path, base64.decode(content)]));
    this.title = state.name;
    this.version = state.version;
    this.files = files;
    if (!files.has(PROJECT_FILE)) {
      if (!this.lastGood) return undefined;
      throw new Error(`${PROJECT_FILE} is no longer in the folder. Saving goes on once it is back.`);
    }
    const { project, notices } = await this.parts.restore(files);
    const secrets = files.get(SECRETS_FILE);
    // A folder that holds no seed gets a new one at each reading, which would change the generated keys on screen.
    const { seed } = this.lastGood && isSame(this.lastGood.secrets, secrets) ? this.lastGood : project;
    this.lastGood = { secrets, seed };
    return { revision: state.version, project: { ...project, seed }, hasCredentials: true, notices };
  }

  /** Gives the folder's new version, or undefined where someone else wrote first. */
  private async send(changed: Map<string, Uint8Array>, deleted: readonly string[]): Promise<string | undefined> {
    const encode = ([path, bytes]: [string, Uint8Array]): [string, string] => [path, base64.encode(bytes)];
    const replaceable = [...this.released].filter(([path]) => changed.has(path)).map(encode);
    for (;;) {
      const files = [...[...changed].map(encode), ...deleted.map((path): [string, null] => [path, null])];
      const outcome = await this.parts.folder.write({ version: this.version ?? '', files, replaceable });
      if (outcome.kind !== 'occupied') return outcome.kind === 'written' ? outcome.version : undefined;
      const paths = outcome.files.map(([path]) => path);
      const text = 'The folder already has files where new ones were to go.';
      if ((await this.ask(text, paths, ['Replace them', 'Use them'])) === 0) replaceable.push(...outcome.files);
      else for (const path of paths) changed.delete(path);
    }
  }

  private async ask(text: string, all: readonly string[], answers: readonly string[]): Promise<number> {
    const details = firstFew(all);
    this.isAsking = true;
    const explanation = 'Nothing is written until you choose.';
    const answer = await this.parts.ask({ kind: 'clash', text, explanation, details, answers });
    this.isAsking = false;
    return answer;
  }
}

function firstFew(all: readonly string[]): string[] {
  return [...all.slice(0, MAX_DETAILS), ...(all.length > MAX_DETAILS ? [`and ${all.length - MAX_DETAILS} more`] : [])];
}

function isSame(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? equalBytes(a, b) : a === b;
}
