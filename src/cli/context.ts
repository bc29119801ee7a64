import type { Files } from '../data/files.ts';
import { createEngineOn } from '../engine/engine.ts';
import type { Engine } from '../engine/protocol.ts';
import { Library } from '../sources/library.ts';

export const EXIT = { fine: 0, failed: 1, usage: 2 } as const;

/** What the command takes from its process. */
export interface Host {
  stdin(): AsyncIterable<Uint8Array>;
  stdout(data: string | Uint8Array): void;
  stderr(text: string): void;
  builtins: ReadonlyMap<string, Files>;
  /** The built app. */
  appFolder: string;
  /** Ends `serve`. */
  signal?: AbortSignal;
}

export interface Context extends Host {
  library: Library;
  engine: Engine;
  seed: Uint8Array;
  /** Writes one message to standard error. */
  tell(message: string): void;
}

export function createContext(host: Host): Context {
  const library = new Library(host.builtins);
  const seed = crypto.getRandomValues(new Uint8Array(32));
  const tell = (message: string): void => host.stderr(`addonsmith: ${printable(message)}\n`);
  return { ...host, library, seed, engine: createEngineOn(library, seed), tell };
}

/** Messages quote untrusted files, which must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}
