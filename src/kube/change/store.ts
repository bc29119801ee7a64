import { base64 } from '@scure/base';
import { getKey, type Json, type JsonObject, setKey } from '../../data/json.ts';
import { encodeText } from '../../data/text.ts';
import { CustomValidator } from '../api/custom-resource.ts';
import { Cursor } from '../cursor.ts';
import { canonical } from './canonical.ts';
import { asList, asObject } from './defaults.ts';
import { prepareService } from './service.ts';
import { isCustom, shapeOf } from './shape.ts';

export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

/** The server that stores an object. */
export interface Server {
  minor: number;
  /** For a custom resource whose CRD is at hand, the schema of its version. */
  schema: Json | undefined;
}

/** Changes an object that already has its defaults. `old` is the stored object, in an update. */
export type Prepare = (object: JsonObject, old: JsonObject | undefined, minor: number) => void;

/** The metadata that a manifest decides. The rest is the server's bookkeeping, or part of the object's identity. */
const METADATA = ['name', 'labels', 'annotations', 'finalizers', 'ownerReferences'];

/**
 * What the server keeps when it is sent an object, or an update of `old`. Bookkeeping, status and whatever the server
 * generates for each object are left out, so that a manifest and the dump of it give the same result.
 */
export function store(sent: JsonObject, { minor, schema }: Server, old?: JsonObject): JsonObject {
  const { status: _status, ...written } = sent;
  const { [LAST_APPLIED]: _lastApplied, ...annotations } = asObject(getKey(sent.metadata, 'annotations'));
  const metadata = METADATA.map((key) => [
    key,
    key === 'annotations' ? annotations : (getKey(sent.metadata, key) ?? null),
  ]);
  const object: JsonObject = { ...written, metadata: Object.fromEntries(metadata) };
  const shape = shapeOf(object);
  if (isCustom(object)) {
    return canonical(
      new CustomValidator(minor, []).complete(new Cursor(object), schema, true, false),
      shape,
      minor,
    ) as JsonObject;
  }
  const stored = canonical(object, shape, minor) as JsonObject;
  const prepare = PREPARERS.get(String(object.kind));
  prepare?.(stored, old, minor);
  return prepare ? (canonical(stored, shape, minor) as JsonObject) : stored;
}

const prepareSecret: Prepare = (secret) => {
  const data = asObject(secret.data);
  for (const [key, text] of Object.entries(asObject(secret.stringData)))
    setKey(data, key, base64.encode(encodeText(String(text))));
  Object.assign(secret, { data, stringData: null });
};

const JOB_LABELS = ['controller-uid', 'job-name'].flatMap((label) => [label, `batch.kubernetes.io/${label}`]);

const prepareJob: Prepare = (job, old) => {
  const root = new Cursor(job);
  if (!old && root.at('spec.manualSelector').value === true) return;
  if (new Cursor(old).at('spec.manualSelector').value === true) return;
  for (const at of ['metadata.labels', 'spec.template.metadata.labels', 'spec.selector.matchLabels']) {
    for (const label of JOB_LABELS) delete asObject(root.at(at).value)[label];
  }
  if (!root.all('spec.selector.*').some((part) => part.filled)) delete asObject(job.spec).selector;
};

/** What the admission plugins Priority and DefaultTolerationSeconds add, which every cluster runs. */
const preparePod: Prepare = (pod, old) => {
  const spec = asObject(pod.spec);
  if (!old && !spec.priorityClassName) spec.priority ??= 0;
  spec.priority ??= getKey(old?.spec, 'priority') ?? null;
  spec.preemptionPolicy ??= getKey(old?.spec, 'preemptionPolicy') ?? 'PreemptLowerPriority';
  const tolerations = asList(spec.tolerations).map(asObject);
  for (const key of ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable']) {
    if (tolerations.some((given) => (given.key ?? key) === key && (given.effect ?? 'NoExecute') === 'NoExecute'))
      continue;
    tolerations.push({ key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 });
  }
  spec.tolerations = tolerations;
};

/** The old and the new field for the source of a claim are filled from each other. */
const prepareClaim: Prepare = (claim) => {
  const spec = asObject(claim.spec);
  spec.dataSourceRef ??= spec.dataSource ?? null;
  spec.dataSource ??= spec.dataSourceRef;
};

/** Only the subresource `finalize` writes the spec of a namespace, and its name label always holds its name. */
const prepareNamespace: Prepare = (namespace) => {
  delete namespace.spec;
  delete asObject(getKey(namespace.metadata, 'labels'))['kubernetes.io/metadata.name'];
};

const keepSpec: Prepare = (object, old) => {
  if (old) object.spec = old.spec ?? null;
};

const PREPARERS = new Map<string, Prepare>([
  ['CertificateSigningRequest', keepSpec],
  ['Job', prepareJob],
  ['Namespace', prepareNamespace],
  ['PersistentVolumeClaim', prepareClaim],
  ['Pod', preparePod],
  ['Secret', prepareSecret],
  ['Service', prepareService],
]);
