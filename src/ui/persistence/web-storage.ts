/** Why a write failed, as a sentence. */
export type WriteFailure = string;

/** Web Storage that never throws. */
export interface KeyValue {
  read(key: string): string | undefined;
  keys(prefix: string): string[];
  /** `undefined` removes the item. */
  write(key: string, text: string | undefined): WriteFailure | undefined;
  /** Calls the listener whenever another tab may have written. Returns what ends that. */
  watch(listener: () => void): () => void;
}

export const STORAGE_FULL: WriteFailure = 'The browser’s storage is full.';
const STORAGE_BLOCKED: WriteFailure = 'The browser blocks this site’s storage.';

/** Lasts, and is shared by all tabs. */
export const local: KeyValue = webStorage('localStorage');
/** Ends with the tab, so it may hold credentials. */
export const session: KeyValue = webStorage('sessionStorage');

/** Even naming a storage throws where the browser blocks it. */
function webStorage(area: 'localStorage' | 'sessionStorage'): KeyValue {
  return {
    read(key) {
      try {
        return window[area].getItem(key) ?? undefined;
      } catch {
        return undefined;
      }
    },
    keys(prefix) {
      try {
        return Object.keys(window[area]).filter((key) => key.startsWith(prefix));
      } catch {
        return [];
      }
    },
    write(key, text) {
      try {
        if (text === undefined) window[area].removeItem(key);
        else window[area].setItem(key, text);
        return undefined;
      } catch (error) {
        return error instanceof DOMException && error.name === 'QuotaExceededError' ? STORAGE_FULL : STORAGE_BLOCKED;
      }
    },
    watch(listener) {
      const ended = new AbortController();
      const whenVisible = (): void => {
        if (!document.hidden) listener();
      };
      // A page that comes back from the browser's history has missed its events.
      for (const event of ['storage', 'pageshow', 'visibilitychange']) {
        addEventListener(event, whenVisible, { signal: ended.signal });
      }
      return () => ended.abort();
    },
  };
}
