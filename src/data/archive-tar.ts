import { parseTarHeader, type TarHeader, TarParseError } from '@remix-run/tar-parser';
import { InputError } from './input-error.ts';
import { decodeText } from './text.ts';

const BLOCK = 512;
/** Entries of these types have no content, whatever size their header states. */
const HEADER_ONLY = new Set(['link', 'symlink', 'character-device', 'block-device', 'directory', 'fifo']);

export function isTar(bytes: Uint8Array): boolean {
  return readHeader(bytes.subarray(0, BLOCK)) !== undefined;
}

/**
 * The regular files of a ustar, PAX or GNU tar, under their names as written. Links and devices are skipped.
 *
 * Only the headers are read by a library. Charts load synchronously, and the libraries that read a whole archive
 * either are asynchronous, need Node, or lose the long paths that Helm writes.
 */
export function* readTar(bytes: Uint8Array): Generator<[name: string, content: Uint8Array]> {
  // PAX and GNU store a long name or a large size in an extra entry, which comes before the file that it describes.
  let extended = new Map<string, string>();
  for (let at = 0; at < bytes.length; ) {
    const block = bytes.subarray(at, at + BLOCK);
    if (block.every((byte) => byte === 0)) return;
    if (block.length < BLOCK) throw damaged('it ends in the middle of a file header');
    const header = readHeader(block);
    if (!header) throw damaged('a file header has the wrong checksum');
    const { type } = header;
    const name = extended.get('path') ?? header.name;
    const size = HEADER_ONLY.has(type) ? 0 : Number(extended.get('size') ?? header.size);
    if (!Number.isInteger(size) || size < 0) throw damaged(`the size of ${name} is unreadable`);
    const content = bytes.subarray(at + BLOCK, at + BLOCK + size);
    if (content.length < size) throw damaged(`it ends in the middle of ${name}`);
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;

    if (type === 'pax-header') readPaxRecords(content, extended);
    else if (type === 'gnu-long-path') extended.set('path', decodeText(content).split('\0', 1)[0] as string);
    else if (type !== 'gnu-long-link-path') extended = new Map();
    if (type === 'file' || type === 'contiguous-file') yield [name, content];
  }
}

export function damaged(reason: string): InputError {
  return new InputError(`the archive is damaged: ${reason}`);
}

function readHeader(block: Uint8Array): TarHeader | undefined {
  try {
    return parseTarHeader(block);
  } catch (error) {
    if (error instanceof TarParseError) return undefined;
    throw error;
  }
}

/** Each record is `LENGTH key=value\n`, where the length counts the whole record in bytes. */
function readPaxRecords(content: Uint8Array, records: Map<string, string>): void {
  for (let at = 0; at < content.length; ) {
    const space = content.indexOf(32, at);
    const end = at + Number(decodeText(content.subarray(at, space)));
    if (space === -1 || !(end > space && content[end - 1] === 10)) throw damaged('an extended header is unreadable');
    const record = decodeText(content.subarray(space + 1, end - 1));
    const [key] = /^(path|size)(?==.)/.exec(record) ?? [];
    if (key) records.set(key, record.slice(key.length + 1));
    at = end;
  }
}
