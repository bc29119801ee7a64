import { isLabelKey } from '../../data/names.ts';
import type { Cursor } from '../cursor.ts';
import { type Check, each, type Problems } from './check.ts';
import {
  absent,
  atLeast,
  oneOf,
  oneOfIfPresent,
  optional,
  positiveQuantity,
  present,
  problem,
  required,
  unique,
  within,
} from './expect.ts';
import { DNS_LABEL, DNS_NAME, type Format, LABEL_KEY } from './formats.ts';

const PROVISIONER: Format = { ...LABEL_KEY, test: (text) => isLabelKey(text.toLowerCase()) };
const KEPT_SOURCES = ['/PersistentVolumeClaim', 'snapshot.storage.k8s.io/VolumeSnapshot'];
const NOT_A_SOURCE =
  /^(accessModes|capacity|claimRef|mountOptions|nodeAffinity|persistentVolumeReclaimPolicy|storageClassName|volumeAttributesClassName|volumeMode)$/;

function checkVolumeBasics(spec: Cursor, size: Cursor): Problems {
  const modes = spec.at('accessModes');
  return [
    required(modes),
    modes.texts.includes('ReadWriteOncePod') &&
      new Set(modes.texts).size > 1 &&
      problem(modes, 'cannot have ReadWriteOncePod beside another mode'),
    present(size) || positiveQuantity(size),
    spec.all('storageClassName|volumeAttributesClassName').map((name) => optional(name, DNS_NAME)),
  ];
}

function checkClaim(spec: Cursor): Problems {
  const [source, reference] = [spec.at('dataSource'), spec.at('dataSourceRef')];
  // Without dataSourceRef, the server drops a claim's dataSource that is neither a claim nor a snapshot.
  const sourceType = `${source.at('apiGroup').text}/${source.at('kind').text}`;
  const dropped = spec.path.length === 1 && !reference.exists && !KEPT_SOURCES.includes(sourceType);
  return [
    checkVolumeBasics(spec, spec.at('resources.requests.storage')),
    spec
      .all(dropped ? 'dataSourceRef' : 'dataSource|dataSourceRef')
      .map((origin) => [
        required(origin.at('name')),
        origin.at('apiGroup').filled
          ? required(origin.at('kind'))
          : oneOf(origin.at('kind'), ['PersistentVolumeClaim']),
      ]),
    source.exists &&
      reference.exists &&
      ['apiGroup', 'kind', 'name'].some((field) => source.at(field).value !== reference.at(field).value) &&
      problem(source, 'must equal dataSourceRef'),
  ];
}

export const STORAGE_CHECKS: Check[] = [
  {
    id: 'volume-claim',
    severity: 'error',
    summary: 'A claim, or a template for one, has access modes, a positive size and a valid class and data source.',
    fix: 'Correct the claim; the least is accessModes: [ReadWriteOnce] with resources.requests.storage: 1Gi.',
    run: ({ all }) => [
      all('PersistentVolumeClaim').map((claim) => checkClaim(claim.at('spec'))),
      all('PersistentVolumeClaimTemplate').map((template) => [
        checkClaim(template.at('spec')),
        template
          .all('metadata.*')
          .map((at) => at.filled && !/^(labels|annotations)$/.test(at.name) && absent(at, 'in a claim template')),
      ]),
    ],
  },
  {
    id: 'persistent-volume',
    severity: 'error',
    summary: 'A PersistentVolume has access modes, a capacity and one source; a local one has a node affinity.',
    fix: 'Complete the volume.',
    run: each('PersistentVolume', (root) => {
      const spec = root.at('spec');
      const [source, ...others] = spec.items.filter(({ name }) => !NOT_A_SOURCE.test(name));
      return [
        checkVolumeBasics(spec, spec.at('capacity.storage')),
        spec.all('capacity.*').map((at) => at.name !== 'storage' && absent(at, 'as a capacity')),
        source
          ? others.map((other) => absent(other, `beside ${source.name}`))
          : problem(spec, 'needs a source, such as csi'),
        spec.at('volumeAttributesClassName').exists && present(spec.at('csi'), 'with a volumeAttributesClassName'),
        (spec.at('local').exists || spec.at('nodeAffinity').exists) && present(spec.at('nodeAffinity.required')),
        spec
          .all('csi.controllerPublishSecretRef|controllerExpandSecretRef|nodePublishSecretRef|nodeExpandSecretRef')
          .map((secret) => [required(secret.at('name'), DNS_NAME), required(secret.at('namespace'), DNS_LABEL)]),
      ];
    }),
  },
  {
    id: 'storage-class',
    severity: 'error',
    summary: 'A StorageClass has a provisioner, deletes or retains its volumes, and lists each topology once.',
    fix: 'Correct the value.',
    run: each('StorageClass', (root) => [
      required(root.at('provisioner'), PROVISIONER),
      root.at('reclaimPolicy').filled && oneOf(root.at('reclaimPolicy'), ['Delete', 'Retain']),
      root.all('parameters.*').map((at) => at.name === '' && { at, ofKey: true, message: 'must not be empty' }),
      unique(root.all('allowedTopologies.*'), (term) => JSON.stringify(term.value)),
      root.all('allowedTopologies.*').map((term) => required(term.at('matchLabelExpressions'))),
      root
        .all('allowedTopologies.*.matchLabelExpressions')
        .map((expressions) => [
          unique(expressions.all('*.key')),
          expressions.items.map((expression) => [
            required(expression.at('key'), LABEL_KEY),
            required(expression.at('values')),
            unique(expression.all('values.*')),
          ]),
        ]),
    ]),
  },
  {
    id: 'csi-driver',
    severity: 'error',
    summary: 'A CSIDriver has known modes and policies, and one token request for each audience.',
    fix: 'Correct the value.',
    run: each('CSIDriverSpec', (spec) => [
      oneOfIfPresent(spec.at('fsGroupPolicy'), ['ReadWriteOnceWithFSType', 'File', 'None']),
      spec.all('volumeLifecycleModes.*').map((mode) => oneOf(mode, ['Persistent', 'Ephemeral'])),
      unique(
        spec.all('tokenRequests.*').map((request) => request.at('audience')),
        (at) => `"${at.text}"`,
      ),
      spec.all('tokenRequests.*.expirationSeconds').map((seconds) => within(seconds, 600, 2 ** 32)),
      atLeast(spec.at('nodeAllocatableUpdatePeriodSeconds'), 10),
    ]),
  },
];
