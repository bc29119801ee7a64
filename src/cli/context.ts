import { Evaluators } from '../pipeline/evaluators.ts';
import { Library } from '../sources/library.ts';
import { type Runtime, tell } from './runtime.ts';

/** What one run of a command works with. */
export interface Context extends Runtime {
  library: Library;
  evaluators: Evaluators;
  /** Writes one message to standard error. */
  tell(message: string): void;
}

export function createContext(runtime: Runtime): Context {
  const library = new Library(runtime.builtins, runtime.guides);
  return { ...runtime, library, evaluators: new Evaluators(library), tell: (message) => tell(runtime, message) };
}
