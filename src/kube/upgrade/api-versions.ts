import { API_KINDS, type ApiKind, findKind, isServed, splitApiVersion } from '../api/table.ts';
import type { Cursor } from '../cursor.ts';
import { CONVERTERS } from './converters.ts';
import type { Plan } from './plan.ts';
import { upgradeIncomplete } from './rules.ts';

/**
 * The alpha versions that we upgrade. The others differ from their successors in ways that have no defined conversion.
 */
const STABLE_ALPHA = /^(batch|(rbac\.authorization|scheduling|storage|admissionregistration)\.k8s\.io)\//;

/** The group that each resource of `extensions` went to. */
const NEW_GROUPS = new Map([
  ['daemonsets', 'apps'],
  ['deployments', 'apps'],
  ['replicasets', 'apps'],
  ['ingresses', 'networking.k8s.io'],
  ['networkpolicies', 'networking.k8s.io'],
]);

function isOutdated(apiVersion: string, kind: string, minor: number): boolean {
  const entry = findKind(apiVersion, kind);
  if (!entry) return false;
  if (apiVersion.includes('alpha') && successorOf(apiVersion, kind, minor)) return true;
  const { deprecated = Number.POSITIVE_INFINITY, until = Number.POSITIVE_INFINITY } = entry;
  return minor >= deprecated || minor > until;
}

/** The version that will last longest, among those that the target serves and that can hold the object. */
function successorOf(apiVersion: string, kind: string, minor: number): string | undefined {
  if (apiVersion.includes('alpha') && !STABLE_ALPHA.test(apiVersion)) return undefined;
  const { group } = splitApiVersion(apiVersion);
  const lifetime = (entry: ApiKind): number => entry.until ?? Number.MAX_SAFE_INTEGER;
  const [best] = API_KINDS.filter((entry) => entry.kind === kind && isServed(entry, minor))
    .filter((entry) => group === 'extensions' || splitApiVersion(entry.apiVersion).group === group)
    // autoscaling/v1 knows no metric but CPU.
    .filter((entry) => entry.apiVersion !== 'autoscaling/v1')
    .sort((a, b) => lifetime(b) - lifetime(a) || b.apiVersion.localeCompare(a.apiVersion));
  return best?.apiVersion === apiVersion ? undefined : best?.apiVersion;
}

function explainDeadEnd(plan: Plan, at: Cursor, kind: string): void {
  if (kind === 'PodSecurityPolicy') {
    const message =
      'it has no successor. Pod Security admission took its place in Kubernetes 1.25, with one of three levels for each namespace';
    const fix =
      'Turn the policy off, and label the namespace pod-security.kubernetes.io/enforce with the level that its workloads meet.';
    plan.note(upgradeIncomplete, at, message, fix);
  } else {
    plan.note(upgradeIncomplete, at, `Kubernetes 1.${plan.minor} has no successor that ${at.text} can be turned into`);
  }
}

export function upgradeApiVersion(plan: Plan, root: Cursor): void {
  const at = root.at('apiVersion');
  const kind = root.at('kind').text;
  if (at.text === 'v1' || !isOutdated(at.text, kind, plan.minor)) return;
  const successor = successorOf(at.text, kind, plan.minor);
  if (successor) {
    plan.set(at, successor);
    CONVERTERS.get(kind)?.(plan, root, at.text, successor);
  }
  if (!successor || kind === 'PodSecurityPolicy') explainDeadEnd(plan, at, kind);
}

/** Updates the API versions in references to other objects, since those objects are upgraded too. */
export function upgradeMentions(plan: Plan, root: Cursor): void {
  const targets = [
    ...root.all('spec.scaleTargetRef|targetRef.apiVersion'),
    ...root.all('spec.metrics.*.object.describedObject.apiVersion'),
  ];
  for (const at of root.at('apiVersion').text.startsWith('autoscaling') ? targets : []) {
    const kind = at.parent.at('kind').text;
    const successor = isOutdated(at.text, kind, plan.minor) && successorOf(at.text, kind, plan.minor);
    if (successor) plan.set(at, successor);
  }
  if (!root.at('apiVersion').text.startsWith('rbac.')) return;
  const rules = root.all('rules.*');
  const granted = new Set(rules.flatMap(grantsOf).map(([group, resource]) => `${group} ${resource}`));
  for (const rule of rules) {
    const lost = grantsOf(rule).flatMap(([group, resource]) => {
      const now = group === 'extensions' && NEW_GROUPS.get(resource.replace(/\/.*/, ''));
      return now && !granted.has(`${now} ${resource}`) ? [`${resource} in ${now}`] : [];
    });
    if (!lost.length) continue;
    const message = `its rule for the group extensions does not cover ${lost.join(', ')}, and an upgrade grants no new rights`;
    plan.note(upgradeIncomplete, rule.at('apiGroups'), message, 'Add the new group to apiGroups.');
  }
}

/** The pairs of group and resource that an RBAC rule grants, for the groups that an upgrade affects. */
function grantsOf(rule: Cursor): [group: string, resource: string][] {
  const groups = rule.at('apiGroups').texts;
  return ['extensions', 'apps', 'networking.k8s.io']
    .filter((group) => groups.includes(group))
    .flatMap((group) => rule.at('resources').texts.map((resource): [string, string] => [group, resource]));
}
