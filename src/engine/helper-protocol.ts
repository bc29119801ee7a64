/**
 * What the page and `addonsmith serve` say to each other. Every route takes a POST from the app's own page, and answers
 * bad input with status 422 and a `Refusal`. This is no interface for other programs.
 */

/** In the `Server` header of every answer. By it the page knows that there is a helper, without a request that fails. */
export const SERVER_NAME = 'addonsmith';
export const TOKEN_HEADER = 'x-addonsmith-token';
/** The parameter of the printed URL that holds the token for the project's folder. */
export const FOLDER_PARAMETER = 'folder';

export const ROUTES = {
  /** Answers, in the token's header, with the token for the routes that do not touch the folder. */
  token: 'api/token',
  /** Takes a `ChartCall`, and answers with a line for each `ChartReply`. */
  charts: 'api/charts',
  /** Takes a `ReadRequest`. Answers with a `FolderState`, or with status 204 while the version is the same. */
  readFolder: 'api/folder/read',
  /** Takes a `WriteRequest`, and answers with a `WriteOutcome`. */
  writeFolder: 'api/folder/write',
  /** Takes a `RevisionRequest`, and answers with the `files` of a `FolderState` as that git revision has them. */
  readRevision: 'api/folder/revision',
} as const;

export interface Refusal {
  message: string;
}

export interface ReadRequest {
  version?: string;
}

export interface RevisionRequest {
  revision: string;
}

export interface FolderState {
  /** The folder's own name. */
  name: string;
  /** Changes whenever one of the files does. */
  version: string;
  /** The project's files, as pairs of a path and base64. Without a project file, the folder has no project yet. */
  files: [string, string][];
}

export interface WriteRequest {
  /** That of the state on which the changes build. */
  version: string;
  /** Pairs of a path and base64. `null` deletes a file. */
  files: [string, string | null][];
  /** Files that are not the project's now, and that may be replaced while they hold these bytes, in base64. */
  replaceable: [string, string][];
}

/** Nothing is written unless the outcome is `written`. */
export type WriteOutcome =
  | { kind: 'written'; version: string }
  /** The folder has changed since that version. */
  | { kind: 'outdated' }
  /** Files that the project does not name stand where new ones were to go. Pairs of a path and base64. */
  | { kind: 'occupied'; files: [string, string][] };
