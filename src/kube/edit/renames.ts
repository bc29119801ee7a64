/** kustomize has the references to an object follow when a patch renames it. */
import type { JsonObject } from '../../data/json.ts';
import { withValue } from '../../data/update.ts';
import { Cursor } from '../cursor.ts';
import { podTemplateOf } from '../pod-spec.ts';
import { idOf, type ResourceId } from './target.ts';

const CONTAINERS = 'containers|initContainers.*';
const ROLES = 'Role|ClusterRole';
const SCALED = { HorizontalPodAutoscaler: ['spec.scaleTargetRef.name'] };

/** By the kind that is renamed, and then by the kinds that refer to it, or `pod` for any pod's spec: where they do. */
const REFERENCES = new Map(
  Object.entries<Record<string, string[]>>({
    Deployment: SCALED,
    ReplicaSet: SCALED,
    ReplicationController: SCALED,
    StatefulSet: SCALED,
    ConfigMap: {
      pod: [
        'volumes.*.configMap.name',
        'volumes.*.projected.sources.*.configMap.name',
        `${CONTAINERS}.env.*.valueFrom.configMapKeyRef.name`,
        `${CONTAINERS}.envFrom.*.configMapRef.name`,
      ],
      [ROLES]: ['rules.*.resourceNames.*'],
    },
    Secret: {
      pod: [
        'volumes.*.secret.secretName',
        'volumes.*.projected.sources.*.secret.name',
        'imagePullSecrets.*.name',
        `${CONTAINERS}.env.*.valueFrom.secretKeyRef.name`,
        `${CONTAINERS}.envFrom.*.secretRef.name`,
      ],
      [ROLES]: ['rules.*.resourceNames.*'],
      Ingress: ['spec.tls.*.secretName'],
      ServiceAccount: ['imagePullSecrets.*.name'],
      StorageClass: ['parameters.secretName|adminSecretName|userSecretName|secretRef'],
      PersistentVolume: ['spec.azureFile.secretName'],
    },
    Service: {
      StatefulSet: ['spec.serviceName'],
      Ingress: ['spec.rules.*.http.paths.*.backend.service.name', 'spec.defaultBackend.service.name'],
      APIService: ['spec.service.name'],
      'ValidatingWebhookConfiguration|MutatingWebhookConfiguration': ['webhooks.*.clientConfig.service.name'],
    },
    Role: { RoleBinding: ['roleRef.name'] },
    ClusterRole: { 'RoleBinding|ClusterRoleBinding': ['roleRef.name'] },
    ServiceAccount: { pod: ['serviceAccountName'], 'RoleBinding|ClusterRoleBinding': ['subjects.*.name'] },
    PersistentVolumeClaim: { pod: ['volumes.*.persistentVolumeClaim.claimName'] },
    PersistentVolume: { PersistentVolumeClaim: ['spec.volumeName'], ClusterRole: ['rules.*.resourceNames.*'] },
    StorageClass: {
      'PersistentVolume|PersistentVolumeClaim': ['spec.storageClassName'],
      StatefulSet: ['spec.volumeClaimTemplates.*.spec.storageClassName'],
    },
    PriorityClass: { pod: ['priorityClassName'] },
    ValidatingAdmissionPolicy: { ValidatingAdmissionPolicyBinding: ['spec.policyName'] },
  }),
);

/** The object with the new name wherever it has the old one. It is the same object where it has none. */
export function followRename(object: JsonObject, from: ResourceId, to: ResourceId): JsonObject {
  const root = new Cursor(object);
  const own = idOf(object);
  const places = Object.entries(REFERENCES.get(from.kind) ?? {}).flatMap(([kinds, patterns]) => {
    const base = kinds === 'pod' ? podTemplateOf(root)?.at('spec') : kinds.split('|').includes(own.kind) && root;
    return base ? patterns.flatMap((pattern) => base.all(pattern)) : [];
  });
  let result = object;
  for (const { text, parent, path } of places) {
    // A subject of a binding and the service of a webhook name their namespace, which follows too.
    const namespace = /^(subjects|webhooks)$/.test(String(path[0])) ? parent.at('namespace') : undefined;
    const isInReach = namespace?.exists
      ? [from.namespace, to.namespace].includes(namespace.text)
      : !own.namespace || !to.namespace || own.namespace === to.namespace;
    const isOtherRole = parent.name === 'roleRef' && parent.at('kind').text !== from.kind;
    if (text !== from.name || !isInReach || isOtherRole) continue;
    if (to.name !== text) result = withValue(result, path, to.name) as JsonObject;
    if (namespace?.exists && namespace.text !== to.namespace) {
      result = withValue(result, namespace.path, to.namespace) as JsonObject;
    }
  }
  return result;
}
