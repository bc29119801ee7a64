import type { Finding } from '../data/finding.ts';
import { isDnsLabel } from '../data/names.ts';
import { formatPath, getAt, type Path } from '../data/path.ts';
import { uniquePaths } from '../data/path-set.ts';
import type { Addon, AddonSettings, RenderInput } from '../formats/addon.ts';
import { parseKubeVersion } from '../kube/versions.ts';
import { placeholderPaths } from '../project/secrets/left-out.ts';
import type { Run } from './run.ts';
import type { Target } from './target.ts';

/**
 * The credentials that the project names and that have no value. One that an environment names needs a value from that
 * environment, so that prod does not quietly run with the shared password.
 */
export function missingSecrets({ installation: { leftOut, layers }, overrides, written }: Run): Path[] {
  const isSetInEnvironment = (path: Path): boolean => layers[written.layerOf(path)]?.scope === 'environment';
  const missing = leftOut.filter(
    ({ path, scope }) => getAt(overrides, path) === undefined || (scope === 'environment' && !isSetInEnvironment(path)),
  );
  return uniquePaths([...missing.map(({ path }) => path), ...placeholderPaths(overrides)]);
}

export function missingSecretFindings(run: Run): Finding[] {
  return missingSecrets(run).map((field) => ({
    severity: 'warning',
    rule: 'omitted-secret',
    message: `${formatPath(field)} is a secret, so it was left out when this project was shared or saved.`,
    fix: 'Enter it again.',
    field,
  }));
}

export function namespaceFindings({ namespace }: AddonSettings): Finding[] {
  if (!namespace || isDnsLabel(namespace)) return [];
  const fix = 'Use at most 63 lower-case letters, digits and inner hyphens.';
  return [
    { severity: 'error', rule: 'invalid-namespace', message: `"${namespace}" cannot be the name of a namespace.`, fix },
  ];
}

export function otherVersionFindings(addon: Addon, input: RenderInput, target: Target): Finding[] {
  const named = addon.kubeVersionOf(input.layers);
  const minor = named === undefined ? undefined : parseKubeVersion(named)?.minor;
  if (minor === undefined || minor === target.minor) return [];
  return [
    {
      severity: 'warning',
      rule: 'other-kube-version',
      message: `The values name Kubernetes ${named}, but the manifests are checked against 1.${target.minor}.`,
      fix: `Choose 1.${minor} as the target, or remove the version from the values.`,
      field: addon.kubeVersionField,
    },
  ];
}
