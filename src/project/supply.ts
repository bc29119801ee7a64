import type { OpenedSource } from '../sources/source.ts';
import { withAddonKeys } from './edit.ts';
import { specEntries } from './file/paths.ts';
import type { Project } from './project.ts';

/** Replaces the missing source that has this digest by files that the user supplied for the same addon. */
export function withSuppliedSource(project: Project, digest: string, supplied: OpenedSource): Project {
  const paths = [...project.sources].filter(([, source]) => source.digest === digest).map(([path]) => path);
  const sources = new Map([...project.sources, ...paths.map((path): [string, OpenedSource] => [path, supplied])]);
  return specEntries(project.spec)
    .filter(({ addon }) => addon.source !== undefined && paths.includes(addon.source))
    .reduce<Project>((rest, place) => withAddonKeys(rest, place, { entry: supplied.entry || undefined }), {
      ...project,
      sources,
    });
}
