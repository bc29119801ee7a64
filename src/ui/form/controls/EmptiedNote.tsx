import type { ReactElement } from 'react';

/** For an input that was emptied and so has its default again. `onEmptyText` is for one that may hold an empty text. */
export function EmptiedNote({ onEmptyText }: { onEmptyText?: (() => void) | undefined }): ReactElement {
  return (
    <p className="message emptied" role="status">
      <span>
        Emptied, so it is back at its default.{' '}
        {onEmptyText && (
          <button type="button" className="link" onClick={onEmptyText}>
            Use an empty text
          </button>
        )}
      </span>
    </p>
  );
}
