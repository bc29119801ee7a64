/** The update validation of the API server: what it refuses in an object that it would accept as a new one. */
import { getKey, type Json, type JsonObject, jsonEqual } from '../../data/json.ts';
import { getAt } from '../../data/path.ts';
import { parseQuantity } from '../../data/quantity.ts';
import type { Cursor } from '../cursor.ts';
import { asList, asObject } from './defaults.ts';
import { type Edit, pathIn, patternOf } from './edits.ts';
import { hasClusterIp, hasEveryFamily, hasHealthCheck } from './service.ts';

export interface Update {
  /** The stored object, and what would be stored in its place. */
  old: Cursor;
  next: Cursor;
  /** The new manifest, as it is written. */
  wanted: Cursor;
  /** Absent unless the baseline is a dump of the server's objects. */
  status: Cursor;
  /** One for each single value, and for each item that comes or goes. */
  edits: readonly Edit[];
  minor: number;
}

export interface Refusal {
  edit: Edit;
  /** Continues a sentence that starts with the field. */
  reason: string;
  /** For a refusal that replacing the object is not the way around. */
  fix?: string;
}

type Validate = (update: Update) => Refusal[];

const IMMUTABLE = 'cannot be changed';

/** Whether an edit lies at or below one of the fields, which are patterns apart by spaces. */
function isUnder({ steps }: Edit, fields: string): boolean {
  const pattern = `${patternOf(steps)}.`;
  return fields.split(' ').some((field) => field && pattern.startsWith(`${field}.`));
}

function refuse({ edits }: Update, fields: string, { except = '', reason = IMMUTABLE } = {}): Refusal[] {
  return edits.filter((edit) => isUnder(edit, fields) && !isUnder(edit, except)).map((edit) => ({ edit, reason }));
}

function immutable(fields: string): Validate {
  return (update) => refuse(update, fields);
}

/** For fields that may be set where they were empty. */
function refuseOnceSet(update: Update, fields: string): Refusal[] {
  const set = fields.split(' ').filter((field) => update.old.at(field).filled);
  return refuse(update, set.join(' '), { reason: 'cannot be changed once it is set' });
}

const statefulSet: Validate = (update) => {
  const frozen = 'spec.selector spec.serviceName spec.volumeClaimTemplates spec.podManagementPolicy';
  return refuse(update, update.minor < 31 ? `${frozen} spec.revisionHistoryLimit` : frozen);
};

const SCHEDULING = ['metadata.labels', 'metadata.annotations']
  .concat(['affinity.nodeAffinity', 'nodeSelector', 'tolerations', 'schedulingGates'].map((field) => `spec.${field}`))
  .map((field) => `spec.template.${field}`)
  .join(' ');
const RESOURCES = 'spec.template.spec.containers.*.resources spec.template.spec.initContainers.*.resources';

const job: Validate = (update) => {
  const { old, next, wanted, status, minor } = update;
  // A patch that removes all the labels of the pod also removes those that the server generated, which it refuses.
  const dropsLabels =
    old.at('spec.template.metadata.labels').exists && !wanted.at('spec.template.metadata.labels').exists;
  const isSuspended = old.at('spec.suspend').value === true && !dropsLabels;
  const except = [
    isSuspended && minor >= 23 && !status.at('startTime').exists ? SCHEDULING : '',
    isSuspended && minor >= 36 ? RESOURCES : '',
  ].join(' ');
  const isElastic =
    minor >= 27 &&
    next.at('spec.completionMode').text === 'Indexed' &&
    next.at('spec.completions').value === next.at('spec.parallelism').value;
  const frozen = ['selector', 'template', 'completionMode', 'podFailurePolicy', 'backoffLimitPerIndex', 'managedBy']
    .concat('successPolicy', isElastic ? [] : 'completions')
    .map((field) => `spec.${field}`);
  return refuse(update, frozen.join(' '), { except });
};

