import type { Files } from '../data/files.ts';
import type { GuideTexts } from '../sources/guide.ts';

export const EXIT = { fine: 0, failed: 1, usage: 2 } as const;

/** What the command takes from its process. */
export interface Runtime {
  stdin(): AsyncIterable<Uint8Array>;
  stdout(data: string | Uint8Array): void;
  stderr(text: string): void;
  /** Replaces the line of progress, which an empty text removes. Absent unless standard error is a terminal. */
  progress?(text: string): void;
  /** Whether standard output takes colours. */
  hasColors?: boolean;
  env: Readonly<Record<string, string | undefined>>;
  builtins: ReadonlyMap<string, Files>;
  guides?: GuideTexts;
  /** The built app. */
  appFolder: string;
  /** Ends `serve`. */
  signal?: AbortSignal;
}

/** Writes one message to standard error. */
export function tell({ stderr }: Runtime, message: string): void {
  stderr(`addonsmith: ${printable(message)}\n`);
}

/** Messages quote untrusted files, which must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

export function formatJson(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}
