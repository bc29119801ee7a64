import { base64, base64urlnopad } from '@scure/base';
import { deflateSync } from 'fflate';
import type { Files } from '../../data/files.ts';
import { inflateWithin } from '../../data/inflate.ts';
import { InputError } from '../../data/input-error.ts';
import type { Json } from '../../data/json.ts';
import { formatMegabytes, LIMITS } from '../../data/limits.ts';
import { decodeText, encodeText } from '../../data/text.ts';
import { digestBytes, sizeOf, sortedFiles } from '../../sources/file-sets.ts';
import { newerFormat } from '../file/validate.ts';
import { PROJECT_FORMAT } from '../project.ts';
import { damaged, type ProjectDocument } from '../serialize.ts';

/** Opened files travel in a link only while its fragment stays within this many characters. */
const MAX_LENGTH_WITH_FILES = 32_000;
/** More than this never compresses that far, so it is not worth trying. */
export const MAX_CARRIED_BYTES = 500_000;
const CHECK_LENGTH = 8;
const FRAGMENT = /^v(\d+)(?:\.([\w-]*)(?:\.([\da-f]{0,8}))?)?/;
/** What mail and chat programs put into a long link. */
const WRAPPING = /[\s>\u200b\u00ad]|%(0[9ad]|20|3e)/gi;
const TOO_LARGE = `larger than the limit of ${formatMegabytes(LIMITS.linkBytes)} for a link`;

/** The fragment, with as many of the sources as fit, smallest first. */
export function encodeLink(document: object, sources: readonly Files[]): { fragment: string; carried: Files[] } {
  let fragment = toFragment(document);
  if (fragment === undefined) throw new InputError(`the project is ${TOO_LARGE}; share it as a bundle`);
  const carried: Files[] = [];
  for (const files of [...new Set(sources)].sort((a, b) => sizeOf(a) - sizeOf(b))) {
    if (sizeOf(files) > MAX_CARRIED_BYTES) break;
    const longer = toFragment({ ...document, carried: [...carried, files].map(encodeFiles) });
    if (longer === undefined || longer.length > MAX_LENGTH_WITH_FILES) break;
    fragment = longer;
    carried.push(files);
  }
  return { fragment, carried };
}

function toFragment(document: object): string | undefined {
  const bytes = encodeText(JSON.stringify(document));
  if (bytes.length > LIMITS.linkBytes) return undefined;
  const data = base64urlnopad.encode(deflateSync(bytes, { level: 9 }));
  return `v${PROJECT_FORMAT}.${data}.${digestBytes(bytes).slice(0, CHECK_LENGTH)}`;
}

/** The document's text, from a whole link or its fragment. Throws an `InputError`. */
export function decodeLink(link: string): string {
  const fragment = link.replace(/^[^#]*#/, '').replace(WRAPPING, '');
  const [, format, data = '', check = ''] = FRAGMENT.exec(fragment) ?? [];
  if (format === undefined) {
    throw new InputError('this link holds no project: it is incomplete, or it is not a link from Addonsmith');
  }
  if (Number(format) > PROJECT_FORMAT) throw newerFormat(Number(format));
  const bytes = inflate(data);
  // The compressed data marks its own end, so a link that lost only some of its check still opens.
  if (bytes && digestBytes(bytes).startsWith(check)) return decodeText(bytes);
  throw new InputError(
    check.length < CHECK_LENGTH
      ? 'this link is incomplete: it was cut short. Ask for the whole link, or for a bundle'
      : 'this link is damaged or incomplete. Ask for it again, or for a bundle',
  );
}

function inflate(data: string): Uint8Array | undefined {
  let packed: Uint8Array;
  try {
    packed = base64urlnopad.decode(data);
  } catch {
    return undefined;
  }
  const bytes = inflateWithin(packed, LIMITS.linkBytes);
  if (bytes === 'larger') throw new InputError(`this project is ${TOO_LARGE}`);
  return bytes?.length ? bytes : undefined;
}

/** Text stays text, since base64 compresses badly. */
function encodeFiles(files: Files): Json {
  return sortedFiles(files).map(([path, bytes]) => {
    const text = decodeText(bytes, { encoding: 'utf-8' });
    return text.includes('\ufffd') ? [path, 'base64', base64.encode(bytes)] : [path, 'text', text];
  });
}

export function decodeFiles(encoded: ProjectDocument['carried'][number]): Files {
  try {
    return new Map(
      encoded.map(([path, encoding, content]) => [
        path,
        encoding === 'text' ? encodeText(content) : base64.decode(content),
      ]),
    );
  } catch {
    throw damaged('a file in it cannot be decoded');
  }
}
