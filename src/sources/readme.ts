import type { Files } from '../data/files.ts';
import { unlessBadInput } from '../data/input-error.ts';
import { decodeText } from '../data/text.ts';

/** The README of the addon in the folder `entry`. Without an entry it is the topmost one, as in a chart's archive. */
export function readmeIn(files: Files, entry?: string): string | undefined {
  const name = /(^|\/)readme\.md$/i;
  const isOwn = (path: string): boolean =>
    entry === undefined ? path.split('/').length <= 2 : path.replace(name, '') === entry;
  const [bytes] = [...files]
    .filter(([path]) => name.test(path) && isOwn(path))
    .sort(([a], [b]) => a.length - b.length)
    .map(([, content]) => content);
  return bytes && unlessBadInput(() => decodeText(bytes));
}