const pod: Validate = (update) => {
  const { old, next, edits } = update;
  const except = ['spec.containers.*.image', 'spec.initContainers.*.image'];
  const isKept = (from: Cursor, to: Cursor, field: string, bare = (item: Json): Json => item): boolean =>
    asList(from.at(field).value).every((item) =>
      asList(to.at(field).value).some((other) => jsonEqual(bare(item), bare(other))),
    );
  const [deadline, oldDeadline] = [next.at('spec.activeDeadlineSeconds'), old.at('spec.activeDeadlineSeconds')];
  if (deadline.exists && (!oldDeadline.exists || deadline.number <= oldDeadline.number))
    except.push('spec.activeDeadlineSeconds');
  if (isKept(old, next, 'spec.tolerations', (item) => ({ ...asObject(item), tolerationSeconds: 0 })))
    except.push('spec.tolerations');
  if (isKept(next, old, 'spec.schedulingGates')) except.push('spec.schedulingGates');
  // A pod that waits at a gate may still be given narrower scheduling.
  const onlyAdds = (field: string): boolean =>
    edits.every((edit) => !isUnder(edit, field) || edit.before === undefined);
  if (old.at('spec.schedulingGates').filled)
    except.push(...['spec.nodeSelector', 'spec.affinity.nodeAffinity'].filter(onlyAdds));
  const profiles = edits.filter(({ steps }) => /^metadata\.annotations\.container\.apparmor\./.test(patternOf(steps)));
  return [
    ...refuse(update, 'spec', { except: except.join(' ') }),
    ...profiles.map((edit) => ({ edit, reason: IMMUTABLE })),
  ];
};

const service: Validate = (update) => {
  const [was, is] = [asObject(update.old.at('spec').value), asObject(update.next.at('spec').value)];
  const frozen: string[] = [];
  const primary = (spec: JsonObject, field: string): Json | undefined => asList(spec[field])[0];
  if (hasClusterIp(was) && hasClusterIp(is)) {
    frozen.push('spec.clusterIP');
    if (is.clusterIPs && primary(is, 'clusterIPs') !== was.clusterIP) frozen.push('spec.clusterIPs');
    if (!hasEveryFamily(is) && primary(was, 'ipFamilies') !== primary(is, 'ipFamilies')) frozen.push('spec.ipFamilies');
  }
  if (was.type === 'LoadBalancer' && is.type === 'LoadBalancer') frozen.push('spec.loadBalancerClass');
  if (hasHealthCheck(was) && hasHealthCheck(is)) frozen.push('spec.healthCheckNodePort');
  return refuse(update, frozen.join(' '));
};

export const STORAGE = 'spec.resources.requests.storage';

function refuseLostClass({ edits }: Update): Refusal[] {
  return edits
    .filter((edit) => isUnder(edit, 'spec.volumeAttributesClassName') && !edit.after)
    .map((edit) => ({ edit, reason: 'cannot be removed once it is set' }));
}

/** Without a dump that says otherwise, a claim in a running cluster is taken to be bound. */
const claim: Validate = (update) => {
  const { old, next, status, edits, minor } = update;
  const size = (at: Cursor): number => parseQuantity(at.text) ?? 0;
  const isBound = (status.at('phase').text || 'Bound') === 'Bound';
  const mayBeSet = ['spec.volumeName', ...(minor >= 26 ? ['spec.storageClassName'] : [])];
  const except = [...mayBeSet.filter((field) => !old.at(field).exists), STORAGE];
  if (isBound) except.push('spec.volumeAttributesClassName');
  // A request may be lowered again while the volume has not grown to it.
  const capacity = status.at('capacity.storage');
  const recovers = minor >= 32 && capacity.exists && size(next.at(STORAGE)) > size(capacity);
  const shrinks = size(next.at(STORAGE)) < size(old.at(STORAGE)) && !recovers;
  const reason = shrinks ? 'cannot be lowered' : 'cannot be changed before the claim is bound';
  const classes = edits.filter(({ steps }) => steps[2] === 'volume.beta.kubernetes.io/storage-class');
  return [
    ...refuse(update, 'spec', { except: except.join(' ') }),
    ...(shrinks || !isBound ? refuse(update, STORAGE, { reason }) : []),
    ...(minor < 34 || status.at('currentVolumeAttributesClassName').exists ? refuseLostClass(update) : []),
    ...classes.map((edit) => ({ edit, reason: IMMUTABLE })),
  ];
};

const volume: Validate = (update) => {
  const mutable = ['capacity', 'accessModes', 'claimRef', 'persistentVolumeReclaimPolicy', 'storageClassName']
    .concat('mountOptions', 'volumeAttributesClassName')
    .concat(
      ['nodeAffinity', 'csi.controllerExpandSecretRef'].filter((field) => !update.old.at(`spec.${field}`).exists),
    );
  const except = mutable.map((field) => `spec.${field}`).join(' ');
  return [...refuse(update, 'spec', { except }), ...refuseLostClass(update)];
};

const content: Validate = (update) =>
  update.old.at('immutable').value === true
    ? refuse(update, 'immutable data binaryData', { reason: 'cannot be changed, since the object is marked immutable' })
    : [];

const driver: Validate = (update) => {
  const { minor } = update;
  const frozen = ['attachRequired', 'volumeLifecycleModes']
    .concat(minor < 29 ? ['fsGroupPolicy', 'podInfoOnMount'] : [])
    .concat(minor < 23 ? ['storageCapacity'] : []);
  return refuse(update, frozen.map((field) => `spec.${field}`).join(' '));
};

