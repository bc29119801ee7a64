import type { Files } from '../../data/files.ts';
import { formatMegabytes, LIMITS } from '../../data/limits.ts';

/** What the user picked or dropped. `name` is that of the one file or folder; a folder's own name is not in the paths. */
export interface Picked {
  files: Files;
  name: string;
  /** False for one or more files that were picked side by side. */
  isFolder: boolean;
}

type Listed = [path: string, file: File];

const SKIPPED_FOLDER = /(^|\/)\.git(\/|$)/;

export function readPicked(files: File[]): Promise<Picked> {
  return readListed(files.map((file): Listed => [file.webkitRelativePath || file.name, file]));
}

/** Call it within the drop event, after which the browser empties the transfer. */
export async function readDropped(transfer: DataTransfer): Promise<Picked> {
  const roots = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!roots.length) return readPicked([...transfer.files]);
  const listed: Listed[] = [];
  for (const root of roots) await walk(root, listed);
  return readListed(listed);
}

async function walk(entry: FileSystemEntry, listed: Listed[]): Promise<void> {
  if (SKIPPED_FOLDER.test(entry.fullPath) || listed.length > LIMITS.fileCount) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    listed.push([entry.fullPath.replace(/^\//, ''), file]);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await nextBatch(); batch.length; batch = await nextBatch()) {
    for (const child of batch) await walk(child, listed);
  }
}

async function readListed(all: Listed[]): Promise<Picked> {
  const listed = all.filter(([path]) => !SKIPPED_FOLDER.test(path));
  const [first] = listed;
  if (!first) throw new Error('There is no file in it.');
  if (listed.length > LIMITS.fileCount)
    throw new Error(`It holds more than the limit of ${LIMITS.fileCount.toLocaleString('en')} files.`);
  if (listed.reduce((size, [, file]) => size + file.size, 0) > LIMITS.unpackedBytes) {
    throw new Error(`It is larger than the limit of ${formatMegabytes(LIMITS.unpackedBytes)}.`);
  }
  const name = first[0].split('/')[0] ?? '';
  const root = listed.every(([path]) => path.startsWith(`${name}/`)) ? `${name}/` : '';
  const read = async ([path, file]: Listed): Promise<[string, Uint8Array]> => [
    path.slice(root.length),
    new Uint8Array(await file.arrayBuffer()),
  ];
  return { name, isFolder: root !== '', files: new Map(await Promise.all(listed.map(read))) };
}
