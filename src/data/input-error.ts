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

/** Undefined in place of an `InputError`, for input whose fault is reported elsewhere. */
export function unlessBadInput<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Names the file in an `InputError` that does not name one yet. */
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
