import { InputError } from './input-error.ts';

const MB = 1024 * 1024;

/** What one input may cost. Past a limit the answer is a quick refusal that names it. */
export const LIMITS = {
  unpackedBytes: 100 * MB,
  fileCount: 10_000,
  valuesBytes: 10 * MB,
  valuesDepth: 100,
  /** The most items in one YAML text. Each takes about 200 bytes of memory, however short it is. */
  yamlItems: 1_000_000,
  linkBytes: 2 * MB,
  outputBytes: 50 * MB,
  /** The most lines, and the most YAML items, in the output of one addon. */
  outputItems: 2_000_000,
  /** The most output of all the addons of a project together. */
  environmentOutputBytes: 100 * MB,
} as const;

/** Throws an `InputError` if a values file, or a schema of values, is larger than the limit. */
export function checkValuesSize(bytes: Uint8Array, file: string): void {
  if (bytes.length > LIMITS.valuesBytes) {
    throw new InputError(`it is larger than the limit of ${formatMegabytes(LIMITS.valuesBytes)} for values`, { file });
  }
}

export function formatMegabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}
