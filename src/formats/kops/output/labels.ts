import { type Cluster, fact } from '../cluster.ts';
import { kopsVersion } from '../facts.ts';
import { dependOnAll } from '../spec/to-go.ts';
import { ensure, find, type Item, made, membersOf, outputError } from './tree.ts';

/** From this release on, Kubernetes's libraries leave an unset creation time out. */
const FIRST_MINOR_WITHOUT_TIMESTAMP = 34;

export const labelling = fact(['addonName', kopsVersion], (cluster) => ({
  addon: cluster.use(() => cluster.text('addonName')),
  timestamp: cluster.use(() => kopsVersion.of(cluster).minor < FIRST_MINOR_WITHOUT_TIMESTAMP),
}));

/** The labels by which kOps finds an addon's objects again. */
function selectorOf(addon: string): Record<string, string> {
  if (addon.startsWith('networking.')) return { 'role.kubernetes.io/networking': '1' };
  if (addon.startsWith('authentication.')) return { 'role.kubernetes.io/authentication': '1' };
  if (addon === 'metrics-server.addons.k8s.io') return { 'k8s-app': 'metrics-server' };
  return addon === 'certmanager.io' ? {} : { 'k8s-addon': addon };
}

/** The pod template of the kinds in which kOps changes it. */
export function podTemplateOf(object: Item): Item | undefined {
  const kind = find(object, 'kind')?.value;
  const isWorkload = (kind === 'Deployment' || kind === 'DaemonSet') && find(object, 'apiVersion')?.value === 'apps/v1';
  return isWorkload ? find(object, 'spec', 'template') : undefined;
}

/** Marks objects and their pods as kOps's own. */
export function addLabels(objects: readonly Item[], cluster: Cluster): void {
  const { addon, timestamp } = labelling.of(cluster);
  const ofAddon = Object.entries(addon.value ? selectorOf(addon.value) : {});

  function stamp(holder: Item, label: string): Item {
    const metadata = ensure(holder, 'metadata', {});
    tidy(metadata);
    if (timestamp.value && !find(metadata, 'creationTimestamp')) {
      const origin = { ...metadata.origin, data: dependOnAll(timestamp.reads) };
      membersOf(metadata)?.set('creationTimestamp', made(null, origin));
    }
    const labels = ensure(metadata, 'labels', {});
    membersOf(labels)?.set(label, made('kops', labels.origin));
    return labels;
  }

  for (const object of objects) {
    const labels = stamp(object, 'app.kubernetes.io/managed-by');
    const origin = { ...labels.origin, data: dependOnAll(addon.reads) };
    if (addon.value) membersOf(labels)?.set('addon.kops.k8s.io/name', made(addon.value, origin));
    for (const [key, value] of ofAddon) {
      const written = find(labels, key);
      if (!written) membersOf(labels)?.set(key, made(value, origin));
      else if (written.value !== value) {
        throw outputError(`kOps needs the label ${key} to be ${value}, but it is ${written.value}`, {
          ...written.origin,
          data: origin.data,
        });
      }
    }
    const pods = podTemplateOf(object);
    if (pods) stamp(pods, 'kops.k8s.io/managed-by');
  }
}

/** kOps passes metadata through its Go type, which holds labels and annotations as text and drops what is empty. */
function tidy(metadata: Item): void {
  const members = membersOf(metadata) ?? new Map<string, Item>();
  for (const [key, { value }] of members) {
    if (value === null || value === '' || (value instanceof Map && !value.size)) members.delete(key);
  }
  for (const key of ['labels', 'annotations']) membersOf(members.get(key))?.forEach(turnIntoText);
  for (const key of ['name', 'namespace']) turnIntoText(members.get(key));
}

export function turnIntoText(item: Item | undefined): void {
  if (item && (item.value === null || typeof item.value !== 'object')) item.value = String(item.value ?? '');
}
