import type { ReactElement } from 'react';
import { countNewlines } from '../../data/text.ts';

const SCREENFUL_OF_LINES = 100;
const LONGEST_LINE = 10_000;

interface PlainTextProps {
  label: string;
  /** The text, in pieces that each consist of whole lines. */
  pieces: readonly string[];
  startLine?: number;
}

/** Stands in for an editor until Monaco has loaded. */
export function PlainText({ label, pieces, startLine = 1 }: PlainTextProps): ReactElement {
  let [skip, text] = [startLine - 1, ''];
  for (const piece of pieces) {
    const lineCount = countNewlines(piece);
    if (!text && skip > lineCount) skip -= lineCount;
    else text += piece;
    if (countNewlines(text) > skip + SCREENFUL_OF_LINES) break;
  }
  const lines = text
    .split('\n', skip + SCREENFUL_OF_LINES)
    .slice(skip)
    .map((line) => line.slice(0, LONGEST_LINE));
  return <textarea className="plain-text" aria-label={label} readOnly wrap="off" value={lines.join('\n')} />;
}
