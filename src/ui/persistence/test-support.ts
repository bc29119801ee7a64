import { newEngine } from '../../engine/test-support.ts';
import { withLayerText } from '../../project/edit.ts';
import type { Project } from '../../project/project.ts';
import { createStore, type Store } from '../state/store.ts';
import { UndoHistory } from '../state/undo-history.ts';
import { Autosave } from './autosave.ts';
import { BrowserStorage, type StorageEngine } from './browser-storage.ts';
import { TabCopy } from './tab-copy.ts';
import { type KeyValue, STORAGE_FULL } from './web-storage.ts';

/** Web Storage in memory. It tells nobody of a write, so a test says when each tab looks. */
export class MemoryStorage implements KeyValue {
  readonly items = new Map<string, string>();
  isFull = false;

  read(key: string): string | undefined {
    return this.items.get(key);
  }

  keys(prefix: string): string[] {
    return [...this.items.keys()].filter((key) => key.startsWith(prefix));
  }

  write(key: string, text: string | undefined): string | undefined {
    if (text === undefined) this.items.delete(key);
    else if (this.isFull) return STORAGE_FULL;
    else this.items.set(key, text);
    return undefined;
  }

  watch(): () => void {
    return () => undefined;
  }
}

export const engine = newEngine();

const storageEngine: StorageEngine = {
  restore: async (text) => engine.restore({ kind: 'document', text }),
  redact: async (project, lastParsed) => engine.save(project, { kind: 'document', lastParsed }),
  storeFiles: async () => undefined,
};

/** One load of the page, on the real engine. A reload is a new `Tab` with the same `session`. */
export class Tab {
  readonly store: Store = createStore();
  readonly history = new UndoHistory(this.store);
  readonly autosave: Autosave;
  failure: string | undefined;

  constructor(
    local: MemoryStorage,
    readonly session = new MemoryStorage(),
  ) {
    const { store } = this;
    const keepsCredentials = (): boolean => store.getState().keepsCredentials;
    this.autosave = new Autosave({
      store,
      storage: new BrowserStorage('', { local, engine: storageEngine, keepsCredentials, setAside: () => false }),
      copy: new TabCopy(session, '', async (text) => (await storageEngine.restore(text)).project),
      report: (cause) => {
        this.failure = cause;
      },
    });
  }

  async open(fresh?: Project): Promise<this> {
    this.store.setState({ project: (await this.autosave.load(fresh))?.project });
    this.autosave.start();
    return this;
  }

  get project(): Project {
    return this.store.getState().project as Project;
  }

  /** The first values file. */
  get text(): string {
    return this.project.files.values().next().value ?? '';
  }

  type(text: string): void {
    const [[key = ''], [file = '']] = [Object.keys(this.project.spec.addons), this.project.files.keys()];
    this.history.commit((project) => withLayerText(project, { key }, file, text));
  }

  save(text: string): Promise<void> {
    this.type(text);
    return this.autosave.sync();
  }
}
