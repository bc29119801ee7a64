import { compareStrings } from '../../byte-string.ts';

export interface Version {
  major: bigint;
  minor: bigint;
  patch: bigint;
  prerelease: string;
  metadata: string;
  original: string;
}

const IDENTIFIERS = '[\\dA-Za-z-]+(?:\\.[\\dA-Za-z-]+)*';
/** Captures the prerelease and the metadata. */
export const SUFFIXES = `(?:-(${IDENTIFIERS}))?(?:\\+(${IDENTIFIERS}))?`;
const VERSION = new RegExp(`^v?(\\d+)(?:\\.(\\d+))?(?:\\.(\\d+))?${SUFFIXES}$`);
const MAX_LENGTH = 10_000;

/** Reads a version as loosely as Masterminds' semver does: `v1.2` is 1.2.0. */
export function parseVersion(text: string): Version | undefined {
  const version = readVersion(text);
  return typeof version === 'string' ? undefined : version;
}

/** The version, or what is wrong with the text. */
export function readVersion(original: string): Version | string {
  const match = original.length < MAX_LENGTH && VERSION.exec(original);
  if (!match) return 'invalid semantic version';
  const [, major = '', minor = '0', patch = '0', prerelease = '', metadata = ''] = match;
  const huge = [major, minor, patch].find((digits) => BigInt(digits) >> 64n);
  if (huge) return `error parsing version segment: strconv.ParseUint: parsing "${huge}": value out of range`;
  if (/(^|\.)0\d+(\.|$)/.test(prerelease)) return 'version segment starts with 0';
  return { major: BigInt(major), minor: BigInt(minor), patch: BigInt(patch), prerelease, metadata, original };
}

export function formatVersion({ major, minor, patch, prerelease, metadata }: Version): string {
  return `${major}.${minor}.${patch}${prerelease && `-${prerelease}`}${metadata && `+${metadata}`}`;
}

export function compareVersions(a: Version, b: Version): number {
  const order = Math.sign(Number(a.major - b.major || a.minor - b.minor || a.patch - b.patch));
  if (order || a.prerelease === b.prerelease) return order;
  if (!a.prerelease || !b.prerelease) return a.prerelease ? -1 : 1;
  const [left, right] = [a.prerelease.split('.'), b.prerelease.split('.')];
  const differing = left.findIndex((part, index) => part !== right[index]);
  return differing === -1 ? -1 : compareIdentifiers(left[differing] as string, right[differing]);
}

/** Numbers sort before words. */
function compareIdentifiers(a: string, b: string | undefined): number {
  if (b === undefined) return 1;
  const [x, y] = [a, b].map((part) => (/^\d{1,20}$/.test(part) && !(BigInt(part) >> 64n) ? BigInt(part) : undefined));
  if (x === undefined && y === undefined) return Math.sign(compareStrings(a, b));
  return x === undefined || (y !== undefined && x > y) ? 1 : -1;
}
