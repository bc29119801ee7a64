import type { Reach } from './reach.ts';
import type { Role } from './role.ts';

export const KUBE_VERSION = 'kube_version';

/**
 * Kubespray dropped the `v` of its versions in 2.28, and Ansible cannot compare a version that has one with one that
 * has none. So the spelling follows the role's own comparisons, or else its default.
 */
export function spellKubeVersion({ defaults }: Role, reach: Reach, version: string): string {
  const compared = reach.versions.filter(({ path }) => path[0] === KUBE_VERSION).map((use) => use.version);
  const written = defaults.map(({ variables }) => variables.get(KUBE_VERSION)?.value).findLast((value) => value);
  const samples = compared.length ? compared : [written];
  const withV = samples.filter((sample) => typeof sample === 'string' && sample.startsWith('v'));
  return (withV.length * 2 > samples.length ? 'v' : '') + version.replace(/^v/, '');
}
