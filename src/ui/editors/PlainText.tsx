import type { ReactElement } from 'react';

const SCREENFUL_OF_CHARACTERS = 20_000;

/** Stands in for an editor until Monaco has loaded. */
export function PlainText({ label, text }: { label: string; text: string }): ReactElement {
  return (
    <textarea
      className="plain-text"
      aria-label={label}
      readOnly
      wrap="off"
      value={text.slice(0, SCREENFUL_OF_CHARACTERS)}
    />
  );
}
