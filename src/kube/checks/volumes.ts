import type { Cursor } from '../cursor.ts';
import { containersOf } from '../pod-spec.ts';
import { type Check, each, type Problems, type Subject } from './check.ts';
import {
  atMostOne,
  empty,
  formatted,
  notNegativeQuantity,
  oneOfIfPresent,
  optional,
  present,
  problem,
  required,
  unique,
  within,
} from './expect.ts';
import {
  ABSOLUTE_PATH,
  DNS_LABEL,
  DNS_NAME,
  DRIVER_NAME,
  type Format,
  NO_BACKSTEPS,
  RELATIVE_PATH,
} from './formats.ts';

const FILE_PATH: Format = {
  noun: 'a relative path that neither holds nor starts with ".."',
  test: (text) => RELATIVE_PATH.test(text) && !text.startsWith('..'),
};
const ISCSI_NAME: Format = {
  noun: 'an iSCSI name in iqn, eui or naa form',
  test: (text) => /^(iqn\.\d{4}-\d\d\.[-.A-Za-z\d]+:[^,;*&$|\s]+|eui.[A-Za-z\d]{16}|naa.[A-Za-z\d]{32})$/.test(text),
};

function sourcesOf(volume: Cursor): Cursor[] {
  return volume.items.filter((field) => field.name !== 'name');
}

/** A StatefulSet's claim templates become volumes, and replace those of the same name. */
function volumesOf(spec: Cursor, { root }: Subject): Map<string, Cursor> {
  return new Map([
    ...spec.all('volumes.*').map((volume) => [volume.at('name').text, volume] as const),
    ...root
      .all('spec.volumeClaimTemplates.*')
      .map((claim) => [claim.at('metadata.name').text, claim.holding({ persistentVolumeClaim: {} })] as const),
  ]);
}

function checkMountOptions(mount: Cursor): Problems {
  const [propagation, recursive] = [mount.at('mountPropagation'), mount.at('recursiveReadOnly')];
  return [
    mount.all('subPath|subPathExpr').map((path) => formatted(path, RELATIVE_PATH)),
    mount.at('subPath').filled && empty(mount.at('subPathExpr'), 'beside subPath'),
    propagation.text === 'Bidirectional' &&
      !mount.parent.parent.at('securityContext.privileged').filled &&
      problem(propagation, 'needs a privileged container'),
    oneOfIfPresent(recursive, ['Disabled', 'IfPossible', 'Enabled']),
    ['IfPossible', 'Enabled'].includes(recursive.text) &&
      (!mount.at('readOnly').filled || (propagation.text || 'None') !== 'None') &&
      problem(recursive, 'needs readOnly, and no mountPropagation'),
  ];
}

function checkDevices(container: Cursor, volumes: Map<string, Cursor>): Problems {
  const devices = container.all('volumeDevices.*');
  if (!devices.length) return false;
  const mounted = new Set(container.all('volumeMounts.*.name|mountPath').map(({ text }) => text));
  return [
    unique(container.all('volumeDevices.*.name')),
    unique(container.all('volumeDevices.*.devicePath')),
    devices.map((device) => [
      formatted(device.at('devicePath'), NO_BACKSTEPS),
      device.all('name|devicePath').map((at) => mounted.has(at.text) && problem(at, 'is also under volumeMounts')),
      volumes.get(device.at('name').text)?.all('persistentVolumeClaim|ephemeral').length === 0 &&
        problem(device.at('name'), 'must be a volume that comes from a claim'),
    ]),
  ];
}

function checkFibreChannel(source: Cursor): Problems {
  const [targets, lun] = [source.at('targetWWNs'), source.at('lun')];
  if (!targets.filled) return !source.at('wwids').filled && problem(source, 'needs targetWWNs or wwids');
  return [empty(source.at('wwids'), 'beside targetWWNs'), present(lun), within(lun, 0, 255)];
}

