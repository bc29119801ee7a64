import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../../data/input-error.ts';
import { LIMITS } from '../../data/limits.ts';
import { decodeText } from '../../data/text.ts';
import { type FolderState, ROUTES, type WriteOutcome, type WriteRequest } from '../../engine/helper-protocol.ts';
import { IGNORE_FILE, isProjectPath, namedPaths } from '../../project/file/paths.ts';
import { parseSpec } from '../../project/file/read.ts';
import { PROJECT_FILE, SECRETS_FILE } from '../../project/project.ts';
import { atRevision } from '../diff/revision.ts';
import { listProjectFiles, pathInProject } from '../project-folder.ts';
import { explainSystemError, type Listing, readListed } from '../read-files.ts';
import { writeAtomically } from '../write-file.ts';
import { type Route, readJson, sendJson } from './route.ts';

const READ = v.object({ version: v.optional(v.string()) });
const REVISION = v.object({ revision: v.pipe(v.string(), v.regex(/^[^\0]+$/)) });
const WRITE = v.object({
  version: v.string(),
  files: v.array(v.tuple([v.string(), v.nullable(v.string())])),
  replaceable: v.array(v.tuple([v.string(), v.string()])),
});

/** The routes by which the page reads and writes the project in a folder, and no other file. */
export function folderRoutes(folder: string): Map<string, Route> {
  const read: Route = async (request, response) => {
    const known = (await readJson(request, READ)).version;
    const listing = listProjectFiles(folder);
    // Taken before the files are read, so that a change in between shows as a newer version at the next request.
    const version = versionOf(listing);
    if (version === known) {
      response.writeHead(204).end();
      return;
    }
    const files = contentsOf(listing);
    sendJson(response, { name: basename(resolve(folder)), version, files } satisfies FolderState);
  };
  const write: Route = async (request, response) => {
    sendJson(response, writeProjectFiles(folder, await readJson(request, WRITE, LIMITS.unpackedBytes * 2)));
  };
  const readRevision: Route = async (request, response) => {
    const { revision } = await readJson(request, REVISION);
    const files = await atRevision(revision, folder, {}, async (old) => contentsOf(listProjectFiles(old)));
    if (!files?.some(([path]) => path === PROJECT_FILE))
      throw new InputError(`${revision} has no ${PROJECT_FILE} here`);
    sendJson(response, files);
  };
  return new Map([
    [ROUTES.readFolder, read],
    [ROUTES.writeFolder, write],
    [ROUTES.readRevision, readRevision],
  ]);
}

function contentsOf(listing: Listing): FolderState['files'] {
  return [...readListed(listing)].map(([path, bytes]) => [path, toBase64(bytes)]);
}

/** A hash that changes whenever a file does. It uses `ctime`, which unlike `mtime` cannot be set back. */
function versionOf(listing: Listing): string {
  const hash = createHash('sha256');
  for (const [path, { stats }] of listing) hash.update(JSON.stringify([path, stats.ino, stats.size, stats.ctimeMs]));
  return hash.digest('hex');
}

/** It is synchronous, so that no other request comes between the checks and the writes. */
function writeProjectFiles(folder: string, request: WriteRequest): WriteOutcome {
  const listing = listProjectFiles(folder);
  if (versionOf(listing) !== request.version) return { kind: 'outdated' };
  const changes = new Map(request.files);
  refuseForeignPaths(folder, changes, listing);

  const replaceable = new Map(request.replaceable);
  const occupied = [...changes].flatMap(([path, content]): [string, string][] => {
    const there = listing.has(path) ? undefined : contentAt(join(folder, path));
    return there === undefined || there === content || there === replaceable.get(path) ? [] : [[path, there]];
  });
  if (occupied.length) return { kind: 'occupied', files: occupied };

  for (const [path, content] of [...changes].sort((a, b) => writingRank(...a) - writingRank(...b))) {
    try {
      if (content === null) removeFile(folder, path);
      else {
        mkdirSync(dirname(join(folder, path)), { recursive: true });
        writeAtomically(join(folder, path), Buffer.from(content, 'base64'), { secret: path === SECRETS_FILE });
      }
    } catch (error) {
      throw explainSystemError(error, path);
    }
  }
  const after = listProjectFiles(folder);
  // If the project now names an existing file that the page has not read, an empty version makes it read again.
  const isAllKnown = [...after.keys()].every((path) => listing.has(path) || changes.has(path));
  return { kind: 'written', version: isAllKnown ? versionOf(after) : '' };
}

/** A file may be written if the project names it after the change, and deleted if the project named it before. */
function refuseForeignPaths(folder: string, changes: ReadonlyMap<string, string | null>, listing: Listing): void {
  const specContent = changes.get(PROJECT_FILE) ?? contentAt(join(folder, PROJECT_FILE)) ?? '';
  const { files, sources } = namedPaths(parseSpec(decodeText(Buffer.from(specContent, 'base64'))));
  for (const path of [...files, ...sources.filter(Boolean), ...changes.keys()]) pathInProject(folder, path);
  for (const [path, content] of changes) {
    if (content === null ? !listing.has(path) || path === PROJECT_FILE : !isProjectPath(path, { files, sources })) {
      throw new InputError('this is not a file of the project', { file: path });
    }
  }
}

/**
 * The order of writing: `.gitignore`, the secrets file, other files, the project file, deletions. If writing stops
 * halfway, git still ignores the secrets, and the project file names no missing file.
 */
function writingRank(path: string, content: string | null): number {
  if (content === null) return 4;
  return path === IGNORE_FILE ? 0 : path === SECRETS_FILE ? 1 : path === PROJECT_FILE ? 3 : 2;
}

/** Removes a file, and the folders that this leaves empty. */
function removeFile(folder: string, path: string): void {
  rmSync(join(folder, path), { force: true });
  for (
    let parent = dirname(path);
    parent !== '.' && !readdirSync(join(folder, parent)).length;
    parent = dirname(parent)
  ) {
    rmdirSync(join(folder, parent));
  }
}

function contentAt(path: string): string | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? toBase64(readFileSync(path)) : undefined;
}

function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('base64');
}
