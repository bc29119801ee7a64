import {
  type FolderState,
  type ReadRequest,
  type Refusal,
  type RevisionRequest,
  ROUTES,
  type WriteOutcome,
  type WriteRequest,
} from '../../engine/helper-protocol.ts';
import { postToHelper } from './helper.ts';

/** The files of one project on the user's disk. A method that fails throws an error with a message for the user. */
export interface Folder {
  /** Undefined while the folder has that version. */
  read(request: ReadRequest): Promise<FolderState | undefined>;
  write(request: WriteRequest): Promise<WriteOutcome>;
  readRevision(request: RevisionRequest): Promise<FolderState['files']>;
}

/** The folder that `addonsmith serve` has opened. The token is that of the address that it printed. */
export function servedFolder(token: string): Folder {
  async function post(path: string, request: ReadRequest | WriteRequest | RevisionRequest): Promise<Response> {
    const response = await postToHelper(path, token, { body: JSON.stringify(request) }).catch(() => undefined);
    if (response?.ok) return response;
    if (response?.headers.get('Content-Type') === 'application/json') {
      throw new Error(((await response.json()) as Refusal).message);
    }
    throw new Error(
      'The command that served this folder has ended. Run it again, and open the address that it prints.',
    );
  }

  return {
    async read(request) {
      const response = await post(ROUTES.readFolder, request);
      return response.status === 204 ? undefined : response.json();
    },
    write: async (request) => (await post(ROUTES.writeFolder, request)).json(),
    readRevision: async (request) => (await post(ROUTES.readRevision, request)).json(),
  };
}
