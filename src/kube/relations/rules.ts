import type { Problem } from '../checks/check.ts';
import { problem } from '../checks/expect.ts';
import { Cursor } from '../cursor.ts';
import { type Identity, objectId } from '../identity.ts';
import { CLASS_CHECKS } from './classes.ts';
import { HOST_PORT_CHECKS } from './host-ports.ts';
import { type Inventory, type Placed, targetOf } from './inventory.ts';
import { monitorNotSelected } from './monitors.ts';
import { among, type RelationCheck } from './relation.ts';
import { isMadeAtRuntime } from './runtime-secrets.ts';
import { isStandardObject, STANDARD_PODS } from './standard-objects.ts';

const ALLOW_ONE = 'Use maxUnavailable: 1.';
const CREATE_IT = 'Create it before you apply this, unless the cluster has it already.';

function isProvided(target: Identity, inventory: Inventory, minor: number): boolean {
  return (
    inventory.find(target) !== undefined ||
    isStandardObject(target, minor) ||
    inventory.thatDo('makes', target).length > 0 ||
    (target.type === 'Secret' && isMadeAtRuntime(target, inventory))
  );
}

/** Reports each absent object once for each object that needs it. */
function missing(...types: string[]): RelationCheck['run'] {
  return (inventory, minor) => {
    const found: [Placed, Problem][] = [];
    for (const object of inventory.objects) {
      let reported: Set<string> | undefined;
      for (const reference of object.references) {
        if (reference.optional || !types.includes(reference.type)) continue;
        const target = targetOf(object, reference);
        if (isProvided(target, inventory, minor) || reported?.has(objectId(target))) continue;
        reported = (reported ?? new Set()).add(objectId(target));
        found.push([object, describeMissing(reference.at, target, inventory)]);
      }
    }
    return found;
  };
}

function describeMissing(at: Cursor, { type, namespace, name }: Identity, inventory: Inventory): Problem {
  const elsewhere = inventory.ofType(type).find((other) => other.name === name);
  if (elsewhere && namespace) {
    const message = `names a ${type} in ${namespace}, but the project has it in ${elsewhere.namespace}`;
    return problem(at, message, `Use the same namespace for the ${type} and for what refers to it.`);
  }
  const create = `Create the ${type}${namespace && ` in ${namespace}`} before you apply this`;
  return problem(at, `names a ${type} that is not in the project`, `${create}, unless the cluster has it already.`);
}

/** Whether it may select pods that no template shows: an operator's, or those of Kubernetes itself. */
function maySelectUnseenPods({ namespace, selection }: Placed, inventory: Inventory): boolean {
  if (namespace === 'kube-system' && STANDARD_PODS.some((labels) => selection?.matches(new Cursor(labels))))
    return true;
  return inventory.objects.some(
    ({ type, root, namespace: other }) =>
      other === namespace && type.includes('.') && root.all('spec.replicas|image|podTemplate|instances').length > 0,
  );
}

function selectsNothing(type: string): RelationCheck['run'] {
  return (inventory) =>
    among(inventory.ofType(type), (object) => {
      const { selection, namespace } = object;
      if (!selection || inventory.selectedBy(object).length || maySelectUnseenPods(object, inventory)) return false;
      return problem(selection.at, `matches no pod that the project runs in ${namespace}`);
    });
}

/** A count, or a percentage of the pods, which Kubernetes rounds up. */
function podsMeant({ value, text }: Cursor, pods: number): number {
  return typeof value === 'number' ? value : Math.ceil((Number.parseInt(text, 10) * pods) / 100);
}

function checkDrain(budget: Placed, inventory: Inventory): Problem | false {
  // A drain leaves the pods of a DaemonSet where they are, and those of a Job end by themselves.
  const workloads = inventory.selectedBy(budget).filter(({ type }) => !/^(DaemonSet|Job|CronJob)$/.test(type));
  const pods = workloads.reduce((sum, workload) => sum + inventory.replicasOf(workload), 0);
  if (!pods) return false;
  const spec = budget.root.at('spec');
  const [min, max] = [spec.at('minAvailable'), spec.at('maxUnavailable')];
  const blocks = 'so their nodes cannot be drained';
  if (max.exists && podsMeant(max, pods) === 0) return problem(max, `lets no pod be evicted, ${blocks}`, ALLOW_ONE);
  if (min.exists && podsMeant(min, pods) >= pods) {
    const all = pods === 1 ? 'the only pod, so its node cannot be drained' : `all ${pods} pods, ${blocks}`;
    return problem(min, `keeps ${all}`, min.text === '100%' ? ALLOW_ONE : undefined);
  }
  if (!min.exists && !max.exists) return problem(spec, `allows no eviction without a limit, ${blocks}`, ALLOW_ONE);
  const rival = inventory
    .ofType(budget.type)
    .find((other) => inventory.selectedBy(other).some((workload) => workloads.includes(workload)));
  if (!rival || objectId(rival) === objectId(budget)) return false;
  const message = `matches pods of the budget ${rival.name}, and a pod with two budgets cannot be evicted`;
  return problem(spec.at('selector'), message, 'Keep one budget for each pod.');
}

