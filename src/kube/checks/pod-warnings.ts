import { isLabelValue } from '../../data/names.ts';
import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problem, type Problems } from './check.ts';
import { protocolOf } from './container.ts';
import { problem, unique } from './expect.ts';
import { annotationsOf, isAppArmorAnnotation, isSeccompAnnotation } from './pod.ts';

/** Node labels that are deprecated, with their successors. */
export const NODE_LABEL_SUCCESSORS: ReadonlyMap<string, string> = new Map([
  ['beta.kubernetes.io/arch', 'kubernetes.io/arch'],
  ['beta.kubernetes.io/os', 'kubernetes.io/os'],
  ['beta.kubernetes.io/instance-type', 'node.kubernetes.io/instance-type'],
  ['failure-domain.beta.kubernetes.io/region', 'topology.kubernetes.io/region'],
  ['failure-domain.beta.kubernetes.io/zone', 'topology.kubernetes.io/zone'],
  ['node-role.kubernetes.io/master', 'node-role.kubernetes.io/control-plane'],
]);

/** Volume plugins by the minor that deprecated them, and the one in which they stopped working. */
const OLD_VOLUMES = new Map<string, [deprecated: number, removed?: number]>([
  ['photonPersistentDisk', [11, 16]],
  ['gitRepo', [11, 33]],
  ['scaleIO', [16, 22]],
  ['flocker', [22, 25]],
  ['storageos', [22, 25]],
  ['quobyte', [22, 25]],
  ['glusterfs', [25, 26]],
  ['cephfs', [28, 31]],
  ['rbd', [28, 31]],
]);

function checkNodeLabel(at: Cursor, ofKey: boolean, minor: number): Problems {
  const label = ofKey ? at.name : at.text;
  const successor = NODE_LABEL_SUCCESSORS.get(label);
  // kubeadm put both roles on its nodes from 1.20 to 1.23.
  if (!successor || (label.endsWith('/master') && minor < 24)) return false;
  return { at, ofKey, message: 'is a deprecated node label', fix: `Use ${successor}.` };
}

function checkOldAnnotation(at: Cursor, spec: Cursor, minor: number): Problems {
  const warn = (message: string, field: string): Problem => ({ at, ofKey: true, message, fix: `Use ${field}.` });
  if (at.name === 'scheduler.alpha.kubernetes.io/critical-pod') {
    return warn('has had no effect since Kubernetes 1.16', 'priorityClassName: system-cluster-critical');
  }
  if (/^security\.alpha\.kubernetes\.io\/(unsafe-)?sysctls$/.test(at.name)) {
    return warn('has had no effect since Kubernetes 1.11', 'securityContext.sysctls');
  }
  if (at.name === 'scheduler.alpha.kubernetes.io/tolerations') return warn('has no effect', 'the field tolerations');
  const isSet = (field: string): boolean =>
    spec.at('securityContext').key(field).exists ||
    spec
      .all('containers|initContainers.*')
      .some((c) => at.name.endsWith(`/${c.at('name').text}`) && c.at('securityContext').key(field).exists);
  if (isSeccompAnnotation(at) && minor >= 19 && !isSet('seccompProfile')) {
    return warn(
      minor < 27 ? 'is deprecated' : 'has had no effect since Kubernetes 1.27',
      'securityContext.seccompProfile',
    );
  }
  return (
    isAppArmorAnnotation(at) &&
    minor >= 30 &&
    !isSet('appArmorProfile') &&
    warn('is deprecated', 'securityContext.appArmorProfile')
  );
}

