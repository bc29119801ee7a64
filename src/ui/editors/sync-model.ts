import { pieceEdits } from './line-edits.ts';
import { monaco } from './monaco.ts';

/** Sends only the changed lines, which keeps the scroll position, the cursor and the colours of the rest. */
export function syncModel(
  model: monaco.editor.ITextModel,
  before: readonly string[],
  after: readonly string[],
  readOnly: boolean,
): void {
  // A model has one kind of line end, so offsets count in the text as the model holds it.
  const asModel = (text: string): string =>
    text.includes('\r') || model.getEOL() !== '\n' ? text.replace(/\r\n?|\n/g, model.getEOL()) : text;
  const edits = pieceEdits(before.map(asModel), after.map(asModel)).map(({ start, end, text }) => ({
    range: monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end)),
    text,
  }));
  if (!edits.length) return;
  if (readOnly) model.applyEdits(edits);
  else model.pushEditOperations(null, edits, () => null);
}
