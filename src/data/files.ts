/** A folder in memory: relative paths with `/`, and their bytes. */
export type Files = ReadonlyMap<string, Uint8Array>;

export interface TextFile {
  name: string;
  text: string;
}

/** Whether a path stays inside the folder that it is unpacked into. */
export function isSafePath(path: string): boolean {
  return path.split(/[/\\]/).every((step) => !['', '.', '..'].includes(step)) && !/^[a-z]:|\0/i.test(path);
}

/** The files below a folder, with paths relative to it. `folder` must end in a slash, or be empty. */
export function filesUnder(files: Files, folder: string): Files {
  return new Map(
    [...files].filter(([path]) => path.startsWith(folder)).map(([path, bytes]) => [path.slice(folder.length), bytes]),
  );
}

export function intoFolder(files: Files, folder: string): [string, Uint8Array][] {
  return [...files].map(([path, bytes]) => [folder + path, bytes]);
}