function checkOverlaps(volume: Cursor): Problems {
  const paths = [
    'secret|configMap|downwardAPI.items.*.path',
    'projected.sources.*.*.items.*.path',
    'projected.sources.*.*.path',
  ].flatMap((pattern) => volume.all(pattern));
  const files = new Set(paths.map(({ text }) => text));
  const isInFile = ({ text }: Cursor): boolean =>
    [...text.matchAll(/\//g)].some(({ index }) => files.has(text.slice(0, index)));
  return [
    unique(paths),
    paths.map((path) => isInFile(path) && problem(path, 'lies inside another file of the volume')),
  ];
}

export const POD_WARNINGS: Check[] = [
  {
    id: 'deprecated-node-label',
    severity: 'warning',
    summary: 'Selectors and topology keys do not use the beta node labels or the master role.',
    fix: 'Use the label that replaced it.',
    run: ({ all, minor }) => [
      all('PodSpec', 'Scheduling').map((spec) =>
        spec.all('nodeSelector.*').map((at) => checkNodeLabel(at, true, minor)),
      ),
      all(
        'NodeSelectorRequirement',
        'TopologySelectorLabelRequirement',
        'PodAffinityTerm',
        'TopologySpreadConstraint',
      ).map((owner) => owner.all('key|topologyKey').map((at) => checkNodeLabel(at, false, minor))),
    ],
  },
  {
    id: 'deprecated-annotation',
    severity: 'warning',
    summary: 'No annotation is used that a field has replaced.',
    fix: 'Use the field that replaced it.',
    run: ({ all, root, kind, minor }) => {
      const replaced = (key: string, fix: string): Problems => {
        const at = root.at('metadata.annotations').key(key);
        return at.exists && { at, ofKey: true, message: 'is deprecated', fix };
      };
      return [
        all('PodSpec').map((spec) => annotationsOf(spec).items.map((at) => checkOldAnnotation(at, spec, minor))),
        kind === 'Ingress' &&
          minor >= 18 &&
          !root.at('spec.ingressClassName').exists &&
          replaced('kubernetes.io/ingress.class', 'Use spec.ingressClassName.'),
        kind === 'Service' &&
          minor >= 27 &&
          replaced('service.kubernetes.io/topology-aware-hints', 'Use service.kubernetes.io/topology-mode.'),
        kind.startsWith('PersistentVolume') &&
          replaced('volume.beta.kubernetes.io/storage-class', 'Use spec.storageClassName.'),
        kind === 'ServiceAccount' &&
          minor >= 32 &&
          replaced('kubernetes.io/enforce-mountable-secrets', 'Keep Secrets apart with namespaces.'),
      ];
    },
  },
  {
    id: 'deprecated-volume',
    severity: 'warning',
    summary: 'No volume uses a plugin or a reclaim policy that is deprecated or gone.',
    fix: 'Use a CSI driver, or for gitRepo an init container.',
    run: each(['Volume', 'PersistentVolumeSpec'], (volume, { minor }) =>
      volume.items.map((source) => {
        if (source.text === 'Recycle') return problem(source, 'is deprecated', 'Use Delete or Retain.');
        const [deprecated = Number.POSITIVE_INFINITY, removed] = OLD_VOLUMES.get(source.name) ?? [];
        return minor >= deprecated && problem(source, `is deprecated, and does not work from Kubernetes 1.${removed}`);
      }),
    ),
  },
  {
    id: 'duplicate-entry',
    severity: 'warning',
    summary: 'Variables, ports, pull secrets, aliases and files are listed once; a server-side apply refuses repeats.',
    fix: 'Remove one of the two.',
    run: each('PodSpec', (spec) => [
      spec
        .all('containers|initContainers.*')
        .map((container) => unique(container.all('env.*.name'), undefined, 'hides an earlier variable')),
      unique(
        spec.all('containers.*.ports.*.containerPort'),
        (at) => `${at.number} ${protocolOf(at.parent)}`,
        'is declared twice in the pod',
      ),
      unique(
        spec
          .all('containers.*')
          .flatMap((container) => [...new Map(container.all('ports.*.name').map((at) => [at.text, at])).values()]),
        undefined,
        'is also a port of an earlier container, which Services and probes will use',
      ),
      unique(spec.all('imagePullSecrets.*.name')),
      unique(spec.all('hostAliases.*.ip')),
      spec.all('volumes.*').map(checkOverlaps),
    ]),
  },
  {
    id: 'ineffective-setting',
    severity: 'warning',
    summary: 'No setting of a pod is one that the server accepts and warns about as empty or without effect.',
    fix: 'Complete it or remove it.',
    run: ({ all, minor }) => [
      all('PodSpec').map((spec) => [
        minor === 34 &&
          spec
            .all('containers|initContainers.*.restartPolicy')
            .map(
              (policy) =>
                (policy.text !== 'Always' || policy.path.includes('containers')) &&
                problem(policy, 'needs a feature gate before Kubernetes 1.35'),
            ),
        spec
          .all('imagePullSecrets.*')
          .map((secret) => !secret.at('name').filled && problem(secret.at('name'), 'is empty')),
        spec.at('terminationGracePeriodSeconds').number < 0 &&
          problem(spec.at('terminationGracePeriodSeconds'), 'is negative, and counts as 1'),
      ]),
      all('PodAffinityTerm', 'TopologySpreadConstraint').map(
        (term) => !term.at('labelSelector').exists && problem(term, 'has no labelSelector, and so matches no pod'),
      ),
      all('VolumeProjection').map((source) => !source.filled && problem(source, 'projects nothing')),
      all('ContainerPort').map(
        (port) =>
          port.at('hostIP').filled &&
          !port.at('hostPort').filled &&
          problem(port.at('hostIP'), 'has no effect without a hostPort'),
      ),
      all('PreferredSchedulingTerm').map((term) =>
        term
          .all('preference.matchExpressions.*.values.*')
          .map((value) => !isLabelValue(value.text) && problem(value, 'can be the value of no label')),
      ),
    ],
  },
];
