/** Ingress classes, storage classes and issuers. The cluster may have others, so only a project with its own is asked. */

import { closest } from 'fastest-levenshtein';
import { listSome } from '../../data/list-some.ts';
import { Cursor } from '../cursor.ts';
import { type Manifest, readManifests } from '../manifest.ts';
import type { Inventory, Placed } from './inventory.ts';
import { among, mention, type RelationCheck, type RelationProblem } from './relation.ts';

const CERTIFICATE = 'Certificate.cert-manager.io';
const INGRESS_CLASS_KEY = /^(ingress)?class(name)?$/i;
const DEFAULT_MARK = /^(ingressclass|storageclass(\.beta)?)\.kubernetes\.io\/is-default-class$/;
/** Where claims are written: in workloads, and in the custom resources of the Prometheus operator. */
const CLAIMS = ['spec.volumeClaimTemplates.*.spec', 'spec.storage.volumeClaimTemplate.spec'];

const EMBEDDED = new WeakMap<Cursor, Manifest[]>();

/** A storage driver may take its StorageClass as a manifest in a ConfigMap, and create it once it runs. */
function embeddedClasses(inventory: Inventory): Placed[] {
  return inventory.ofType('ConfigMap').flatMap((holder) => {
    const manifests =
      EMBEDDED.get(holder.root) ??
      holder.root
        .at('data')
        .texts.filter((text) => /^kind: StorageClass$/m.test(text))
        .flatMap((text) => readManifests(text).manifests.filter(({ kind, name }) => kind === 'StorageClass' && name));
    EMBEDDED.set(holder.root, manifests);
    return manifests.map((manifest) => ({
      ...holder,
      manifest,
      name: manifest.name,
      root: new Cursor(manifest.object),
    }));
  });
}

function defaultMarkOf({ root }: Placed): Cursor | undefined {
  return root.all('metadata.annotations.*').find(({ name, text }) => DEFAULT_MARK.test(name) && text === 'true');
}

function namesOf(objects: readonly Placed[]): string[] {
  return [...new Set(objects.map(({ name }) => name))];
}

function wrongName(at: Cursor, kind: string, names: string[], key: RegExp): RelationProblem {
  const value = closest(at.text, names.slice(0, 100));
  return {
    at,
    message: `names no ${kind} of the project, which has ${listSome(names)}`,
    fix: `Use ${value}, unless the cluster has ${at.text} already.`,
    remedy: { key, value },
  };
}

function checkIngressClass({ root }: Placed, classes: readonly Placed[]): RelationProblem | false {
  const names = namesOf(classes);
  const field = root.at('spec.ingressClassName');
  const at = field.filled ? field : root.at('metadata.annotations').key('kubernetes.io/ingress.class');
  if (at.filled) return !names.includes(at.text) && wrongName(at, 'IngressClass', names, INGRESS_CLASS_KEY);
  return (
    !classes.some(defaultMarkOf) && {
      at: root,
      message: `names no class, and no IngressClass of the project (${listSome(names)}) is the default`,
      fix: `Set its class to ${names[0]}, unless the cluster has a default class.`,
      remedy: { key: INGRESS_CLASS_KEY, value: names[0] },
    }
  );
}

function checkStorageClasses({ type, root, pod }: Placed, names: string[], bound: string[]): RelationProblem[] {
  const claims = [
    ...(type === 'PersistentVolumeClaim' ? [root.at('spec')] : CLAIMS.flatMap((pattern) => root.all(pattern))),
    ...(pod?.all('spec.volumes.*.ephemeral.volumeClaimTemplate.spec') ?? []),
  ];
  return claims
    .map((claim) => claim.at('storageClassName'))
    .filter(({ text }) => text && !names.includes(text) && !bound.includes(text))
    .map((at) => wrongName(at, 'StorageClass', names, /^storageClass(Name)?$/i));
}

/** An issuer that an object asks for. */
interface IssuerRequest {
  at: Cursor;
  kind: string;
}

function issuerRequests({ type, root }: Placed): IssuerRequest[] {
  const annotation = (name: string): Cursor => root.at('metadata.annotations').key(`cert-manager.io/${name}`);
  const [name, kind, group] =
    type === CERTIFICATE
      ? (['name', 'kind', 'group'].map((key) => root.at('spec.issuerRef').key(key)) as [Cursor, Cursor, Cursor])
      : [annotation('issuer'), annotation('issuer-kind'), annotation('issuer-group')];
  const isBuiltIn = ['', 'cert-manager.io'].includes(group.text);
  return [
    ...(isBuiltIn ? [{ at: name, kind: kind.text || 'Issuer' }] : []),
    { at: annotation('cluster-issuer'), kind: 'ClusterIssuer' },
  ].filter(({ at }) => at.text);
}

