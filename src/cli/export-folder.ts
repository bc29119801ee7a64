import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { InputError } from '../data/input-error.ts';
import { listSome } from '../data/list-some.ts';
import { decodeText, encodeText } from '../data/text.ts';
import {
  isUntouched,
  LEDGER_FILE,
  type Ledger,
  ledgerOf,
  markOf,
  README_FILE,
  readLedger,
  secretPaths,
  writeLedger,
} from '../interop/export/ledger.ts';
import type { ExportFile } from '../interop/export/request.ts';
import { IGNORE_FILE } from '../project/file/paths.ts';
import { ignoreText } from '../project/saved/write-folder.ts';
import { pathInProject } from './project-folder.ts';
import { explainSystemError } from './read-files.ts';
import { writeAtomically } from './write-file.ts';

export interface ExportScope {
  /** The folders of the environments that are not being exported. They are left as they are. */
  otherFolders: readonly string[];
  /** The option that limits this export to a part of the project, if any. Such an export removes no files. */
  narrowing: string | undefined;
  /** Whether the project was read from this file. */
  isInput(onDisk: string): boolean;
}

/** Paths as the user would type them. */
export interface ExportChanges {
  written: string[];
  removed: string[];
  /** Files of an earlier export that would have been removed, had the user not edited them. */
  kept: string[];
}

/**
 * Brings a folder up to date with an export. Only files that an earlier export wrote, and that nobody has edited since,
 * are replaced or removed. Throws an `InputError`, before any file is touched, where another is in the way.
 */
export function writeExport(folder: string, given: readonly ExportFile[], scope: ExportScope): ExportChanges {
  try {
    mkdirSync(folder, { recursive: true });
    return update(new Folder(folder), given, scope);
  } catch (error) {
    throw explainSystemError(error, folder);
  }
}

function update(folder: Folder, given: readonly ExportFile[], scope: ExportScope): ExportChanges {
  const before = readLedger(folder.read(LEDGER_FILE) ?? '');
  const mayReplace = (path: string): boolean => {
    const text = folder.read(path);
    return text === undefined || (isUntouched(before, path, text) && !scope.isInput(folder.onDisk(path)));
  };
  const differs = ({ path, text }: ExportFile): boolean => {
    const present = folder.read(path);
    return text !== undefined && (present === undefined || markOf(present) !== markOf(text));
  };
  const blocked = new Set(given.filter((file) => differs(file) && !mayReplace(file.path)));
  // A README of the user's own does not stop the export, because its notes are also printed.
  const inTheWay = [...blocked].filter(({ path }) => posix.basename(path) !== README_FILE);
  if (inTheWay.length) {
    const names = listSome(inTheWay.map(({ path }) => folder.onDisk(path)));
    throw new InputError(
      `nothing was written, because the export would replace what you wrote or edited: ${names}. Carry your changes over to the project and delete what is in the way, or give -o another folder`,
    );
  }

  const files = given.filter((file) => !blocked.has(file));
  const named = new Set(given.map(({ path }) => path));
  const stays = (path: string): boolean =>
    named.has(path) || scope.otherFolders.some((other) => path.startsWith(`${other}/`));
  const stale = [...before.keys()].filter((path) => !stays(path) && folder.read(path) !== undefined);
  if (stale.length && scope.narrowing) {
    throw new InputError(
      `nothing was written, because ${folder.path} holds an export of more than ${scope.narrowing} names, such as ${stale[0]}. Leave out ${scope.narrowing}, or give -o another folder`,
    );
  }

  // The order keeps an interrupted export safe: `.gitignore` is written before any file of credentials, and the ledger
  // lists both the old and the new version of each file until all are written.
  const ignored = secretPaths(files);
  if (ignored.length) folder.write({ path: IGNORE_FILE, text: ignoreText(ignored, folder.read(IGNORE_FILE)) });
  const after: Ledger = new Map([...[...before].filter(([path]) => stays(path)), ...ledgerOf(files)]);
  const during: Ledger = new Map(before);
  for (const [path, marks] of after) during.set(path, [...new Set([...(before.get(path) ?? []), ...marks])]);
  folder.write({ path: LEDGER_FILE, text: writeLedger(during) });
  const changed = files.filter(differs);
  for (const file of changed) folder.write(file);
  const removable = new Set(stale.filter(mayReplace));
  const onDisk = (paths: readonly string[]): string[] => paths.map((path) => folder.onDisk(path));
  const changes = {
    written: onDisk(changed.map(({ path }) => path)),
    removed: onDisk([...removable]),
    kept: onDisk(stale.filter((path) => !removable.has(path))),
  };
  for (const path of removable) folder.remove(path);
  folder.write({ path: LEDGER_FILE, text: writeLedger(after) });
  return changes;
}

/** The files of a folder by their paths in it. A ledger is untrusted, so no path may lead out of it, or into git's own. */
class Folder {
  constructor(readonly path: string) {}

  onDisk(path: string): string {
    return pathInProject(this.path, path);
  }

  read(path: string): string | undefined {
    const onDisk = this.onDisk(path);
    return existsSync(onDisk) ? decodeText(readFileSync(onDisk)) : undefined;
  }

  write({ path, text, secret }: ExportFile): void {
    if (text === undefined || text === this.read(path)) return;
    const onDisk = this.onDisk(path);
    mkdirSync(dirname(onDisk), { recursive: true });
    writeAtomically(onDisk, encodeText(text), { secret });
  }

  /** Also removes the folders that this leaves empty. */
  remove(path: string): void {
    rmSync(this.onDisk(path));
    for (let parent = posix.dirname(path); parent !== '.'; parent = posix.dirname(parent)) {
      if (readdirSync(this.onDisk(parent)).length) break;
      rmdirSync(this.onDisk(parent));
    }
  }
}
