import { InputError } from '../../data/input-error.ts';
import { withAddonKeys } from '../../project/edit.ts';
import type { Project } from '../../project/project.ts';
import { resolve } from '../../project/resolve.ts';

/** Applies `--version` to the one published chart that it can mean, in each of these environments. */
export function withChartVersion(
  base: Project,
  environments: readonly (string | undefined)[],
  { addon, version }: { addon?: string; version?: string },
): Project {
  if (version === undefined) return base;
  const published = environments
    .flatMap((name) => resolve(base, name).installations)
    .filter(({ key, source }) => source.kind === 'remote' && key === (addon ?? key));
  const keys = [...new Set(published.map(({ key }) => key))];
  if (keys.length > 1)
    throw new InputError(`--version applies to one chart. Choose one with --addon: ${keys.join(', ')}`);
  return published
    .filter((installation) => installation.version !== version)
    .reduce(
      (project, { key, environment }) => withAddonKeys(project, { key, environment }, { version, digest: undefined }),
      base,
    );
}
