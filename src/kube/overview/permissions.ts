import type { Cursor } from '../cursor.ts';
import type { Inventory, Placed } from '../relations/inventory.ts';
import { matchesSelector } from '../selector.ts';
import type { Permission } from './overview.ts';

const WRITE = ['create', 'update', 'patch'];
const RBAC = 'rbac.authorization.k8s.io';
const RUNS_PODS = 'It can run any pod, and so act as any ServiceAccount.';

/** The gravest first. */
const RISKS: [group: string, resources: string[], verbs: string[], risk: string][] = [
  [RBAC, ['roles', 'clusterroles'], ['escalate', 'bind'], 'It can give itself more rights.'],
  ['', ['users', 'groups', 'serviceaccounts'], ['impersonate'], 'It can act as another user.'],
  ['', ['secrets'], ['get', 'list', 'watch'], 'It can read Secrets in every namespace.'],
  ['', ['secrets'], WRITE, 'It can write Secrets in every namespace.'],
  ['', ['serviceaccounts/token'], ['create'], 'It can get a token for any ServiceAccount.'],
  ['', ['pods/exec', 'pods/attach', 'pods/ephemeralcontainers'], [...WRITE, 'get'], 'It can run commands in any pod.'],
  ['', ['nodes/proxy'], ['get', 'create'], 'It reaches the kubelet API, which can run commands in any pod.'],
  ['', ['pods', 'replicationcontrollers'], ['create'], RUNS_PODS],
  ['apps', ['deployments', 'daemonsets', 'statefulsets', 'replicasets'], WRITE, RUNS_PODS],
  ['batch', ['jobs', 'cronjobs'], ['create'], RUNS_PODS],
  [RBAC, ['rolebindings', 'clusterrolebindings'], WRITE, 'It can pass its rights on to others.'],
  [
    'admissionregistration.k8s.io',
    ['mutatingwebhookconfigurations', 'validatingwebhookconfigurations'],
    WRITE,
    'It can intercept requests to the API server.',
  ],
  ['certificates.k8s.io', ['certificatesigningrequests/approval'], WRITE, 'It can approve certificates.'],
];

const STANDARD_ROLE_RISKS = new Map([
  ['cluster-admin', 'It can do anything in the cluster.'],
  ['admin', 'It can read Secrets, run pods and grant rights in every namespace.'],
  ['edit', 'It can read Secrets and run pods in every namespace.'],
]);

function riskOf(rule: Cursor): string | undefined {
  const has = (field: string, wanted: string[]): boolean =>
    rule.at(field).texts.some((text) => text === '*' || wanted.includes(text));
  // A rule for named objects reaches no further than those.
  if (rule.at('resourceNames').filled && !has('verbs', ['escalate', 'bind', 'impersonate'])) return undefined;
  const [everyGroup, everyResource, everyVerb] = ['apiGroups', 'resources', 'verbs'].map((field) => has(field, []));
  if (everyGroup && everyResource && everyVerb) return STANDARD_ROLE_RISKS.get('cluster-admin');
  const known = RISKS.find(
    ([group, resources, verbs]) => has('apiGroups', [group]) && has('resources', resources) && has('verbs', verbs),
  );
  if (known) return known[3];
  if (everyResource) return 'The wildcard covers every resource of the group, future ones too.';
  return everyVerb ? 'The wildcard allows every verb.' : undefined;
}

function resourcesOf(rule: Cursor): string[] {
  const names = rule.at('resourceNames').texts;
  const only = names.length ? ` (only ${names.join(', ')})` : '';
  const resources = rule.at('apiGroups').texts.flatMap((group) =>
    // As kubectl writes them: `deployments.apps/scale`.
    rule
      .at('resources')
      .texts.map((resource) => resource.replace(/\/|$/, (end) => (group && `.${group}`) + end) + only),
  );
  return [...resources, ...rule.at('nonResourceURLs').texts];
}

/** A role's own rules, and those of the roles that it aggregates. */
function rulesOf(role: Placed, inventory: Inventory): Cursor[] {
  const roles = new Set([role]);
  for (const { root } of roles) {
    for (const selector of root.all('aggregationRule.clusterRoleSelectors.*')) {
      for (const other of inventory.ofType('ClusterRole')) {
        if (matchesSelector(selector, other.root.at('metadata.labels'))) roles.add(other);
      }
    }
  }
  return [...roles].flatMap(({ root }) => root.all('rules.*'));
}

export function listPermissions(inventory: Inventory): Permission[] {
  const bindings = inventory.ofType('ClusterRoleBinding').filter(({ root }) => root.at('subjects').filled);
  const names = new Set(bindings.map(({ root }) => root.at('roleRef.name').text));
  return [...names].flatMap((name): Permission[] => {
    const role = inventory.find({ type: 'ClusterRole', namespace: '', name });
    if (!role) return [{ role: name, resources: [], verbs: [], risk: STANDARD_ROLE_RISKS.get(name) }];
    return rulesOf(role, inventory)
      .map((rule) => ({ role: name, resources: resourcesOf(rule), verbs: rule.at('verbs').texts, risk: riskOf(rule) }))
      .filter(({ resources }) => resources.length);
  });
}
