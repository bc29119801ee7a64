import type { Cursor } from '../cursor.ts';
import type { Inventory, Placed } from '../relations/inventory.ts';
import { matchesSelector } from '../selector.ts';
import type { Permission } from './overview.ts';
import { listed } from './words.ts';

const READ = ['get', 'list', 'watch'];
const WRITE = ['create', 'update', 'patch'];
const RBAC = 'rbac.authorization.k8s.io';
const RUN_PODS = 'run pods as any ServiceAccount';
const MAX_LISTED_RISKS = 3;

type Risk = [group: string, resources: string[], verbs: string[], ability: string];

/** What a rule can do within a namespace, the gravest first. */
const NAMESPACED_RISKS: Risk[] = [
  [RBAC, ['roles', 'clusterroles'], ['escalate', 'bind'], 'give itself more rights'],
  ['', ['users', 'groups', 'serviceaccounts'], ['impersonate'], 'act as another user'],
  ['', ['secrets'], READ, 'read Secrets'],
  ['', ['secrets'], WRITE, 'write Secrets'],
  ['', ['secrets'], ['delete', 'deletecollection'], 'delete Secrets'],
  ['', ['serviceaccounts/token'], ['create'], 'get a token for any ServiceAccount'],
  ['', ['pods/exec', 'pods/attach', 'pods/ephemeralcontainers'], [...WRITE, 'get'], 'run commands in any pod'],
  ['', ['pods', 'replicationcontrollers'], ['create'], RUN_PODS],
  ['apps', ['deployments', 'daemonsets', 'statefulsets', 'replicasets'], WRITE, RUN_PODS],
  ['batch', ['jobs', 'cronjobs'], ['create'], RUN_PODS],
  [RBAC, ['rolebindings', 'clusterrolebindings'], WRITE, 'pass its rights on to others'],
];

/** These resources belong to no namespace, so a RoleBinding grants nothing on them. */
const CLUSTER_RISKS: Risk[] = [
  ['', ['nodes/proxy'], ['get', 'create'], 'reach the kubelet API, and so run commands in any pod'],
  [
    'admissionregistration.k8s.io',
    ['mutatingwebhookconfigurations', 'validatingwebhookconfigurations'],
    WRITE,
    'intercept requests to the API server',
  ],
  ['certificates.k8s.io', ['certificatesigningrequests/approval'], WRITE, 'approve certificates'],
  ['', ['namespaces'], ['delete', 'deletecollection'], 'delete any namespace'],
];

const ACTIONS: [verbs: string[], action: string][] = [
  [READ, 'read'],
  [['create'], 'create'],
  [['update', 'patch'], 'change'],
  [['delete', 'deletecollection'], 'delete'],
];

function scopeOf(namespace: string | undefined): string {
  return namespace === undefined ? 'in every namespace' : `in ${namespace}`;
}

function standardRoleRisk(role: string, namespace: string | undefined): string | undefined {
  if (role === 'cluster-admin') return `It can do anything in ${namespace ?? 'the cluster'}.`;
  if (role === 'admin') return `It can read Secrets, run pods and grant rights ${scopeOf(namespace)}.`;
  return role === 'edit' ? `It can read Secrets and run pods ${scopeOf(namespace)}.` : undefined;
}

function riskOf(rule: Cursor, namespace: string | undefined): string | undefined {
  const has = (field: string, wanted: string[]): boolean =>
    rule.at(field).texts.some((text) => text === '*' || wanted.includes(text));
  // A rule for named objects reaches no further than those.
  if (rule.at('resourceNames').filled && !has('verbs', ['escalate', 'bind', 'impersonate'])) return undefined;
  const [everyGroup, everyResource, everyVerb] = ['apiGroups', 'resources', 'verbs'].map((field) => has(field, []));
  if (everyGroup && everyResource && everyVerb) return standardRoleRisk('cluster-admin', namespace);
  const actions = listed(ACTIONS.flatMap(([verbs, action]) => (has('verbs', verbs) ? [action] : [])));
  const isTotal = everyGroup && everyResource && actions !== '';
  const abilities = (risks: Risk[]): string => {
    const granted = risks
      .filter(
        ([group, resources, verbs]) => has('apiGroups', [group]) && has('resources', resources) && has('verbs', verbs),
      )
      // The sentence about access to every kind of object already covers Secrets.
      .filter(([, resources]) => !isTotal || !resources.includes('secrets'))
      .map(([, , , ability]) => ability);
    // Name Secrets only once if there are several abilities, as in "read and write Secrets".
    return listed([...new Set(granted)].slice(0, MAX_LISTED_RISKS)).replace(/ Secrets(?=(,| and) \w+ Secrets)/g, '');
  };
  const [within, beyond] = [abilities(NAMESPACED_RISKS), namespace === undefined ? abilities(CLUSTER_RISKS) : ''];
  const sentences = [
    isTotal && `It can ${actions} objects of every kind ${scopeOf(namespace)}, Secrets included.`,
    within && `It can ${within} ${scopeOf(namespace)}.`,
    beyond && `It can ${beyond}.`,
    everyResource && !everyGroup && 'The wildcard covers every resource of the group, future ones too.',
  ].filter(Boolean);
  return sentences.join(' ') || (everyVerb ? 'The wildcard allows every verb.' : undefined);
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
  const bindings = [...inventory.ofType('ClusterRoleBinding'), ...inventory.ofType('RoleBinding')]
    .filter(({ root }) => root.at('subjects').filled)
    .map(({ root, namespace }) => ({
      type: root.at('roleRef.kind').text,
      role: root.at('roleRef.name').text,
      namespace: namespace || undefined,
    }));
  const distinct = new Map(bindings.map((binding) => [JSON.stringify(binding), binding]));
  return [...distinct.values()].flatMap(({ type, role, namespace }): Permission[] => {
    const isClusterRole = type !== 'Role';
    const found = inventory.find(
      isClusterRole
        ? { type: 'ClusterRole', namespace: '', name: role }
        : { type, namespace: namespace ?? '', name: role },
    );
    if (!found) {
      const risk = isClusterRole ? standardRoleRisk(role, namespace) : undefined;
      return [{ role, namespace, resources: [], verbs: [], risk }];
    }
    return rulesOf(found, inventory)
      .map((rule) => ({
        role,
        namespace,
        resources: resourcesOf(rule),
        verbs: rule.at('verbs').texts,
        risk: riskOf(rule, namespace),
      }))
      .filter(({ resources }) => resources.length);
  });
}
