/** Lines and columns count from 1. */
export interface Place {
  file?: string;
  line?: number;
  column?: number;
}

/** Input that cannot be read: a file, an archive, a link, a flag. The message names the cause in the user's words. */
export class InputError extends Error {
  override name = 'InputError';
  place: Place;

  constructor(message: string, place: Place = {}) {
    super(message);
    this.place = place;
  }
}

/** `file:line:column`, with the parts that are known. */
export function formatPlace({ file, line, column }: Place): string {
  if (file === undefined) return line === undefined ? '' : `line ${line}`;
  return [file, line, line === undefined ? undefined : column].filter((part) => part !== undefined).join(':');
}

/** Returns undefined if `read` throws an `InputError`. Use it where other code already reports the bad input. */
export function unlessBadInput<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Runs `read`, and adds the file's name to any `InputError` from it that does not name a file yet. */
export function inFile<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) error.place.file ??= file;
    throw error;
  }
}

/** Input that is well formed, but past a stated limit. */
export class LimitError extends InputError {}
