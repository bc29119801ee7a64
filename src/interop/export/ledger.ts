/**
 * The list of the files that an export wrote, which lies among them. It lets the next export tell its own files from the
 * user's, and from those that the user has since edited.
 */
import type { Files } from '../../data/files.ts';
import { encodeText } from '../../data/text.ts';
import { IGNORE_FILE } from '../../project/file/paths.ts';
import { ignoreText } from '../../project/saved/write-folder.ts';
import { digestBytes } from '../../sources/file-sets.ts';
import type { ExportFile } from './request.ts';

export const LEDGER_FILE = '.addonsmith-export';
export const README_FILE = 'README.md';

const HEADING =
  '# What `addonsmith export` wrote here. Commit this file: the next export replaces or removes no other.\n';
/** The mark of a file of credentials. A digest would let anyone who reads the ledger test guesses of a password. */
const SECRET = 'secret';
const LINE = /^(?:([\da-f]{12}) +(\S+)|secret +((?:\S+\/)?secrets\/\S+\.yaml))\s*$/gm;

/** By path, the marks (see `markOf`) that a file may have. There are several if a git merge kept both sides. */
export type Ledger = Map<string, string[]>;

export function readLedger(text: string): Ledger {
  const ledger: Ledger = new Map();
  for (const [, mark = SECRET, tracked, ignored = ''] of text.matchAll(LINE)) {
    const path = tracked ?? ignored;
    ledger.set(path, [...(ledger.get(path) ?? []), mark]);
  }
  return ledger;
}

export function writeLedger(ledger: Ledger): string {
  const lines = [...ledger]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([path, marks]) => marks.map((mark) => `${mark.padEnd(12)}  ${path}\n`));
  return HEADING + lines.join('');
}

/** The ledger of the files that have a text. */
export function ledgerOf(files: readonly ExportFile[]): Ledger {
  return new Map(
    files.flatMap(({ path, text, secret }) => (text === undefined ? [] : [[path, [secret ? SECRET : markOf(text)]]])),
  );
}

/** Whether a file on disk is as an export left it. */
export function isUntouched(ledger: Ledger, path: string, text: string): boolean {
  return ledger.get(path)?.some((mark) => mark === SECRET || mark === markOf(text)) ?? false;
}

/** A short digest of a file. It ignores CRLF, since git may change the line ends of a tracked file. */
export function markOf(text: string): string {
  return digestBytes(encodeText(text.replaceAll('\r\n', '\n'))).slice(0, 12);
}

export function secretPaths(files: readonly ExportFile[]): string[] {
  return files.filter(({ secret }) => secret).map(({ path }) => path);
}

/** The export as it stands in a folder that was empty. */
export function asNewFolder(files: readonly ExportFile[]): Files {
  const ignored = secretPaths(files);
  const all = [
    ...files,
    { path: LEDGER_FILE, text: writeLedger(ledgerOf(files)) },
    { path: IGNORE_FILE, text: ignored.length ? ignoreText(ignored) : undefined },
  ];
  return new Map(all.flatMap(({ path, text }) => (text === undefined ? [] : [[path, encodeText(text)]])));
}
