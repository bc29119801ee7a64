import { LRUCache } from 'lru-cache';
import { RE2JS, RE2JSException } from 're2js';

const compiled = new LRUCache<string, { regex: RE2JS | undefined }>({
  max: 500,
  memoMethod: (pattern) => ({ regex: compile(pattern) }),
});

/** Whether an untrusted pattern matches, in linear time. Undefined for a pattern that RE2 does not accept. */
export function matchesPattern(pattern: string, text: string): boolean | undefined {
  return compiled.memo(pattern).regex?.matcher(text).find();
}

function compile(pattern: string): RE2JS | undefined {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}
