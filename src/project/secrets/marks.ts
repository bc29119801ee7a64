import { type AddonPlace, specAt, withAddonKeys } from '../edit.ts';
import type { Project } from '../project.ts';

/**
 * Marks a value, or the files of a `./path`, as secret or as not. Where the user has the opposite mark on it, that is
 * taken back instead, and the search decides again. A new mark holds for all environments.
 */
export function withMark(project: Project, place: AddonPlace, name: string, isSecret: boolean): Project {
  const [own, opposite] = isSecret ? (['secrets', 'notSecrets'] as const) : (['notSecrets', 'secrets'] as const);
  const shared = { key: place.key };
  const marking = [place, shared].find((each) => specAt(project, each)[opposite]?.includes(name));
  if (!marking) return withAddonKeys(project, shared, { [own]: [...new Set(specAt(project, shared)[own]).add(name)] });
  const rest = specAt(project, marking)[opposite]?.filter((other) => other !== name);
  return withAddonKeys(project, marking, { [opposite]: rest?.length ? rest : undefined });
}
