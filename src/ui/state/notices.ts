import { getState, setState } from './store.ts';

const SECONDS_SHOWN = 6;

export interface Notice {
  /** A later notice with the same id takes its place. */
  id: string;
  /** A `done` notice leaves by itself; the others wait to be dismissed. */
  tone: 'done' | 'info' | 'warning' | 'error';
  text: string;
  details?: string[];
  actions?: { label: string; run: () => void; keepsNotice?: boolean }[];
}

export function notify(notice: Notice): void {
  const others = getState().notices.filter(({ id, tone }) => id !== notice.id && tone !== 'done');
  setState({ notices: [...others, notice] });
  if (notice.tone !== 'done') return;
  setTimeout(() => {
    setState(({ notices }) => ({ notices: notices.filter((shown) => shown !== notice) }));
  }, SECONDS_SHOWN * 1000);
}

export function dismiss(id: string): void {
  if (getState().notices.some((notice) => notice.id === id)) {
    setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
  }
}

/** The core words its errors to follow a place or a program's name; here they stand as sentences. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message
    .replace(/^(?:the|this|that|an?) /, (word) => word.charAt(0).toUpperCase() + word.slice(1))
    .replace(/\w$/, '$&.');
}

/** Runs a user's action, and tells them if it fails. */
export async function attempt(failure: string, action: () => unknown): Promise<void> {
  try {
    dismiss('failure');
    await action();
  } catch (error) {
    notify({ id: 'failure', tone: 'error', text: failure, details: [messageOf(error)] });
  }
}
