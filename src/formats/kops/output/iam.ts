import { joinDeps, type LineTrace } from '../../../template/trace.ts';
import { type Cluster, type Fact, fact } from '../cluster.ts';
import { cloud, serviceAccountRole, usesServiceAccountRoles } from '../facts.ts';
import { canonicalQuantity } from '../spec/quantity.ts';
import { dependOnAll } from '../spec/to-go.ts';
import { podTemplateOf, turnIntoText } from './labels.ts';
import { type Data, ensure, find, type Item, itemsOf, made, membersOf } from './tree.ts';

const NAMESPACE = 'kube-system';
const VOLUME = 'token-amazonaws-com';
const TOKEN_FOLDER = '/var/run/secrets/amazonaws.com/';

/** The service accounts for which kOps makes an IAM role. */
const ACCOUNTS = [
  'aws-cloud-controller-manager',
  'aws-load-balancer-controller',
  'aws-node-termination-handler',
  'cert-manager',
  'cluster-autoscaler',
  'dns-controller',
  'ebs-csi-controller-sa',
  'external-dns',
  'karpenter',
  'kube-router',
];

/** Fields of a pod spec that are no pointers in Go, so that `false` and 0 are the same as unset. */
const DROPPED_WHEN_ZERO = /^(host(Network|PID|IPC|Port)|readOnly|stdin|tty|initialDelaySeconds)$/;

const HOSTED_ZONES = 'spec.certManager.hostedZoneIDs';

/** cert-manager needs a role only to answer challenges in Route 53. */
function getsRole(account: string): Fact<boolean> {
  const needed = account === 'cert-manager' ? [HOSTED_ZONES] : [];
  return fact(
    [usesServiceAccountRoles, cloud, serviceAccountRole, ...needed],
    (cluster) =>
      usesServiceAccountRoles.of(cluster) &&
      cloud.of(cluster) === 'aws' &&
      needed.every((key) => cluster.list(key).length),
  );
}

/** What decides about the roles of the service accounts that a template names. */
export function iamRoleFacts(template: string): Fact<boolean>[] {
  const named = [...template.matchAll(/serviceAccount(?:Name)?: +["']?([\w-]+)/g)].map(([, account]) => account);
  return ACCOUNTS.filter((account) => named.includes(account)).map(getsRole);
}

/** Gives pods the token and the variables with which they assume the IAM role of their service account. */
export function addIamRoles(objects: readonly Item[], cluster: Cluster): void {
  for (const object of objects) {
    const pod = find(podTemplateOf(object), 'spec');
    const written = (find(pod, 'serviceAccountName') ?? find(pod, 'serviceAccount'))?.value;
    const account = ACCOUNTS.find((name) => name === written);
    if (!pod || !account || find(object, 'metadata', 'namespace')?.value !== NAMESPACE) continue;
    const wanted = cluster.use(() => getsRole(account).of(cluster));
    if (!wanted.value) continue;
    const role = cluster.use(() => serviceAccountRole.of(cluster)(NAMESPACE, account));
    const origin = { ...pod.origin, control: joinDeps(pod.origin.control, dependOnAll(wanted.reads)) };
    passThroughGo(pod);
    mountToken(
      pod,
      origin,
      made({ name: 'AWS_ROLE_ARN', value: role.value }, { ...origin, data: dependOnAll(role.reads) }),
    );
  }
}

function mountToken(pod: Item, origin: LineTrace, roleVariable: Item): void {
  const append = (holder: Item, key: string, value: Data): void => {
    itemsOf(ensure(holder, key, [], origin)).push(made(value, origin));
  };
  const serviceAccountToken = { audience: 'amazonaws.com', expirationSeconds: 86400n, path: 'token' };
  append(pod, 'volumes', { name: VOLUME, projected: { defaultMode: 0o644n, sources: [{ serviceAccountToken }] } });
  for (const container of itemsOf(find(pod, 'containers'))) {
    ensure(container, 'resources', {}, origin);
    append(container, 'volumeMounts', { name: VOLUME, mountPath: TOKEN_FOLDER, readOnly: true });
    itemsOf(ensure(container, 'env', [], origin)).push(roleVariable);
    append(container, 'env', { name: 'AWS_WEB_IDENTITY_TOKEN_FILE', value: `${TOKEN_FOLDER}token` });
  }
  const security = membersOf(ensure(pod, 'securityContext', {}, origin));
  if (!security?.has('fsGroup')) security?.set('fsGroup', made(10001n, origin));
}

/** kOps makes the change in Go's type for a pod spec, which drops empty fields and prints quantities its own way. */
function passThroughGo(item: Item): void {
  itemsOf(item).forEach(passThroughGo);
  const members = membersOf(item) ?? new Map<string, Item>();
  for (const [key, member] of members) {
    const { value } = member;
    const isEmpty = value === null || (value === '' && key !== 'type') || (Array.isArray(value) && !value.length);
    if (isEmpty || (!value && DROPPED_WHEN_ZERO.test(key))) members.delete(key);
    else if (key === 'value') turnIntoText(member);
    else if (key === 'requests' || key === 'limits') membersOf(member)?.forEach(printAsQuantity);
    else if (key !== 'nodeSelector' && key !== 'matchLabels') passThroughGo(member);
    else if (!membersOf(member)?.size) members.delete(key);
  }
}

function printAsQuantity(item: Item): void {
  if (typeof item.value !== 'object') item.value = canonicalQuantity(String(item.value));
}
