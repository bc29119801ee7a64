const MB = 1024 * 1024;

/** What one input may cost. Past a limit the answer is a quick refusal that names it. */
export const LIMITS = {
  unpackedBytes: 100 * MB,
  fileCount: 10_000,
  valuesBytes: 10 * MB,
  valuesDepth: 100,
  linkBytes: 2 * MB,
  outputBytes: 50 * MB,
} as const;

export function formatMegabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}
