import { getKey, type Json } from './json.ts';

/** A place in values or in an object: keys and list indexes. Never a string to be split on dots. */
export type Path = readonly (string | number)[];

export function getAt(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const step of path) {
    value = typeof step === 'string' ? getKey(value, step) : Array.isArray(value) ? value[step] : undefined;
  }
  return value;
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((step, index) => step === path[index]);
}

/** How many steps two paths have in common before they part. */
export function sharedSteps(a: Path, b: Path): number {
  const parting = a.findIndex((step, index) => step !== b[index]);
  return parting < 0 ? a.length : parting;
}

/** True when one path holds the other, so that a change to either may change both. */
export function overlaps(a: Path, b: Path): boolean {
  return startsWith(a, b) || startsWith(b, a);
}

/** The path as `--set` takes it: `a.b[0]`, with `\` before a dot, bracket, comma or `=` in a key. Unique per path. */
export function formatPath(path: Path): string {
  return path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : (index ? '.' : '') + escapeKey(step)))
    .join('');
}

/** Few keys need it, and a test is much quicker than a replacement that finds nothing. */
function escapeKey(key: string): string {
  return /[\\.[,=]/.test(key) ? key.replace(/[\\.[,=]/g, '\\$&') : key;
}

const STEP = /\[(\d+)\]|(?:^|\.)((?:\\[\s\S]|[^\\.[])*)/gy;

/** The inverse of `formatPath`. Undefined for a text that is no path. */
export function parsePath(text: string): Path | undefined {
  const steps = [...text.matchAll(STEP)];
  if (!text || steps.map(([step]) => step).join('') !== text) return undefined;
  return steps.map(([, index, key = '']) => (index === undefined ? key.replace(/\\([\s\S])/g, '$1') : Number(index)));
}
