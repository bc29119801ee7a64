import { fromBytes, toBytes } from '../../byte-string.ts';
import { hex } from './quote.ts';

/** What each part of a URL must escape. */
const UNSAFE = {
  query: /[^\w.~-]/gu,
  path: /[^\w.~$&+,/:;=@-]/gu,
  fragment: /[^\w.~$&+,/:;=@?!()*-]/gu,
  host: /[^\w.~!$&'()*+,;=:[\]<>"-]/gu,
  user: /[^\w.~$&+,;=-]/gu,
};

export function escapeUrl(text: string, part: keyof typeof UNSAFE): string {
  return text.replace(UNSAFE[part], (char) =>
    char === ' ' && part === 'query'
      ? '+'
      : Array.from(toBytes(char), (byte) => `%${hex(byte, 2).toUpperCase()}`).join(''),
  );
}

/** Expects every `%` to start a valid escape. */
export function unescapeUrl(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    fromBytes(Uint8Array.from(escapes.slice(1).split('%'), (digits) => Number.parseInt(digits, 16))),
  );
}
