/** Which parts of a dumped object came from its manifest. An apply removes those, and leaves the rest. */
import { getKey, isObject, type Json, type JsonObject, jsonEqual, setKey } from '../../data/json.ts';
import { Cursor } from '../cursor.ts';
import { podTemplateOf } from '../pod-spec.ts';
import { asList, asObject, pullPolicyOf } from './defaults.ts';
import { LAST_APPLIED } from './store.ts';

/** The field managers of the tools that apply manifests. */
const APPLIERS =
  /^(helm|kubectl(-client-side-apply|-create|-replace)?$|argocd|kustomize-controller|kops|terraform|pulumi)/i;

/** Labels and annotations that the server, its controllers and the tools that apply manifests add. */
const ADDED_KEY = new RegExp(
  `^(${[
    String.raw`(deployment|deprecated\.daemonset|kubectl|pv|volume(\.beta)?|endpoints|control-plane\.alpha|autoscaling\.alpha|batch)\.kubernetes\.io/`,
    String.raw`deprecated\.daemonset\.template\.generation$`,
    String.raw`kubernetes\.io/(change-cause|service-account\.uid|legacy-token-)`,
    String.raw`(applyset|kube-aggregator|ingress)\.kubernetes\.io/(part-of|automanaged|backends|.*(rule|proxy|map|cert)$)`,
    String.raw`app\.kubernetes\.io/managed-by$`,
    String.raw`meta\.helm\.sh/`,
    String.raw`(helm|kustomize)\.toolkit\.fluxcd\.io/`,
    String.raw`argocd\.argoproj\.io/(instance|tracking-id)$`,
    String.raw`(field\.cattle\.io|objectset\.rio\.cattle\.io|kapp\.k14s\.io|reloader\.stakater\.com/last|openshift\.io/internal)`,
    String.raw`(cloud\.google\.com/neg|metallb\.(io|universe\.tf)/ip-allocated|addon\.kops\.k8s\.io/)`,
  ].join('|')})`,
);

const CA_BUNDLES = ['webhooks.*.clientConfig.caBundle'];

/** Fields that are filled in after the apply, by kind. */
const ADDED_FIELDS = new Map([
  ['APIService', ['spec.caBundle']],
  ['CustomResourceDefinition', ['spec.conversion.webhook.clientConfig.caBundle']],
  ['MutatingWebhookConfiguration', CA_BUNDLES],
  ['PersistentVolume', ['spec.claimRef']],
  ['PersistentVolumeClaim', ['spec.volumeName|storageClassName']],
  ['Pod', ['spec.nodeName|serviceAccountName|serviceAccount|imagePullSecrets|volumes', 'spec.*.*.volumeMounts']],
  ['Ingress', ['spec.ingressClassName']],
  ['Service', ['spec.clusterIP|clusterIPs|healthCheckNodePort|loadBalancerClass', 'spec.ports.*.nodePort']],
  ['ServiceAccount', ['secrets']],
  ['ValidatingWebhookConfiguration', CA_BUNDLES],
]);

/** Whether a server printed the object, and no template. */
export function isLive(object: JsonObject): boolean {
  return new Cursor(object).all('metadata.uid|resourceVersion|creationTimestamp').some((at) => at.filled);
}

/** The manifest that `kubectl apply` recorded in the object. */
export function lastApplied(live: JsonObject): JsonObject | undefined {
  try {
    const recorded: unknown = JSON.parse(new Cursor(live).at('metadata.annotations').key(LAST_APPLIED).text);
    return isObject(recorded) ? recorded : undefined;
  } catch {
    return undefined;
  }
}

function managedFields(live: JsonObject): Cursor[] {
  return new Cursor(live).all('metadata.managedFields.*');
}

function appliers(live: JsonObject): Cursor[] {
  return managedFields(live).filter(
    (entry) => APPLIERS.test(entry.at('manager').text) && !entry.at('subresource').filled,
  );
}

function appliersFields(live: JsonObject): JsonObject[] {
  return appliers(live).map((entry) => asObject(entry.at('fieldsV1').value));
}

/** Whether the managed fields show a server-side apply, and no other kind. Undefined where they show none at all. */
export function isAppliedServerSide(live: JsonObject): boolean | undefined {
  const entries = appliers(live);
  return entries.length ? entries.every((entry) => entry.at('operation').text === 'Apply') : undefined;
}

