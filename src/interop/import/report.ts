import type { ProjectSpec } from '../../project/project.ts';
import type { Note } from './release.ts';

/** What each kind of note is listed under, the gravest first. */
export const NOTE_HEADINGS: Readonly<Record<Note['kind'], string>> = {
  skipped: 'Not imported',
  incomplete: 'Imported without a part',
  copied: 'Copied into the project, which will not follow later changes',
  other: 'Other manifests, which are no releases',
};

/** Such as `3 addons in 2 environments (production, staging)`. */
export function describeImported({ addons, environments = {} }: ProjectSpec): string {
  const [count, names] = [Object.keys(addons).length, Object.keys(environments)];
  const where = names.length ? ` in ${names.length} environments (${names.join(', ')})` : '';
  return `${count} addon${count === 1 ? '' : 's'}${where}`;
}
