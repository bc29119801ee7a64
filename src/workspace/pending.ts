// Stands in for kube/relations, kube/upgrade and kube/overview until they exist.
import type { Finding } from '../data/finding.ts';
import type { Manifest } from '../kube/manifest.ts';
import type { Overview } from '../kube/overview/overview.ts';

export const canUpgrade = (_manifest: Manifest, _minor: number): boolean => false;
export const upgradeManifests = (
  text: string,
  _minor: number,
): { text: string; sourceLines: number[]; notes: Finding[] } => ({ text, sourceLines: [], notes: [] });
export const checkRelations = (
  _addons: unknown,
  _minor: number,
): { addon: number; manifest: Manifest; finding: Finding }[] => [];
export const summarize = (_manifests: Manifest[], _namespace: string): Overview => {
  const none = { cpu: 0, memory: 0 };
  return {
    objects: [],
    links: [],
    images: [],
    requests: { total: none, perNode: none, containersWithout: 0 },
    permissions: [],
  };
};