/** Whether the object tells which of its fields were applied. */
export function recordsApply(live: JsonObject): boolean {
  return appliersFields(live).length > 0 || lastApplied(live) !== undefined;
}

/** Whether something other than `kubectl scale` has set the replicas through the subresource `scale`. */
export function isScaledByController(live: JsonObject): boolean {
  return managedFields(live).some(
    (entry) => entry.at('subresource').text === 'scale' && entry.at('manager').text !== 'kubectl',
  );
}

/**
 * The applied part of an object that has no record of its manifest: the fields that a tool for manifests manages or,
 * in a dump without managed fields, all of them; in either case without those that are known to be added later.
 * `stored` is `live` as `store` gives it, and `wanted` is the new manifest.
 */
export function inferApplied(live: JsonObject, stored: JsonObject, wanted: JsonObject): JsonObject {
  const sets = appliersFields(live);
  const applied = structuredClone(sets.length ? asObject(selectFields(stored, sets)) : stored);
  const root = new Cursor(applied);
  const pod = podTemplateOf(new Cursor(stored))?.path.reduce((at, step) => at.key(String(step)), root);
  const isDefault = (policy: Cursor): boolean => policy.text === pullPolicyOf(policy.parent.at('image').value);
  const hasOnlyText = wanted.stringData !== undefined && wanted.data === undefined;
  const isFilled = !hasOnlyText && new Cursor(wanted).all('data|stringData|binaryData').some((at) => at.filled);
  const added = [
    ...root.all('metadata.labels|annotations.*').filter(({ name }) => ADDED_KEY.test(name)),
    ...root.all('spec.template.metadata.annotations.*').filter(({ name }) => ADDED_KEY.test(name)),
    // These defaults follow from other fields, and stay when those change.
    ...(pod?.all('spec.serviceAccount') ?? []),
    ...(pod?.all('spec.containers|initContainers.*.imagePullPolicy').filter(isDefault) ?? []),
    ...root.all('spec.completions').filter(({ value }) => value === 1),
    // A chart leaves a Secret or a ConfigMap empty for its program to fill. What came as `stringData` stays in any case.
    ...(isFilled || (sets.length && wanted.kind !== 'Secret') ? [] : root.all('data')),
    ...(sets.length ? [] : filledInLater(root, wanted)),
  ];
  for (const at of added) remove(at);
  return applied;
}

function filledInLater(root: Cursor, { kind, aggregationRule }: JsonObject): Cursor[] {
  const patterns = [...(ADDED_FIELDS.get(String(kind)) ?? []), 'spec.replicas', 'metadata.finalizers|ownerReferences'];
  return [...patterns, ...(aggregationRule ? ['rules'] : [])].flatMap((pattern) => root.all(pattern));
}

/** A map that this leaves empty goes too, since a manifest that lacks an applied map removes all of it. */
function remove(at: Cursor): void {
  const map = asObject(at.parent.value);
  delete map[at.name];
  if (!Object.keys(map).length && at.parent.path.length > 1 && typeof at.parent.step === 'string') remove(at.parent);
}

/** The part of a value that any of these sets names, in the format FieldsV1: `f:` a key, `k:` an item, `v:` a value. */
function selectFields(value: Json, sets: JsonObject[]): Json {
  const below = (isMember: (name: string) => boolean): JsonObject[] =>
    sets.flatMap((set) =>
      Object.keys(set)
        .filter(isMember)
        .map((name) => asObject(set[name])),
    );
  if (sets.every((set) => Object.keys(set).length === 0)) return value;
  if (isObject(value)) {
    const selected: JsonObject = {};
    for (const [key, item] of Object.entries(value)) {
      const inner = sets.flatMap((set) => (isObject(set[`f:${key}`]) ? [asObject(set[`f:${key}`])] : []));
      if (inner.length) setKey(selected, key, selectFields(item, inner));
    }
    return selected;
  }
  return asList(value).flatMap((item) => {
    const inner = below((name) => namesItem(name, item));
    return inner.length ? [selectFields(item, inner)] : [];
  });
}

function namesItem(name: string, item: Json): boolean {
  if (!name.startsWith('k:')) return name === `v:${JSON.stringify(item)}`;
  try {
    return Object.entries(asObject(JSON.parse(name.slice(2)))).every(([key, value]) =>
      jsonEqual(getKey(item, key) ?? '', value),
    );
  } catch {
    return false;
  }
}