const quota: Validate = (update) => {
  const scopes = (root: Cursor): string[] => [...new Set(root.at('spec.scopes').texts)].sort();
  return jsonEqual(scopes(update.old), scopes(update.next)) ? [] : refuse(update, 'spec.scopes');
};

const definition: Validate = (update) => {
  const { old, next, status } = update;
  const names = (versions: Cursor[]): string[] => versions.map((version) => version.at('name').text);
  const stored = status.at('storedVersions').filled
    ? status.at('storedVersions').texts
    : names(old.all('spec.versions.*').filter((version) => version.at('storage').filled));
  const kept = names(next.all('spec.versions.*'));
  const dropped = stored.filter((name) => !kept.includes(name));
  return [
    ...refuse(update, 'spec.group spec.scope spec.names.kind spec.names.plural'),
    ...dropped.map((name) => ({
      edit: { steps: ['spec', 'versions'], before: name, after: undefined },
      reason: `cannot lose ${name} while objects may be stored in that version`,
      fix: `Go by a release that serves both versions, write each object back unchanged, and remove ${name} from status.storedVersions.`,
    })),
  ];
};

/** A driver may come and go, but not change. */
const storageNode: Validate = (update) => refuse(update, 'spec.drivers').filter(({ edit }) => edit.steps.length > 3);

/** A second range may be added. */
const serviceRange: Validate = (update) =>
  refuse(update, 'spec.cidrs').filter(
    ({ edit }) => edit.before !== undefined || getKey(edit.steps[2] as Json, 'index') === 0,
  );

/** The older core API lets every field change. */
const event: Validate = ({ wanted, edits }) =>
  wanted.at('apiVersion').text === 'events.k8s.io/v1'
    ? edits.filter((edit) => !isUnder(edit, 'metadata series')).map((edit) => ({ edit, reason: IMMUTABLE }))
    : [];

/** The client cannot make a patch for a list that is merged by a key, if an item lacks that key. */
export const unpatchable: Validate = ({ old, wanted, edits }) =>
  edits.flatMap((edit) => {
    const item = edit.steps.at(-1);
    const [name, value] = (typeof item === 'object' && item.key) || [];
    if (!name || value !== null || edit.after === undefined) return [];
    const [stored = [], written = []] = [old, wanted].map(({ value: object = null }) =>
      asList(getAt(object, pathIn(object, edit.steps.slice(0, -1)))),
    );
    if (!stored.length || written.every((one) => getKey(one, name) !== undefined)) return [];
    const reason = `has an item without a ${name}, so no patch can be made for it`;
    return { edit: { ...edit, steps: edit.steps.slice(0, -1) }, reason, fix: `Give the item a ${name}, or remove it.` };
  });

export const VALIDATORS: ReadonlyMap<string, Validate> = new Map([
  ['CSIDriver', driver],
  ['CSINode', storageNode],
  ['CSIStorageCapacity', immutable('nodeTopology storageClassName')],
  ['ClusterRoleBinding', immutable('roleRef')],
  ['ConfigMap', content],
  ['ControllerRevision', immutable('data')],
  ['CustomResourceDefinition', definition],
  ['DaemonSet', immutable('spec.selector')],
  ['Deployment', immutable('spec.selector')],
  ['EndpointSlice', immutable('addressType')],
  ['Event', event],
  ['IPAddress', immutable('spec.parentRef')],
  ['IngressClass', immutable('spec.controller')],
  ['Job', job],
  ['Node', (update) => refuseOnceSet(update, 'spec.podCIDR spec.podCIDRs spec.providerID')],
  ['PersistentVolume', volume],
  ['PersistentVolumeClaim', claim],
  ['Pod', pod],
  ['PriorityClass', immutable('value preemptionPolicy')],
  ['ReplicaSet', immutable('spec.selector')],
  ['ResourceClaim', immutable('spec')],
  ['ResourceClaimTemplate', immutable('spec')],
  ['ResourceQuota', quota],
  ['ResourceSlice', immutable('spec.driver spec.nodeName spec.pool.name')],
  ['RoleBinding', immutable('roleRef')],
  ['RuntimeClass', immutable('handler')],
  ['Secret', (update) => [...refuse(update, 'type'), ...content(update)]],
  ['Service', service],
  ['ServiceCIDR', serviceRange],
  ['StatefulSet', statefulSet],
  ['StorageClass', immutable('provisioner parameters reclaimPolicy volumeBindingMode')],
  ['VolumeAttachment', immutable('spec')],
  ['VolumeAttributesClass', immutable('driverName parameters')],
]);
