import { pieceEdits } from './line-edits.ts';
import { monaco } from './monaco.ts';

interface Edit {
  start: number;
  end: number;
  text: string;
}

/** Trims an edit to the characters that really change, so that an undo keeps the cursor where it was. */
function narrowed({ start, end, text }: Edit, present: string): Edit {
  const charactersOf = (part: string): string[] => part.match(/\r\n|./gsu) ?? [];
  const [before, after] = [charactersOf(present.slice(start, end)), charactersOf(text)];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return {
    start: start + before.slice(0, head).join('').length,
    end: end - before.slice(before.length - tail).join('').length,
    text: after.slice(head, after.length - tail).join(''),
  };
}

/** Gives the model the kind of line end that a text has, so that the next keystroke does not rewrite every line. */
export function adoptLineEnds(model: monaco.editor.ITextModel, text: string): void {
  const lineEnd = /\r?\n/.exec(text)?.[0];
  const { CRLF, LF } = monaco.editor.EndOfLineSequence;
  if (lineEnd && lineEnd !== model.getEOL()) model.pushEOL(lineEnd === '\n' ? LF : CRLF);
}

/** Sends only the changed lines, which keeps the scroll position, the cursor and the colours of the rest. */
export function syncModel(
  model: monaco.editor.ITextModel,
  before: readonly string[],
  after: readonly string[],
  readOnly: boolean,
): void {
  if (!readOnly) adoptLineEnds(model, after.join(''));
  // A model has one kind of line end, so offsets count in the text as the model holds it.
  const asModel = (text: string): string =>
    text.includes('\r') || model.getEOL() !== '\n' ? text.replace(/\r\n?|\n/g, model.getEOL()) : text;
  const lines = pieceEdits(before.map(asModel), after.map(asModel));
  const edits = (readOnly ? lines : lines.map((edit) => narrowed(edit, model.getValue()))).map(
    ({ start, end, text }) => ({
      range: monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)),
      text,
    }),
  );
  if (!edits.length) return;
  if (readOnly) model.applyEdits(edits);
  else model.pushEditOperations(null, edits, () => null);
}
