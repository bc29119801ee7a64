export const OLDEST_MINOR = 17;
export const NEWEST_MINOR = 37;

/** The versions that the API table covers, oldest first. */
export const KUBE_VERSIONS: string[] = Array.from(
  { length: NEWEST_MINOR - OLDEST_MINOR + 1 },
  (_, index) => `1.${OLDEST_MINOR + index}`,
);

export const NEWEST_KUBE_VERSION = `1.${NEWEST_MINOR}`;

/**
 * Reads `1.31`, `v1.31.2` or `1.31.2-eks-1`, inside the table or not.
 * `full` has three numbers and no `v`, and keeps any suffix: `1.31.0`.
 */
export function parseKubeVersion(text: string): { minor: number; full: string } | undefined {
  const match = /^v?1\.(0|[1-9]\d{0,2})(?:\.(\d+))?([-+][\w.+-]+)?$/.exec(text.trim());
  if (!match) return undefined;
  const [, minor, patch = '0', suffix = ''] = match;
  return { minor: Number(minor), full: `1.${minor}.${patch}${suffix}` };
}
