import { allocate, step } from '../meter.ts';
import { charactersOf, lengthOf } from '../values/characters.ts';
import { fail } from '../values/value.ts';

const LETTER = '[\\p{L}_]';
/** Where a line may break within a word: after a hyphen between letters, and on both sides of a dash between words. */
const WORD_BREAK = new RegExp(
  `(?<=${LETTER}-?${LETTER}-)(?=${LETTER}-?${LETTER})|(?<=[\\p{L}\\p{N}_!"'&.,?])(?=-{2,9}[\\p{L}\\p{N}_])|(?<=[\\p{L}\\p{N}_!"'&.,?]-{2,9})(?=[\\p{L}\\p{N}_])`,
  'u',
);

/** One line of text as lines of at most `width` characters, as Python's `textwrap` fills them. */
export function wrapText(text: string, width: number, breaksWords: boolean, breaksAtHyphens: boolean): string[] {
  if (width <= 0) fail('the width must be positive');
  allocate(text.length);
  const words = text.split(/([\t-\r ]+)/).filter((word) => word !== '');
  const pending = (breaksAtHyphens ? words.flatMap((word) => word.split(WORD_BREAK)) : words).reverse();
  const lines: string[] = [];
  while (pending.length) {
    step();
    if (lines.length && pending.at(-1)?.trim() === '') pending.pop();
    const line: string[] = [];
    let room = width;
    while (pending.length && lengthOf(pending.at(-1) ?? '') <= room) {
      line.push(pending.pop() as string);
      room -= lengthOf(line.at(-1) ?? '');
    }
    const long = charactersOf(pending.at(-1) ?? '');
    if (long.length > width && breaksWords) {
      const hyphen = breaksAtHyphens ? long.slice(0, room).lastIndexOf('-') : -1;
      const cut = hyphen > 0 && long.slice(0, hyphen).some((one) => one !== '-') ? hyphen + 1 : room;
      if (cut) line.push(long.slice(0, cut).join(''));
      pending[pending.length - 1] = long.slice(cut).join('');
    } else if (long.length > width && !line.length) {
      line.push(pending.pop() as string);
    }
    if (line.at(-1)?.trim() === '') line.pop();
    if (line.length) lines.push(line.join(''));
  }
  return lines;
}
