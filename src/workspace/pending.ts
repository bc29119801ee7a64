// Stands in for kube/relations, kube/upgrade and kube/overview until they exist.
import type { Finding } from '../data/finding.ts';
import type { Manifest } from '../kube/manifest.ts';

export const canUpgrade = (_manifest: Manifest, _minor: number): boolean => false;
export const upgradeManifests = (
  text: string,
  _minor: number,
): { text: string; sourceLines: number[]; notes: Finding[] } => ({ text, sourceLines: [], notes: [] });
