import type { Cursor } from '../cursor.ts';
import { typeOf } from '../identity.ts';
import { containersOf } from '../pod-spec.ts';

/** One object's mention of another, by name. */
export interface Reference {
  verb: 'uses' | 'mounts' | 'runs as' | 'binds' | 'grants' | 'routes to' | 'scales' | 'makes';
  /** As `typeOf` gives it. */
  type: string;
  /** Where the name is written. */
  at: Cursor;
  /** Absent for the namespace of the object that refers. */
  namespace?: string;
  /** Whether the referring object also works if the other one is missing. */
  optional?: boolean;
}

type Finder = (root: Cursor) => Reference[];

/** The references at a path pattern. A `namespace` or `optional` field next to a name applies to that reference. */
function named(verb: Reference['verb'], type: string, owner: Cursor, pattern: string): Reference[] {
  return owner.all(pattern).map((at) => ({
    verb,
    type,
    at,
    namespace: at.parent.at('namespace').text || undefined,
    optional: at.parent.at('optional').value === true,
  }));
}

function ofPod(spec: Cursor): Reference[] {
  const account = spec.at('serviceAccountName').filled ? 'serviceAccountName' : 'serviceAccount';
  return [
    ...named('runs as', 'ServiceAccount', spec, account),
    ...named('uses', 'PriorityClass', spec, 'priorityClassName'),
    ...named('uses', 'Secret', spec, 'imagePullSecrets.*.name'),
    ...containersOf(spec).flatMap((container) => [
      ...named('uses', 'Secret', container, 'env.*.valueFrom.secretKeyRef.name'),
      ...named('uses', 'Secret', container, 'envFrom.*.secretRef.name'),
      ...named('uses', 'ConfigMap', container, 'env.*.valueFrom.configMapKeyRef.name'),
      ...named('uses', 'ConfigMap', container, 'envFrom.*.configMapRef.name'),
    ]),
    ...spec
      .all('volumes.*')
      .flatMap((volume) => [
        ...named('mounts', 'Secret', volume, 'secret.secretName'),
        ...named('mounts', 'Secret', volume, 'projected.sources.*.secret.name'),
        ...named('mounts', 'ConfigMap', volume, 'configMap.name'),
        ...named('mounts', 'ConfigMap', volume, 'projected.sources.*.configMap.name'),
        ...named('mounts', 'PersistentVolumeClaim', volume, 'persistentVolumeClaim.claimName'),
        ...named('uses', 'Secret', volume, '*.secretRef|nodePublishSecretRef.name'),
        ...named('uses', 'Secret', volume, 'azureFile.secretName'),
      ]),
  ];
}

const ofBinding: Finder = (root) => [
  ...named('grants', root.at('roleRef.kind').text === 'Role' ? 'Role' : 'ClusterRole', root, 'roleRef.name'),
  ...root
    .all('subjects.*')
    .filter((subject) => subject.at('kind').text === 'ServiceAccount')
    .flatMap((subject) => named('binds', 'ServiceAccount', subject, 'name')),
];

const ofIngress: Finder = (root) => {
  const backends = [...root.all('spec.backend|defaultBackend'), ...root.all('spec.rules.*.http.paths.*.backend')];
  const isIssued = root
    .all('metadata.annotations.*')
    .some(({ name }) => /^(cert-manager\.io\/(cluster-)?issuer|kubernetes\.io\/tls-acme)$/.test(name));
  return [
    ...backends.flatMap((backend) => [
      ...named('routes to', 'Service', backend, 'service.name'),
      ...named('routes to', 'Service', backend, 'serviceName'),
    ]),
    ...named(isIssued ? 'makes' : 'uses', 'Secret', root, 'spec.tls.*.secretName'),
  ];
};

const ofAutoscaler: Finder = (root) =>
  root.all('spec.scaleTargetRef|targetRef').flatMap((target) => {
    const type = typeOf(target.at('apiVersion').text, target.at('kind').text || 'Deployment');
    return named('scales', type, target, 'name');
  });

const ofWebhooks: Finder = (root) => named('routes to', 'Service', root, 'webhooks.*.clientConfig.service.name');

const ofRoute: Finder = (root) =>
  root
    .all('spec.rules.*.backendRefs.*')
    .filter((backend) => ['', 'Service'].includes(backend.at('kind').text))
    .flatMap((backend) => named('routes to', 'Service', backend, 'name'));

/** For a kind whose controller writes a Secret: under the name at a pattern, or else under the object's own. */
function secretMaker(pattern: string): Finder {
  return (root) => named('makes', 'Secret', root, root.all(pattern).length ? pattern : 'metadata.name');
}

const FINDERS = new Map<string, Finder>([
  ['RoleBinding', ofBinding],
  ['ClusterRoleBinding', ofBinding],
  ['Ingress', ofIngress],
  ['HorizontalPodAutoscaler', ofAutoscaler],
  ['VerticalPodAutoscaler.autoscaling.k8s.io', ofAutoscaler],
  ['ScaledObject.keda.sh', ofAutoscaler],
  ['MutatingWebhookConfiguration', ofWebhooks],
  ['ValidatingWebhookConfiguration', ofWebhooks],
  ['HTTPRoute.gateway.networking.k8s.io', ofRoute],
  ['GRPCRoute.gateway.networking.k8s.io', ofRoute],
  ['APIService', (root) => named('routes to', 'Service', root, 'spec.service.name')],
  ['ServiceAccount', (root) => named('uses', 'Secret', root, 'imagePullSecrets.*.name')],
  [
    'CustomResourceDefinition',
    (root) => named('routes to', 'Service', root, 'spec.conversion.webhook.clientConfig.service.name'),
  ],
  ['Certificate.cert-manager.io', secretMaker('spec.secretName')],
  ['ExternalSecret.external-secrets.io', secretMaker('spec.target.name')],
  ['SealedSecret.bitnami.com', secretMaker('spec.template.metadata.name')],
]);

export function findReferences(type: string, root: Cursor, pod: Cursor | undefined): Reference[] {
  return (pod ? ofPod(pod.at('spec')) : (FINDERS.get(type)?.(root) ?? [])).filter(({ at }) => at.text !== '');
}
