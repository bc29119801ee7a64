import { namedFiles, namedSources } from '../project/file/paths.ts';
import type { Project } from '../project/project.ts';
import type { OpenedProject } from './open-project.ts';

/** The project without the addons that `--addon` leaves out, and without their files. */
export function narrowProject({ project, addon }: OpenedProject): Project {
  if (addon === undefined) return project;
  const only = <T>(addons: Readonly<Record<string, T>> = {}): Record<string, T> =>
    Object.fromEntries(Object.entries(addons).filter(([key]) => key === addon));
  const addons = only(project.spec.addons);
  const environments = Object.entries(project.spec.environments ?? {}).map(
    ([name, environment]) => [name, { ...environment, addons: only(environment.addons) }] as const,
  );
  const spec = {
    ...project.spec,
    addons,
    ...(environments.length > 0 && { environments: Object.fromEntries(environments) }),
  };
  const named = new Set([...namedFiles(spec), ...namedSources(spec)].map(({ path }) => path));
  return {
    ...project,
    spec,
    files: new Map([...project.files].filter(([path]) => named.has(path))),
    sources: new Map([...project.sources].filter(([path]) => named.has(path))),
  };
}
