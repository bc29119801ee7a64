import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { InputError } from './input-error.ts';

interface Decoding {
  /** Throws an `InputError` for invalid bytes, which otherwise become U+FFFD. Use it for the user's own values. */
  strict?: boolean;
  /** The encoding, if the caller knows it. A byte order mark is then kept as an ordinary character. */
  encoding?: 'utf-8' | 'utf-16le' | 'utf-16be';
}

/** The one way from bytes to text: UTF-8, or UTF-16 where a byte order mark says so. The mark is dropped. */
export function decodeText(bytes: Uint8Array, { strict = false, encoding }: Decoding = {}): string {
  const label = encoding ?? getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(label, { fatal: strict, ignoreBOM: encoding !== undefined }).decode(bytes);
  } catch (error) {
    if (!strict) throw error;
    const [valid = ''] = decodeText(bytes, { encoding }).split('\ufffd', 1);
    throw new InputError(
      `this is not valid ${label.toUpperCase()}, so it has another encoding, such as Windows-1252. Save it as UTF-8`,
      { line: countNewlines(valid) + 1 },
    );
  }
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/**
 * Joins strings with `+`. Unlike `join`, that copies nothing until someone reads the result, which can be megabytes.
 */
export function concatenate(pieces: readonly string[]): string {
  return pieces.reduce((text, piece) => text + piece, '');
}

/** Given the sorted start offsets of consecutive ranges, finds the index of the range that contains `offset`. */
export function stretchAt(starts: readonly number[], offset: number): number {
  let low = 0;
  let high = starts.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((starts[middle] as number) <= offset) low = middle;
    else high = middle;
  }
  return low;
}

/** Turns offsets in a text into lines and columns, which count from 1. */
export class LineIndex {
  private readonly starts: number[] = [0];

  constructor(text: string) {
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) this.starts.push(at + 1);
  }

  lineAt(offset: number): number {
    return stretchAt(this.starts, offset) + 1;
  }

  positionAt(offset: number): { line: number; column: number } {
    const line = this.lineAt(offset);
    return { line, column: offset - (this.starts[line - 1] as number) + 1 };
  }
}

export function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