function checkRepeat(object: Placed, inventory: Inventory): Problem | false {
  const first = inventory.find(object);
  if (!first || first === object) return false;
  const where = first.addon === object.addon ? 'earlier in this addon' : `by ${inventory.addons[first.addon]?.name}`;
  return problem(object.root.at('metadata.name'), `is also defined ${where}, and the one applied last wins`);
}

const checkNamespaces: RelationCheck['run'] = (inventory, minor) => {
  const seen = new Set<string>();
  return among(inventory.objects, ({ addon, namespace: name, root }) => {
    if (!name || seen.has(`${addon} ${name}`)) return false;
    seen.add(`${addon} ${name}`);
    if (inventory.addons.some(({ namespace, hasNamespace }) => hasNamespace && namespace === name)) return false;
    if (isProvided({ type: 'Namespace', namespace: '', name }, inventory, minor)) return false;
    const written = root.at('metadata.namespace');
    const message = written.filled ? 'must exist first' : `goes into the namespace ${name}, which must exist first`;
    return problem(written.filled ? written : root, `${message}: the project does not create it`);
  });
};

export const RELATION_CHECKS: RelationCheck[] = [
  {
    id: 'missing-service-account',
    severity: 'warning',
    summary: 'A ServiceAccount that a pod runs as, or that a binding names, is in the project.',
    fix: CREATE_IT,
    run: missing('ServiceAccount'),
  },
  {
    id: 'missing-secret',
    severity: 'warning',
    summary: 'A Secret that a pod, a ServiceAccount or an Ingress needs is in the project, or is made by it.',
    fix: CREATE_IT,
    run: missing('Secret'),
  },
  {
    id: 'missing-config-map',
    severity: 'warning',
    summary: 'A ConfigMap that a pod needs is in the project.',
    fix: CREATE_IT,
    run: missing('ConfigMap'),
  },
  {
    id: 'missing-role',
    severity: 'warning',
    summary: 'The Role or ClusterRole of a binding is in the project, or comes with Kubernetes.',
    fix: CREATE_IT,
    run: missing('Role', 'ClusterRole'),
  },
  {
    id: 'missing-priority-class',
    severity: 'warning',
    summary: 'The PriorityClass of a pod is in the project, or comes with Kubernetes.',
    fix: CREATE_IT,
    run: missing('PriorityClass'),
  },
  {
    id: 'missing-namespace',
    severity: 'warning',
    summary: 'Each namespace that objects go into is in the project, or comes with Kubernetes.',
    fix: "A bundle's apply.sh creates it. To apply this another way, run kubectl create namespace first.",
    run: checkNamespaces,
  },
  {
    id: 'service-selects-nothing',
    severity: 'warning',
    summary: 'The selector of a Service matches the pods of a workload in its namespace.',
    fix: 'Make the selector agree with the labels of the pod template.',
    run: selectsNothing('Service'),
  },
  {
    id: 'pdb-selects-nothing',
    severity: 'warning',
    summary: 'The selector of a PodDisruptionBudget matches the pods of a workload in its namespace.',
    fix: 'Make the selector agree with the labels of the pod template.',
    run: selectsNothing('PodDisruptionBudget'),
  },
  {
    id: 'pdb-blocks-drain',
    severity: 'warning',
    summary: 'A PodDisruptionBudget lets at least one pod be evicted, and shares no pod with another.',
    fix: 'Run more replicas, or use maxUnavailable: 1.',
    run: (inventory) => among(inventory.ofType('PodDisruptionBudget'), (budget) => checkDrain(budget, inventory)),
  },
  {
    id: 'duplicate-object',
    severity: 'warning',
    summary: 'No object is defined twice, in one addon or in two.',
    fix: 'Give one of them another name or namespace, or turn it off.',
    run: (inventory) => among(inventory.objects, (object) => checkRepeat(object, inventory)),
  },
  monitorNotSelected,
  ...CLASS_CHECKS,
  ...HOST_PORT_CHECKS,
];
