import { addAddon } from '../../project/add-addon.ts';
import { withAddonKeys } from '../../project/edit.ts';
import type { Project } from '../../project/project.ts';
import type { Source } from '../../sources/source.ts';
import type { ReleasedAddon } from './released-addon.ts';

/** Adds a release under its own name, namespace and values. `source` stands for its files or its published chart. */
export function addRelease(
  project: Project,
  { release, namespace, version, values }: ReleasedAddon,
  source: Source,
): { project: Project; key: string } {
  const added = addAddon(project, { source, name: release, version, values });
  return {
    ...added,
    project: withAddonKeys(added.project, { key: added.key, environment: undefined }, { release, namespace }),
  };
}
