import { LRUCache } from 'lru-cache';
import { badArgument } from '../func.ts';
import { compareVersions, readVersion, SUFFIXES, type Version } from './version.ts';

/**
 * One comparison, such as `>=1.2.x`. `open` is the index of the first part of the version that is a wildcard or
 * missing.
 */
interface Term {
  operator: string;
  bound: Version;
  open: 'major' | 'minor' | 'patch' | undefined;
}

const PART = '[\\dxX*|]+';
const PATTERN = `v?(${PART})(?:\\.(${PART}))?(?:\\.(${PART}))?${SUFFIXES}`;
const PLAIN_PATTERN = PATTERN.replace(/\((?!\?)/g, '(?:');
const HYPHEN_RANGE = new RegExp(` ?(${PLAIN_PATTERN}) - (${PLAIN_PATTERN}) ?`, 'g');
const TERM = new RegExp(`(!=|>=|=>|<=|=<|~>|[=><~^]?) ?(${PATTERN})(?: ?$|( ?, ?| )(?!$))`, 'y');
const MAX_LENGTH = 2000;
/** Charts test the same few constraints in template after template. */
const PARSED = new LRUCache<string, Term[][]>({ max: 100, memoMethod: parseAlternatives });

/** Whether a version meets a constraint in the syntax of Masterminds' semver, which differs from npm's. */
export function satisfiesConstraint(constraint: string, versionText: string): boolean {
  if (constraint.length > MAX_LENGTH) throw badArgument(`a constraint is limited to ${MAX_LENGTH} characters`);
  const alternatives = PARSED.memo(constraint);
  const version = readVersion(versionText);
  if (typeof version === 'string') throw badArgument(version);
  return alternatives.some(
    (terms) =>
      // A prerelease version satisfies an alternative only if one of its comparisons names a prerelease too.
      (!version.prerelease || terms.some(({ bound }) => bound.prerelease)) &&
      terms.every((term) => meets(version, term)),
  );
}

function parseAlternatives(constraint: string): Term[][] {
  return constraint
    .replace(/[ \t\n\f\r]+/g, ' ')
    .replace(HYPHEN_RANGE, '>= $1, <= $2 ')
    .split('||')
    .map(parseTerms);
}

function parseTerms(text: string): Term[] {
  const matches: RegExpExecArray[] = [];
  TERM.lastIndex = text.startsWith(' ') ? 1 : 0;
  do {
    const match = TERM.exec(text);
    if (!match) throw badArgument(`improper constraint: ${text}`);
    matches.push(match);
  } while (TERM.lastIndex < text.length);
  return matches.map(([, operator = '', written = '', major, minor, patch, prerelease]) => {
    const parts = [major, minor, patch];
    const given = parts.findIndex((part) => part === undefined || /^[xX*]$/.test(part));
    const filled = parts.map((part, index) => (index < given ? part : '0')).join('.');
    const bound = readVersion(given === -1 ? written : filled + (prerelease ? `-${prerelease}` : ''));
    if (typeof bound === 'string') throw badArgument('constraint parser error');
    return { operator, bound, open: (['major', 'minor', 'patch'] as const)[given] };
  });
}

function meets(version: Version, { operator, bound, open }: Term): boolean {
  const order = compareVersions(version, bound);
  const sameMajor = version.major === bound.major;
  const sameMinor = sameMajor && version.minor === bound.minor;
  const inSeries = open === 'minor' ? sameMajor : sameMinor;
  const isAnything = !bound.major && !bound.minor && !bound.patch && open !== 'minor' && open !== 'patch';
  switch (operator) {
    case '!=':
      if (open === 'minor') return !sameMajor;
      return open === 'patch' ? !sameMinor || version.prerelease !== bound.prerelease : order !== 0;
    case '>':
      return order > 0 && (!open || open === 'major' || !inSeries);
    case '<':
      return order < 0;
    case '>=':
    case '=>':
      return order >= 0;
    case '<=':
    case '=<':
      return order <= 0 || (open !== undefined && inSeries);
    case '^':
      if (order < 0) return false;
      if (bound.major || open === 'minor') return sameMajor;
      return sameMinor && (bound.minor > 0n || open === 'patch' || version.patch === bound.patch);
    default:
      return operator.startsWith('~') || open ? order >= 0 && (isAnything || inSeries) : order === 0;
  }
}
