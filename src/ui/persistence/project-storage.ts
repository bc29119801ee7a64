import type { Change } from '../../project/merge.ts';
import type { Project } from '../../project/project.ts';

/** One state of a project's storage. */
export interface Stored {
  /** Equal for equal contents. */
  readonly revision: string;
  /** The project as it is stored, which may be without its credentials. */
  readonly project: Project;
  /** Whether the credentials are stored too. */
  readonly hasCredentials: boolean;
  /** Sentences to show when the project is opened. */
  readonly notices?: readonly string[];
}

export interface WriteRequest {
  /** The revision that the project was merged with. Undefined where nothing was stored. */
  readonly over: string | undefined;
  /** For each values file that does not parse now, its latest text that did. */
  readonly lastParsed: ReadonlyMap<string, string>;
}

/**
 * Where one project is stored: the browser's storage, or a folder behind `addonsmith serve`. Others may write to it at
 * any time. A method that fails throws an error whose message is shown to the user.
 */
export interface ProjectStorage {
  /** Tells this storage from all others that a tab may open. */
  readonly id: string;
  /** What to call the project. */
  readonly title: string;
  /** Whether the user named this project to the command, and so has agreed to the addresses of its charts. */
  readonly isTrusted?: boolean;
  /**
   * Reads the project and gives the workers its sources' files. Undefined if nothing is stored. Called before each
   * write.
   */
  read(): Promise<Stored | undefined>;
  /** The project as a git revision has it. The workers have the files of its own sources by then. */
  readRevision?(gitRevision: string): Promise<Project>;
  /** Writes nothing and gives `outdated` if the storage has another revision than `over`. */
  write(project: Project, request: WriteRequest): Promise<Stored | 'outdated' | undefined>;
  /** Calls the listener whenever someone else may have written. Returns what ends that. */
  watch(listener: () => void): () => void;
  /** Takes in a change that someone else made. Without it, `applyChange` does so, and this tab wins a clash. */
  reconcile?(own: Project, change: Change<Project>): Promise<Project>;
  /** Writes without waiting for anything, as the page closes. The project is fit to be stored as it is. */
  writeAtOnce?(project: Project, over: string | undefined): Stored | undefined;
}
