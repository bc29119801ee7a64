import { applyChange, applyTextChange, type Change, readIfValid } from '../../project/merge.ts';
import { newProject, type Project } from '../../project/project.ts';
import { toDocument } from '../../project/serialize.ts';
import { messageOf } from '../state/notices.ts';
import type { State, Store } from '../state/store.ts';
import type { ProjectStorage, Stored } from './project-storage.ts';
import type { TabCopy } from './tab-copy.ts';

/** An edit is saved at once. A burst of typing is saved when it pauses, or after the longer time if it does not. */
const PAUSE_MS = 200;
const LONGEST_WAIT_MS = 2000;

export interface AutosaveParts {
  store: Store;
  storage: ProjectStorage;
  copy: TabCopy;
  /** Is told why work is not being saved, and `undefined` once it is. */
  report(cause: string | undefined): void;
}

/**
 * Keeps the store's project and its storage in step, in both directions. The tab's copy is written at each keystroke.
 * What others write is merged in field by field, and never enters the undo history.
 */
export class Autosave {
  /** What the storage held when this tab last read or wrote it. */
  private stored: Stored | undefined;
  /**
   * The common ancestor for merges: the last stored project whose edits are all in the store's project. While a file
   * does not parse in this tab, others' edits to it cannot be merged, so its older text stays here.
   */
  private base: Project | undefined;
  /** The store's project when it was last stored in full. There is nothing to save while the two are identical. */
  private saved: Project | undefined;
  private readonly lastParsed = new Map<string, string>();
  /** Each file's texts since the last sync. If the present one does not parse, they are searched for one that does. */
  private readonly passed = new Map<string, string[]>();
  private editedAt = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private waitingSince: number | undefined;
  private queue = Promise.resolve();
  private endings: (() => void)[] = [];
  private copyFailure: string | undefined;

  constructor(private readonly parts: AutosaveParts) {}

  /** This tab's copy with what others have stored since, else the stored project, else `fresh`. */
  async load(fresh?: Project): Promise<{ project: Project; notices: readonly string[] } | undefined> {
    const [stored, copy] = await Promise.all([this.parts.storage.read(), this.parts.copy.read()]);
    this.stored = stored;
    this.base = (copy.project && copy.base) ?? stored?.project ?? fresh;
    for (const [file, text] of this.base?.files ?? []) this.lastParsed.set(file, text);
    if (!copy.project) {
      this.saved = this.base;
      return this.base && { project: this.base, notices: stored?.notices ?? [] };
    }
    const project = stored ? await this.merge(copy.project, stored) : copy.project;
    if (stored) this.base = this.caughtUp(project, stored);
    const [own, known] = [project, this.base ?? project].map((one) => JSON.stringify(toDocument(one)));
    if (own === known && (stored || copy.base)) this.saved = project;
    return { project, notices: [] };
  }

  /** Call it once the store shows what `load` gave. */
  start(): void {
    const { store, storage } = this.parts;
    const { project } = store.getState();
    store.setState({ keepsCredentials: this.stored?.hasCredentials ?? false });
    if (project) this.writeCopy(project);
    if (this.base) this.setBase(this.base);
    this.endings = [
      store.subscribe((state, previous) => this.follow(state, previous)),
      storage.watch(() => void this.sync()),
    ];
    if (project !== this.saved) this.syncSoon();
  }

  /** Saves what is left, and then leaves the store alone. */
  async stop(): Promise<void> {
    if (this.isUnsaved()) await this.sync();
    clearTimeout(this.timer);
    for (const end of this.endings.splice(0)) end();
  }

  isUnsaved(): boolean {
    return this.parts.store.getState().project !== this.saved;
  }

  /** Writes the project now, whether or not it has changed. */
  rewrite(): Promise<void> {
    this.saved = undefined;
    return this.sync();
  }

  /** The edits that the storage lacks, if there are any. */
  unsavedChange(): Change<Project> | undefined {
    const { project } = this.parts.store.getState();
    if (!project || !this.isUnsaved()) return undefined;
    const from = this.stored ? (this.saved ?? this.base ?? this.stored.project) : newProject(project.spec.kubeVersion);
    return { from, to: project };
  }

  /** For a page that is closing. `storable` gives the stored project with as many of the unsaved edits as it may hold. */
  saveAtOnce(storable: (stored: Project, unsaved: Change<Project>) => Project): void {
    const { stored } = this;
    const unsaved = this.unsavedChange();
    if (!unsaved) return;
    const fit = storable(stored?.project ?? unsaved.from, unsaved);
    const written = this.parts.storage.writeAtOnce?.(fit, stored?.revision);
    if (written) this.noteWritten(written);
  }

