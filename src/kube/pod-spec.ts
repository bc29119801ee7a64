import type { Cursor } from './cursor.ts';

const CONTROLLERS = ['Deployment', 'DaemonSet', 'StatefulSet', 'ReplicaSet', 'ReplicationController', 'Job'];
const BUILT_IN_GROUP = /^((apps|batch|extensions)\/)?v\d/;

/** The pod (`metadata` and `spec`) that an object is or makes. Undefined for any other kind, whatever its name. */
export function podTemplateOf(root: Cursor): Cursor | undefined {
  if (!BUILT_IN_GROUP.test(root.at('apiVersion').text)) return undefined;
  const kind = root.at('kind').text;
  if (kind === 'Pod') return root;
  if (kind === 'PodTemplate') return root.at('template');
  if (kind === 'CronJob') return root.at('spec.jobTemplate.spec.template');
  return CONTROLLERS.includes(kind) ? root.at('spec.template') : undefined;
}

export function containersOf(podSpec: Cursor): Cursor[] {
  return podSpec.all('containers|initContainers.*');
}
