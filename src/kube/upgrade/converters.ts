import { convertAutoscaler } from './autoscaler.ts';
import { convertDefinition } from './crd.ts';
import type { Converter } from './plan.ts';
import { upgradeChoice, upgradeIncomplete } from './rules.ts';
import { convertDaemonSet, convertDeployment, convertStatefulSet, convertWorkload } from './workloads.ts';

const convertIngress: Converter = (plan, root, _from, to) => {
  if (to !== 'networking.k8s.io/v1') return;
  const paths = root.all('spec.rules.*.http.paths.*');
  for (const backend of [root.at('spec.backend'), ...paths.map((path) => path.at('backend'))]) {
    const [name, port] = [backend.at('serviceName'), backend.at('servicePort')];
    if (!name.exists) continue;
    const number = /^\d+$/.test(port.text) ? Number(port.text) : port.number;
    plan.rename(name, 'service', { name: name.value ?? null, port: number ? { number } : { name: port.text } });
    plan.remove(port);
  }
  if (root.at('spec.backend').exists) plan.rename(root.at('spec.backend'), 'defaultBackend');
  for (const path of paths) plan.fill(path.at('pathType'), 'ImplementationSpecific');
};

const convertBudget: Converter = (plan, root) => {
  const selector = root.at('spec.selector');
  if (!selector.exists || selector.items.some((part) => part.filled)) return;
  plan.remove(selector);
  const message = 'its empty selector is removed, since it selected no pod and in policy/v1 would select them all';
  plan.note(upgradeChoice, selector, message, 'Give it the selector of the pods that it should protect.');
};

const convertWebhooks: Converter = (plan, root) => {
  const names = new Set<string>();
  for (const webhook of root.all('webhooks.*')) {
    plan.fill(webhook.at('admissionReviewVersions'), ['v1beta1']);
    plan.fill(webhook.at('failurePolicy'), 'Ignore');
    plan.fill(webhook.at('matchPolicy'), 'Exact');
    plan.fill(webhook.at('timeoutSeconds'), 30);
    const [name, effects] = [webhook.at('name'), webhook.at('sideEffects')];
    if (['', 'Unknown', 'Some'].includes(effects.text)) {
      plan.set(effects, 'NoneOnDryRun');
      const message = `v1 makes the webhook ${name.text} promise that a dry run has no side effects, which it did not before`;
      plan.note(upgradeIncomplete, effects, message, 'Make sure that the webhook changes nothing on a dry run.');
    }
    if (names.has(name.text)) {
      plan.set(name, `${Number(webhook.step) + 1}.${name.text}`);
      plan.note(upgradeChoice, name, `the webhook name ${name.text} is numbered, since v1 takes each name once`);
    }
    names.add(name.text);
  }
};

const convertBinding: Converter = (plan, root) => {
  // In v1alpha1 a subject had apiVersion instead of apiGroup. Removing it is enough, because apiGroup has a default for
  // each kind.
  for (const version of root.all('subjects.*.apiVersion')) plan.remove(version);
};

const convertPriorityLevel: Converter = (plan, root, _from, to) => {
  const shares = root.at('spec.limited.assuredConcurrencyShares');
  if (shares.exists && !to.endsWith('v1beta2')) plan.rename(shares, 'nominalConcurrencyShares');
  // Zero stood for the default before v1.
  const nominal = plan.current(root.at('spec.limited.nominalConcurrencyShares'));
  if (nominal.value === 0) plan.set(nominal, 30);
};

const convertEndpointSlice: Converter = (plan, root) => {
  for (const topology of root.all('endpoints.*.topology')) {
    for (const [label, field] of [
      ['kubernetes.io/hostname', 'nodeName'],
      ['topology.kubernetes.io/zone', 'zone'],
    ] as const) {
      if (topology.key(label).filled) plan.fill(topology.parent.at(field), topology.key(label).text);
      plan.remove(topology.key(label));
    }
    if (plan.current(topology).exists) plan.rename(topology, 'deprecatedTopology');
  }
};

const convertSigningRequest: Converter = (plan, root) => {
  plan.fill(root.at('spec.usages'), ['digital signature', 'key encipherment']);
  const signer = root.at('spec.signerName');
  if (signer.filled && signer.text !== 'kubernetes.io/legacy-unknown') return;
  const fix = 'Name a signer, such as kubernetes.io/kube-apiserver-client.';
  plan.note(upgradeIncomplete, signer, 'v1 needs a signerName, which no upgrade can choose', fix);
};

const convertClaim: Converter = (plan, root, from) => {
  if (!from.endsWith('v1beta1')) return;
  for (const request of [...root.all('spec.devices.requests.*'), ...root.all('spec.spec.devices.requests.*')]) {
    if (!request.at('deviceClassName').exists) continue;
    const fields = request.items.filter(({ name }) => name !== 'name');
    plan.set(request.at('exactly'), Object.fromEntries(fields.map(({ name, value }) => [name, value ?? null])));
    for (const field of fields) plan.remove(field);
  }
};

const convertSlice: Converter = (plan, root) => {
  for (const basic of root.all('spec.devices.*.basic')) {
    for (const field of basic.items) plan.set(basic.parent.key(field.name), field.value ?? null);
    plan.remove(basic);
  }
};

/** The converter for each kind. Any other kind has the same fields and defaults in its new version. */
export const CONVERTERS: ReadonlyMap<string, Converter> = new Map([
  ['Deployment', convertDeployment],
  ['DaemonSet', convertDaemonSet],
  ['ReplicaSet', convertWorkload],
  ['StatefulSet', convertStatefulSet],
  ['Ingress', convertIngress],
  ['PodDisruptionBudget', convertBudget],
  ['HorizontalPodAutoscaler', convertAutoscaler],
  ['RoleBinding', convertBinding],
  ['ClusterRoleBinding', convertBinding],
  ['MutatingWebhookConfiguration', convertWebhooks],
  ['ValidatingWebhookConfiguration', convertWebhooks],
  ['CustomResourceDefinition', convertDefinition],
  ['PriorityLevelConfiguration', convertPriorityLevel],
  ['EndpointSlice', convertEndpointSlice],
  ['CertificateSigningRequest', convertSigningRequest],
  ['ResourceClaim', convertClaim],
  ['ResourceClaimTemplate', convertClaim],
  ['ResourceSlice', convertSlice],
]);