  /** Takes in what others have stored, and stores what this tab has changed. */
  sync(): Promise<void> {
    clearTimeout(this.timer);
    this.waitingSince = undefined;
    this.queue = this.queue.then(() => this.exchange()).catch((error) => this.parts.report(messageOf(error)));
    return this.queue;
  }

  private follow({ project, epoch }: State, previous: State): void {
    if (!project || project === previous.project) return;
    this.writeCopy(project);
    for (const [file, earlier] of previous.project?.files ?? []) {
      if (earlier !== project.files.get(file)) this.passed.set(file, [...(this.passed.get(file) ?? []), earlier]);
    }
    const isBurst = epoch === previous.epoch && Date.now() - this.editedAt < PAUSE_MS;
    this.editedAt = Date.now();
    this.syncSoon(isBurst ? PAUSE_MS : 0);
  }

  private updateLastParsed(): void {
    const files = this.parts.store.getState().project?.files;
    for (const [file, texts] of this.passed) {
      const parsed = [...texts, files?.get(file) ?? ''].findLast(readIfValid);
      if (parsed !== undefined) this.lastParsed.set(file, parsed);
    }
    this.passed.clear();
  }

  private syncSoon(pause = PAUSE_MS): void {
    this.waitingSince ??= Date.now();
    clearTimeout(this.timer);
    this.timer = setTimeout(() => void this.sync(), Math.min(pause, this.waitingSince + LONGEST_WAIT_MS - Date.now()));
  }

  private async exchange(): Promise<void> {
    const { store, storage, report } = this.parts;
    while (this.endings.length) {
      const stored = await storage.read();
      this.updateLastParsed();
      await this.takeIn(stored);
      const { project } = store.getState();
      if (!project || !this.endings.length) return;
      // A storage that could not be read may have been mended.
      if (project === this.saved) return stored && report(undefined);
      const written = await storage.write(project, { over: this.stored?.revision, lastParsed: this.lastParsed });
      if (written === 'outdated') continue;
      this.saved = project;
      if (written) this.noteWritten(written);
      // A visit stores nothing, so a failure to write the tab's copy then means that the work is not saved.
      return report(written ? undefined : this.copyFailure);
    }
  }

  private async takeIn(stored: Stored | undefined): Promise<void> {
    const { store } = this.parts;
    const before = this.stored;
    const own = store.getState().project;
    if (!own || !this.endings.length) return;
    this.stored = stored;
    if (!stored || stored.project === this.base) return;
    if (stored.hasCredentials !== before?.hasCredentials) store.setState({ keepsCredentials: stored.hasCredentials });
    // Another tab had the device forget the credentials. Those of this tab last as long as it does.
    if (before?.hasCredentials && !stored.hasCredentials) return this.setBase(stored.project);
    const merged = await this.merge(own, stored);
    const present = store.getState().project;
    if (!present || !this.endings.length) return;
    this.setBase(this.caughtUp(merged, stored));
    if (merged === own) return;
    if (this.saved === own) this.saved = merged;
    store.setState(({ epoch }) => ({ project: applyChange(present, { from: own, to: merged }), epoch: epoch + 1 }));
  }

  private async merge(own: Project, { project: to }: Stored): Promise<Project> {
    const from = this.base ?? to;
    for (const [file, text] of this.lastParsed) {
      const change = { from: from.files.get(file) ?? '', to: to.files.get(file) ?? text };
      this.lastParsed.set(file, applyTextChange(text, change));
    }
    const { storage } = this.parts;
    const merged = storage.reconcile ? await storage.reconcile(own, { from, to }) : applyChange(own, { from, to });
    // A storage without credentials has no seed either.
    return merged.seed === own.seed || this.stored?.hasCredentials ? merged : { ...merged, seed: own.seed };
  }

  /** The new `base` after a merge. A file that does not parse could not be merged, so it keeps its old base. */
  private caughtUp(merged: Project, stored: Stored): Project {
    return this.withLagging(stored, (file, text) => {
      const own = merged.files.get(file);
      const theirs = stored.project.files.get(file);
      return (
        !this.parts.storage.reconcile && own !== undefined && own !== theirs && text !== theirs && !readIfValid(own)
      );
    });
  }

  private noteWritten(written: Stored): void {
    const before = this.stored?.project;
    this.stored = written;
    this.setBase(this.withLagging(written, (file, text) => text !== (before?.files.get(file) ?? text)));
  }

  private withLagging({ project }: Stored, lags: (file: string, text: string) => boolean): Project {
    const lagging = [...(this.base?.files ?? [])].filter(([file, text]) => lags(file, text));
    return lagging.length ? { ...project, files: new Map([...project.files, ...lagging]) } : project;
  }

  private setBase(base: Project): void {
    this.base = base;
    this.parts.copy.write('base', base);
  }

  private writeCopy(project: Project): void {
    this.copyFailure = this.parts.copy.write('project', project);
  }
}
