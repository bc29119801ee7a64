/** A folder in memory: relative paths with `/`, and their bytes. */
export type Files = ReadonlyMap<string, Uint8Array>;

export interface TextFile {
  name: string;
  text: string;
}