export const VOLUME_CHECKS: Check[] = [
  {
    id: 'volume-name',
    severity: 'error',
    summary: 'Each volume has a DNS label of its own as its name.',
    fix: 'Rename the volume and its mounts.',
    run: each('PodSpec', (spec) => [
      spec.all('volumes.*').map((volume) => required(volume.at('name'), DNS_LABEL)),
      unique(spec.all('volumes.*.name')),
    ]),
  },
  {
    id: 'volume-source',
    severity: 'error',
    summary: 'A volume has one source, with valid paths and numbers.',
    fix: 'Keep one source and correct it. To replace a default source, set that one to null.',
    run: ({ all, faults }) => [
      all('Volume').map((volume) => {
        const [first, ...others] = sourcesOf(volume);
        const dropped = faults.find(({ kind, at }) => kind === 'gated' && at.parent === volume);
        if (!first && dropped && dropped.at.name !== 'image')
          return problem(volume, `has no source once ${dropped.at.name} is dropped`);
        return others.map((other) => problem(other, `cannot be combined with ${first?.name}`));
      }),
      all('EmptyDirVolumeSource').map((source) => notNegativeQuantity(source.at('sizeLimit'))),
      all('HostPathVolumeSource', 'LocalVolumeSource').map((source) => required(source.at('path'), NO_BACKSTEPS)),
      all('NFSVolumeSource').map((source) => required(source.at('path'), ABSOLUTE_PATH)),
      all('GitRepoVolumeSource').map((source) => formatted(source.at('directory'), RELATIVE_PATH)),
      all('CSIVolumeSource', 'CSIPersistentVolumeSource').map((source) => required(source.at('driver'), DRIVER_NAME)),
      all('CSIVolumeSource').map((source) =>
        source.all('nodePublishSecretRef').map((s) => required(s.at('name'), DNS_NAME)),
      ),
      all('EphemeralVolumeSource').map((source) => present(source.at('volumeClaimTemplate'))),
      all('GCEPersistentDiskVolumeSource', 'AWSElasticBlockStoreVolumeSource').map((s) =>
        within(s.at('partition'), 0, 255),
      ),
      all('ISCSIVolumeSource', 'ISCSIPersistentVolumeSource').map((source) => [
        source.all('iqn|initiatorName').map((name) => optional(name, ISCSI_NAME)),
        within(source.at('lun'), 0, 255),
        source.all('chapAuthDiscovery|chapAuthSession').some((flag) => flag.filled) && present(source.at('secretRef')),
      ]),
      all('FCVolumeSource').map(checkFibreChannel),
      all('FlockerVolumeSource').map(
        (source) =>
          source.items.filter((at) => at.filled).length !== 1 && problem(source, 'needs datasetName or datasetUUID'),
      ),
    ],
  },
  {
    id: 'volume-file',
    severity: 'error',
    summary: 'Files from Secrets, ConfigMaps and tokens have relative paths that do not collide.',
    fix: 'Give each file its own relative path, and each projected source its own list item.',
    run: ({ all, minor }) => [
      all('KeyToPath', 'DownwardAPIVolumeFile').map((file) => required(file.at('path'), FILE_PATH)),
      all('ServiceAccountTokenProjection').map((token) => [
        required(token.at('path'), minor < 30 ? undefined : FILE_PATH),
        within(token.at('expirationSeconds'), 600, 2 ** 32),
      ]),
      all('VolumeProjection').map((source) => atMostOne(source, 'secret|configMap|downwardAPI|serviceAccountToken')),
      all('ProjectedVolumeSource').map((volume) =>
        unique(volume.all('sources.*.secret|configMap|downwardAPI.items.*.path')),
      ),
    ],
  },
  {
    id: 'file-mode',
    severity: 'error',
    summary: 'A file mode is at most octal 0777, which is 511.',
    fix: 'Write the mode with a leading zero and no quotes, such as 0644.',
    run: each(
      [
        'SecretVolumeSource',
        'ConfigMapVolumeSource',
        'DownwardAPIVolumeSource',
        'ProjectedVolumeSource',
        'KeyToPath',
        'DownwardAPIVolumeFile',
      ],
      (owner) =>
        owner
          .all('defaultMode|mode')
          .map((mode) => within(mode, 0, 0o777) && problem(mode, 'must be from 0 to octal 0777')),
    ),
  },
  {
    id: 'mount-without-volume',
    severity: 'error',
    summary: 'Every mount and device names a volume of the pod.',
    fix: 'Add a volume of that name, or correct the name.',
    run: each('PodSpec', (spec, subject) => {
      const volumes = volumesOf(spec, subject);
      return spec
        .all('containers|initContainers.*.volumeMounts|volumeDevices.*.name')
        .map((name) => name.filled && !volumes.has(name.text) && problem(name, 'is not a volume of the pod'));
    }),
  },
  {
    id: 'volume-mount',
    severity: 'error',
    summary: 'Mounts and devices have paths of their own, and options that go together.',
    fix: 'Change the path, or remove the option.',
    run: each('PodSpec', (spec, subject) => {
      const volumes = volumesOf(spec, subject);
      return containersOf(spec).map((container) => [
        unique(container.all('volumeMounts.*.mountPath')),
        container.all('volumeMounts.*').map(checkMountOptions),
        checkDevices(container, volumes),
      ]);
    }),
  },
];
