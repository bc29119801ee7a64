import type { TemplateError } from '../../template/errors.ts';
import type { Reach } from './reach.ts';
import type { Role } from './role.ts';

export const KUBE_VERSION = 'kube_version';

/**
 * Writes the Kubernetes version with or without its `v`, to match the role's own comparisons, or else its default.
 * Kubespray dropped the `v` in 2.28, and Ansible cannot compare a version that has it with one that does not.
 */
export function spellKubeVersion({ defaults }: Role, reach: Reach, version: string): string {
  const compared = reach.versions.filter(({ path }) => path[0] === KUBE_VERSION).map((use) => use.version);
  const written = defaults.map(({ variables }) => variables.get(KUBE_VERSION)?.value).findLast((value) => value);
  const samples = compared.length ? compared : [written];
  const withV = samples.filter((sample) => typeof sample === 'string' && sample.startsWith('v'));
  return (withV.length * 2 > samples.length ? 'v' : '') + version.replace(/^v/, '');
}

/**
 * Kubespray looks up images in tables keyed by minor version. If a table lacks the target version, this points the
 * error at the version, since that is what the user can change.
 */
export function blameKubeVersion(error: TemplateError, kubeVersion: string): TemplateError {
  const key = error.field?.at(-1);
  if (
    error.kind === 'undefined' &&
    typeof key === 'string' &&
    key.replace(/^v/, '') === kubeVersion.replace(/\.\d+$/, '')
  ) {
    error.message = `the role does not know Kubernetes ${key}, so choose another target version: ${error.message}`;
    error.field = [KUBE_VERSION];
    error.fix = 'Choose a version that the role knows, or open a later release of the role.';
  }
  return error;
}
