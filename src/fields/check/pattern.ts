import { RE2JS, RE2JSException } from 're2js';

const MAX_CACHED = 500;
const compiled = new Map<string, RE2JS | undefined>();

/** Whether an untrusted pattern matches, in linear time. Undefined for a pattern that RE2 does not take. */
export function matchesPattern(pattern: string, text: string): boolean | undefined {
  if (!compiled.has(pattern)) {
    if (compiled.size >= MAX_CACHED) compiled.clear();
    compiled.set(pattern, compile(pattern));
  }
  return compiled.get(pattern)?.matcher(text).find();
}

function compile(pattern: string): RE2JS | undefined {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}
