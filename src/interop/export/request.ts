/** What an export is asked for, and what it gives. The shells load this file at once, and the rest of the folder on use. */

export const TOOL_NAMES = { argocd: 'Argo CD', flux: 'Flux', helmfile: 'helmfile' } as const;

export type Tool = keyof typeof TOOL_NAMES;

/** Where the exported folder will lie in git. */
export interface GitLocation {
  url?: string;
  /** From the root of the repository, which is `.` itself. */
  path?: string;
}

export interface ExportRequest {
  tool: Tool;
  /** Absent for all environments. */
  environment?: string;
  git?: GitLocation;
}

export interface ExportFile {
  path: string;
  /** Absent for a file of credentials that the project lacks. The export refers to it all the same. */
  text: string | undefined;
  /** Whether git must ignore it. Such a file lies below a folder named `secrets`. */
  secret?: boolean;
}

export interface Export {
  kind: 'files';
  files: ExportFile[];
  /** Sentences for the user: what to create, and what differs from the preview. The READMEs hold them too. */
  notes: string[];
  /** Whether a file holds a key or a password that was drawn from the project's seed. */
  usesSeed: boolean;
}

/** The answer in place of an export that has to refer to its own files, and does not know where they will be. */
export interface GitQuestion {
  kind: 'question';
  asked: (keyof GitLocation)[];
  /** A sentence for each addon that needs the answer. */
  reasons: string[];
}

/** An export as the page saves it. Unpacked, it is the folder that the command writes. */
export interface ExportZip extends Pick<Export, 'notes'> {
  kind: 'zip';
  bytes: Uint8Array;
}
