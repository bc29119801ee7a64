import { InputError } from '../../data/input-error.ts';
import { TemplateError } from '../../template/errors.ts';
import { satisfiesConstraint } from '../../template/go/semver/constraint.ts';
import { compareVersions, parseVersion } from '../../template/go/semver/version.ts';
import { FetchError } from './charts.ts';

const MAX_OFFERED = 5;

interface Versioned {
  version: string;
}

/** Newest first. Like Helm, it drops what is no version. */
export function sortByVersion<T extends Versioned>(items: readonly T[]): T[] {
  return items
    .flatMap((item) => {
      const parsed = parseVersion(item.version);
      return parsed ? [{ item, parsed }] : [];
    })
    .sort((a, b) => compareVersions(b.parsed, a.parsed))
    .map(({ item }) => item);
}

/** Helm's choice from a sorted list: the version that is spelt alike, or else the newest in the range. */
export function findVersion<T extends Versioned>(sorted: readonly T[], wanted = ''): T | undefined {
  return sorted.find(({ version }) => version === wanted) ?? sorted.find(({ version }) => isInRange(version, wanted));
}

/** As `findVersion`, but it throws an error that says which versions `subject` has. */
export function chooseVersion<T extends Versioned>(
  sorted: readonly T[],
  wanted: string | undefined,
  subject: string,
): T {
  const found = findVersion(sorted, wanted);
  if (found) return found;
  if (!sorted.length) throw new FetchError('missing', `${subject} has no versions`);
  const newest = sorted.slice(0, MAX_OFFERED).map(({ version }) => version);
  const problem = wanted ? `has no version ${wanted}` : 'has only pre-releases, so a version must be named';
  throw new FetchError('missing', `${subject} ${problem}. The newest: ${newest.join(', ')}`);
}

/** An empty range takes every version that is no pre-release. Throws an `InputError` for one that cannot be read. */
export function isInRange(version: string, range: string): boolean {
  try {
    return parseVersion(version) !== undefined && satisfiesConstraint(range || '*', version);
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    throw new InputError(`${JSON.stringify(range)} is neither a version such as 1.2.3 nor a range such as ^1.2`);
  }
}

/** The newest version above `current`. A pre-release is offered only to someone who runs one. */
export function newerVersion(sorted: readonly Versioned[], current: string): string | undefined {
  const own = parseVersion(current);
  return sorted.find(({ version }) => {
    const other = parseVersion(version);
    return own && other && (own.prerelease || !other.prerelease) && compareVersions(other, own) > 0;
  })?.version;
}
