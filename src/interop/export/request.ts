/** What an export is asked for, and what it gives. The shells load this file at once, and the rest of the folder on use. */

export const TOOL_NAMES = { argocd: 'Argo CD', flux: 'Flux', helmfile: 'helmfile' } as const;

export type Tool = keyof typeof TOOL_NAMES;

/** Where the exported folder will lie in git. */
export interface GitLocation {
  url?: string;
  /** Relative to the root of the repository. The root itself is `.`. */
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
  /** Undefined for a file of credentials that the project has no values for. Other files still refer to it. */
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

/** Returned instead of an export when the tool must be told where in git the exported files will lie. */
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
