import { InputError } from '../data/input-error.ts';
import { KUBE_VERSIONS, NEWEST_KUBE_VERSION, parseKubeVersion } from '../kube/versions.ts';

/** The Kubernetes version that manifests are rendered for and checked against. */
export interface Target {
  minor: number;
  full: string;
}

export function parseTarget(kubeVersion: string): Target {
  const target = parseKubeVersion(kubeVersion);
  if (target) return target;
  throw new InputError(`"${kubeVersion}" is not a Kubernetes version; write one such as ${NEWEST_KUBE_VERSION}`);
}

export function isKnownTarget({ minor }: Target): boolean {
  return KUBE_VERSIONS.includes(`1.${minor}`);
}
