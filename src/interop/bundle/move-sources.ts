import { plainPath } from '../../project/file/paths.ts';
import type { AddonSpec, Project } from '../../project/project.ts';

const TAKEN = /^(manifests|hooks)?(\/|$)/;

/**
 * A project may keep a source in its own root, or in a folder that a bundle fills with objects. Reopened, such a source
 * would hold those objects too, so in a bundle it lies under `sources/`.
 */
export function withSourcesMoved(project: Project): Project {
  const moved = (path: string): string =>
    project.sources.has(path) && TAKEN.test(plainPath(path)) ? `./sources/${plainPath(path) || 'root'}` : path;
  if ([...project.sources.keys()].every((path) => moved(path) === path)) return project;

  const inAddons = <T extends Partial<AddonSpec>>(addons: Readonly<Record<string, T>>): Record<string, T> =>
    Object.fromEntries(
      Object.entries(addons).map(([key, addon]) => [
        key,
        addon.source ? { ...addon, source: moved(addon.source) } : addon,
      ]),
    );
  const { spec } = project;
  const environments = Object.entries(spec.environments ?? {}).map(([name, environment]) => [
    name,
    environment.addons ? { ...environment, addons: inAddons(environment.addons) } : environment,
  ]);
  return {
    ...project,
    spec: {
      ...spec,
      addons: inAddons(spec.addons),
      ...(spec.environments && { environments: Object.fromEntries(environments) }),
    },
    sources: new Map([...project.sources].map(([path, source]) => [moved(path), source])),
  };
}
