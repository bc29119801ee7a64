import type { Finding } from '../data/finding.ts';
import { jsonEqual } from '../data/json.ts';
import { isDnsLabel } from '../data/names.ts';
import { formatPath, getAt, type Path } from '../data/path.ts';
import { leavesOf, PathSet, uniquePaths } from '../data/path-set.ts';
import type { Addon, AddonSettings, RenderInput } from '../formats/addon.ts';
import { parseKubeVersion } from '../kube/versions.ts';
import { placeholderPaths } from '../project/secrets/left-out.ts';
import { linesOfField } from './origins.ts';
import type { Run } from './run.ts';
import type { Target } from './target.ts';

/** How many hidden overrides are examined. Each search walks the trace of the whole output, on every edit. */
const MAX_HIDDEN_SEARCHES = 20;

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
  const message = `"${namespace}" cannot be the name of a namespace.`;
  return [{ severity: 'error', rule: 'invalid-namespace', message, fix, setting: 'namespace' }];
}

/** Warnings for overrides whose fields the form hides, and which are printed all the same. */
export function hiddenValueFindings(
  { loaded, overrides = {}, sections, reads }: Run,
  hidden: readonly Path[],
): Finding[] {
  if (!reads || !hidden.length) return [];
  const unseen = new PathSet(hidden);
  return leavesOf(overrides, 'whole-lists')
    .filter(({ path, value }) => unseen.covers(path) && reads.overlaps(path) && value !== null)
    .filter(({ path, value }) => !jsonEqual(value, getAt(loaded.addon.defaults, path)))
    .slice(0, MAX_HIDDEN_SEARCHES)
    .filter(({ path }) => linesOfField(sections, path).printed.length > 0)
    .map(({ path }) => ({
      severity: 'warning',
      rule: 'hidden-value',
      message: `${formatPath(path)} does not belong with the other settings, but it is still printed.`,
      fix: 'Remove it, unless you need it.',
      field: path,
    }));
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
