import { InputError } from '../../../data/input-error.ts';

/** Names the file in an `InputError` that does not name one yet. */
export function inFile<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) error.place = { file, ...error.place };
    throw error;
  }
}
