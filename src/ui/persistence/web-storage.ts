type Area = 'localStorage' | 'sessionStorage';

// Even naming a storage throws where the browser blocks it, so every use goes through these.

export function readItem(area: Area, key: string): string | undefined {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function keysOf(area: Area, prefix: string): string[] {
  try {
    return Object.keys(window[area]).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** `undefined` removes the item. Returns why it failed, if it did. */
export function writeItem(area: Area, key: string, text: string | undefined): 'full' | 'blocked' | undefined {
  try {
    if (text === undefined) window[area].removeItem(key);
    else window[area].setItem(key, text);
    return undefined;
  } catch (error) {
    return error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
  }
}
