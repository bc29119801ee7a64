import type { Cursor } from '../cursor.ts';
import { type Identity, objectId } from '../identity.ts';
import { containersOf } from '../pod-spec.ts';
import { type Inventory, type Placed, targetOf } from './inventory.ts';

/** By a role's root. Every keystroke asks again about the roles of all addons, which rarely change. */
const RULES_ON_SECRETS = new WeakMap<Cursor, Cursor[]>();

function rulesOnSecrets(role: Placed | undefined): Cursor[] {
  if (!role) return [];
  const { root } = role;
  const rules =
    RULES_ON_SECRETS.get(root) ?? root.all('rules.*').filter((rule) => allows(rule, 'resources', 'secrets'));
  RULES_ON_SECRETS.set(root, rules);
  return rules;
}

/** The rules on Secrets that the project grants to a ServiceAccount in a namespace. */
function secretRules(account: Identity, namespace: string, inventory: Inventory): Cursor[] {
  return inventory
    .thatDo('binds', account)
    .filter((binding) => binding.namespace === '' || binding.namespace === namespace)
    .flatMap((binding) => binding.references.filter(({ verb }) => verb === 'grants').map((to) => targetOf(binding, to)))
    .flatMap((role) => rulesOnSecrets(inventory.find(role)));
}

function allows(rule: Cursor, field: string, wanted: string): boolean {
  return rule.at(field).texts.some((text) => text === wanted || text === '*');
}

function makes(workload: Placed, secret: Identity, inventory: Inventory): boolean {
  const { pod, references } = workload;
  const account = references.find(({ verb }) => verb === 'runs as');
  if (!pod || !account) return false;
  const rules = secretRules(targetOf(workload, account), secret.namespace, inventory);
  if (!rules.some((rule) => allows(rule, 'verbs', 'create'))) return false;
  // A pod that needs the Secret does not start without it.
  if (references.some((to) => !to.optional && objectId(targetOf(workload, to)) === objectId(secret))) return false;
  return [
    ...containersOf(pod.at('spec')).flatMap((owner) => [...owner.all('command|args.*'), ...owner.all('env.*.value')]),
    ...rules.flatMap((rule) => rule.all('resourceNames.*')),
  ].some(({ text }) => text.split(/[^\w.-]/).includes(secret.name));
}

/** Whether a workload may create Secrets and is told this one's name, as a Job that makes a certificate is. */
export function isMadeAtRuntime(secret: Identity, inventory: Inventory): boolean {
  return inventory.workloads.some((workload) => makes(workload, secret, inventory));
}
