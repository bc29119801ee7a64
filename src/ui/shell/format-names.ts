import type { FormatId } from '../../formats/addon.ts';

export const FORMAT_NAMES: Record<FormatId, string> = {
  helm: 'Helm chart',
  ansible: 'Ansible',
  kops: 'kOps template',
  manifests: 'Manifests',
};
