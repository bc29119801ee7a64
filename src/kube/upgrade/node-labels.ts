import type { JsonObject } from '../../data/json.ts';
import { NODE_LABEL_SUCCESSORS } from '../checks/pod-warnings.ts';
import type { Cursor } from '../cursor.ts';
import type { Plan } from './plan.ts';
import { upgradeIncomplete } from './rules.ts';

const MASTER = 'node-role.kubernetes.io/master';
const CONTROL_PLANE = 'node-role.kubernetes.io/control-plane';
/** When kubeadm stopped labelling nodes as masters, and began to taint them as the control plane. */
const CONTROL_PLANE_SINCE = 24;

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

/** Where a pod, a RuntimeClass, a PersistentVolume or a StorageClass has the key of a node label as a value. */
const LABEL_PLACES = [
  `affinity.nodeAffinity.${REQUIRED}.nodeSelectorTerms.*.matchExpressions.*.key`,
  `affinity.nodeAffinity.${PREFERRED}.*.preference.matchExpressions.*.key`,
  `affinity.podAffinity|podAntiAffinity.${REQUIRED}.*.topologyKey`,
  `affinity.podAffinity|podAntiAffinity.${PREFERRED}.*.podAffinityTerm.topologyKey`,
  'topologySpreadConstraints.*.topologyKey',
  'nodeAffinity.required.nodeSelectorTerms.*.matchExpressions.*.key',
  'allowedTopologies.*.matchLabelExpressions.*.key',
];

function successorOf(label: string, minor: number): string | undefined {
  return label === MASTER && minor < CONTROL_PLANE_SINCE ? undefined : NODE_LABEL_SUCCESSORS.get(label);
}

function upgradeSelector(plan: Plan, label: Cursor): void {
  const successor = successorOf(label.name, plan.minor);
  if (!successor) return;
  const other = label.parent.key(successor);
  if (!other.exists) plan.rename(label, successor);
  else if (other.text === label.text) plan.remove(label);
  else plan.note(upgradeIncomplete, label, `${label.name} and its successor ${successor} ask for different values`);
}

/** The old toleration stays: it does no harm, and some clusters still have that taint. */
function tolerateControlPlane(plan: Plan, tolerations: Cursor): void {
  for (const old of tolerations.items.filter((toleration) => toleration.at('key').text === MASTER)) {
    const covers = (other: Cursor): boolean =>
      (other.at('key').text === CONTROL_PLANE || (!other.at('key').filled && other.at('operator').text === 'Exists')) &&
      ['', old.at('effect').text || 'NoSchedule'].includes(other.at('effect').text);
    if (plan.current(tolerations).items.some(covers)) continue;
    plan.append(tolerations, { ...(old.value as JsonObject), key: CONTROL_PLANE });
  }
}

/** `owner` is the spec of a pod, or what stands for one in another kind. */
export function upgradeNodeLabels(plan: Plan, owner: Cursor): void {
  for (const label of owner.all('nodeSelector.*')) upgradeSelector(plan, label);
  for (const at of LABEL_PLACES.flatMap((pattern) => owner.all(pattern))) {
    const successor = successorOf(at.text, plan.minor);
    if (successor) plan.set(at, successor);
  }
  if (plan.minor >= CONTROL_PLANE_SINCE) tolerateControlPlane(plan, owner.at('tolerations'));
}