function checkIssuer(object: Placed, { at, kind }: IssuerRequest, inventory: Inventory): RelationProblem[] {
  const namespace = kind === 'Issuer' ? object.namespace : '';
  if (inventory.find({ type: `${kind}.cert-manager.io`, namespace, name: at.text })) return [];
  const [local, shared] = [
    inventory.ofType('Issuer.cert-manager.io'),
    inventory.ofType('ClusterIssuer.cert-manager.io'),
  ];
  const namesake = [...shared, ...local].find(({ name }) => name === at.text);
  if (namesake) {
    const where = namesake.namespace && ` in ${namesake.namespace}`;
    const message = `asks for the kind ${kind}${namespace && ` in ${namespace}`}, but the project has ${mention(namesake, object, inventory)}${where}`;
    const isReachable = ['', object.namespace].includes(namesake.namespace);
    const { kind: present } = namesake.manifest;
    const way =
      object.type === CERTIFICATE
        ? `Set issuerRef.kind to ${present}.`
        : `Name it in the annotation cert-manager.io/${present === 'Issuer' ? 'issuer' : 'cluster-issuer'} instead.`;
    const fix = isReachable ? way : 'An Issuer serves only its own namespace. Use a ClusterIssuer.';
    return [{ at, message, fix }];
  }
  // Many charts keep an Issuer for their own webhook, which nobody else is meant to use.
  const isPrivate = (issuer: Placed): boolean =>
    inventory
      .ofType(CERTIFICATE)
      .some(({ addon, root }) => addon === issuer.addon && root.at('spec.issuerRef.name').text === issuer.name);
  const usable = [...shared, ...local.filter((issuer) => issuer.namespace === object.namespace && !isPrivate(issuer))];
  const ofKind = usable.filter(({ manifest }) => manifest.kind === kind);
  if (ofKind.length) return [wrongName(at, kind, namesOf(ofKind), /issuer(Ref)?\.name$|issuer(Name)?$/i)];
  const [other] = usable;
  return other
    ? [{ at, message: `names no ${kind} of the project, which has ${mention(other, object, inventory)}` }]
    : [];
}

/** An embedded class has no line of its own in the output, so it is never the one that gets the finding. */
function checkDefaults(type: string, embedded: Placed[], inventory: Inventory): [Placed, RelationProblem][] {
  const classes = inventory.ofType(type);
  const first = [...embedded, ...classes].find(defaultMarkOf);
  return among(classes, (object) => {
    const at = defaultMarkOf(object);
    if (!at || !first || first.name === object.name) return false;
    const message = `makes it a second default, beside ${mention(first, object, inventory)}`;
    return { at, message, remedy: { key: /default/i, value: false } };
  });
}

export const CLASS_CHECKS: RelationCheck[] = [
  {
    id: 'missing-ingress-class',
    severity: 'warning',
    summary: 'Where the project has an IngressClass, each Ingress names one of them, or one is the default.',
    fix: 'Name a class of the project, unless the cluster has another.',
    run(inventory) {
      const classes = inventory.ofType('IngressClass');
      return among(classes.length ? inventory.ofType('Ingress') : [], (ingress) => checkIngressClass(ingress, classes));
    },
  },
  {
    id: 'missing-storage-class',
    severity: 'warning',
    summary: 'Where the project has a StorageClass, a claim that names a class names one of them.',
    fix: 'Name a class of the project, unless the cluster has another.',
    run(inventory) {
      const names = namesOf([...inventory.ofType('StorageClass'), ...embeddedClasses(inventory)]);
      // A volume that is made by hand binds by the bare name, with no StorageClass.
      const bound = inventory.ofType('PersistentVolume').map(({ root }) => root.at('spec.storageClassName').text);
      return among(names.length ? inventory.objects : [], (object) => checkStorageClasses(object, names, bound));
    },
  },
  {
    id: 'missing-issuer',
    severity: 'warning',
    summary: 'Where the project has an issuer of cert-manager, a Certificate, Ingress or Gateway asks for one of them.',
    fix: 'Name an issuer of the project, with its kind, unless the cluster has another.',
    run: (inventory) =>
      among(
        [CERTIFICATE, 'Ingress', 'Gateway.gateway.networking.k8s.io'].flatMap((type) => inventory.ofType(type)),
        (object) => issuerRequests(object).flatMap((request) => checkIssuer(object, request, inventory)),
      ),
  },
  {
    id: 'several-default-classes',
    severity: 'warning',
    summary: 'At most one IngressClass and one StorageClass are marked as the default.',
    fix: 'Keep one default. With several, it depends on their age which one an object gets.',
    run: (inventory) => [
      ...checkDefaults('IngressClass', [], inventory),
      ...checkDefaults('StorageClass', embeddedClasses(inventory), inventory),
    ],
  },
];
