import { apiVersionsUsed, sharedApisUsed } from '../pipeline/shared-apis.ts';
import { withAddonKeys } from '../project/edit.ts';
import { namedFiles, namedSources } from '../project/file/paths.ts';
import type { Project } from '../project/project.ts';
import type { Context } from './context.ts';
import { asksOtherAddons, type OpenedProject } from './open-project.ts';

/**
 * The project with only the addon that `--addon` names, and only its files. API versions that it got from the other
 * addons become its own `apiVersions`, so that it renders the same.
 */
export function narrowProject(opened: OpenedProject, context: Context): Project {
  const { addon } = opened;
  if (addon === undefined) return opened.project;
  const project = withApisSpelledOut(opened, addon, context);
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

function withApisSpelledOut({ project, environments }: OpenedProject, key: string, context: Context): Project {
  return environments
    .filter((environment) => asksOtherAddons(environment, key, context))
    .reduce((changed, environment) => {
      const { pipelines } = context.evaluators.run(environment);
      const run = pipelines.find(({ installation }) => installation.key === key)?.run();
      if (!run || !sharedApisUsed(run).length) return changed;
      const apiVersions = [...new Set([...(run.installation.settings.apiVersions ?? []), ...apiVersionsUsed(run)])];
      return withAddonKeys(changed, { key, environment: environment.name }, { apiVersions });
    }, project);
}
