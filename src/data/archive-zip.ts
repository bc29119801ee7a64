import { damaged } from './archive-tar.ts';
import { decodeText } from './text.ts';

const END = 0x06054b50;
const END_LENGTH = 22;
const LONGEST_COMMENT = 0xffff;
const END_64_LOCATOR = 0x07064b50;
const LISTING = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
/** A size or offset with this value is too large for its field, and is stored in the entry's Zip64 extra field. */
const ELSEWHERE = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;

export interface ZipEntry {
  name: string;
  data: Uint8Array;
  isDeflated: boolean;
  /** The size and the CRC-32 that the archive claims for the content. */
  size: number;
  checksum: number;
}

/**
 * Reads a zip's central directory, and inflates nothing.
 *
 * No library serves here. fflate's reader checks no CRC and silently cuts off a file that is longer than the directory
 * says, PizZip inflates without a limit, and the others are asynchronous, while sources load synchronously.
 */
export function* listZip(bytes: Uint8Array): Generator<ZipEntry> {
  const number = (at: number, length: number): number => {
    if (at < 0 || at + length > bytes.length) throw unreadableZip();
    return bytes.subarray(at, at + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
  };

  let end = bytes.length - END_LENGTH;
  while (number(end, 4) !== END) {
    if (bytes.length - END_LENGTH - --end > LONGEST_COMMENT) throw unreadableZip();
  }
  const end64 = end >= 20 && number(end - 20, 4) === END_64_LOCATOR ? number(end - 12, 8) : undefined;
  let at = end64 === undefined ? number(end + 16, 4) : number(end64 + 48, 8);

  for (let left = end64 === undefined ? number(end + 10, 2) : number(end64 + 32, 8); left > 0; left--) {
    const [isEncrypted, method] = [number(at + 8, 2) & 1, number(at + 10, 2)];
    if (number(at, 4) !== LISTING || isEncrypted || (method !== STORED && method !== DEFLATED)) throw unreadableZip();
    const extras = at + 46 + number(at + 28, 2);
    const extrasEnd = extras + number(at + 30, 2);
    let zip64 = extras;
    while (zip64 + 4 <= extrasEnd && number(zip64, 2) !== 1) zip64 += 4 + number(zip64 + 2, 2);
    let widened = 0;
    const wide = (field: number): number =>
      number(field, 4) === ELSEWHERE ? number(zip64 + 4 + 8 * widened++, 8) : number(field, 4);
    const [size, packedSize, header] = [wide(at + 24), wide(at + 20), wide(at + 42)];
    if (number(header, 4) !== LOCAL_HEADER) throw unreadableZip();
    const start = header + 30 + number(header + 26, 2) + number(header + 28, 2);
    yield {
      name: decodeText(bytes.subarray(at + 46, extras)),
      data: bytes.subarray(start, start + packedSize),
      isDeflated: method === DEFLATED,
      size,
      checksum: number(at + 16, 4),
    };
    at = extrasEnd + number(at + 32, 2);
  }
}

export function unreadableZip(): Error {
  return damaged('its data is cut short, altered or encrypted');
}
