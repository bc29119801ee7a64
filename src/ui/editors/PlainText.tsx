import type { ReactElement } from 'react';

const SCREENFUL_OF_LINES = 200;

interface PlainTextProps {
  label: string;
  text: string;
  startLine?: number;
}

/** Stands in for an editor until Monaco has loaded. */
export function PlainText({ label, text, startLine = 1 }: PlainTextProps): ReactElement {
  const lines = text.split('\n', startLine + SCREENFUL_OF_LINES).slice(startLine - 1);
  return <textarea className="plain-text" aria-label={label} readOnly wrap="off" value={lines.join('\n')} />;
}
