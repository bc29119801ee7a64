import type { Cursor } from '../cursor.ts';
import type { Inventory, Placed } from './inventory.ts';
import { among, mention, type RelationCheck, type RelationProblem, type Remedy } from './relation.ts';

/** The kubelet's API, and its health check. */
const KUBELET_PORTS = [10250, 10248];
const REMEDY: Remedy = { key: /^(use)?host(Port|Network)(\.enabled)?$/i };
/** Each workload is compared with at most this many earlier ones on the same port. */
const MAX_RIVALS = 20;

/** A port of the node that a pod takes. */
interface HostPort {
  at: Cursor;
  protocol: string;
  /** Empty for every address of the node. */
  address: string;
}

/** What a pod asks of one label of its node. */
interface Demand {
  key: string;
  operator: string;
  values: string[];
}

const PORTS = new WeakMap<Cursor, HostPort[]>();

function hostPortsOf({ pod }: Placed): HostPort[] {
  if (!pod) return [];
  const isOnHost = pod.at('spec.hostNetwork').value === true;
  const ports =
    PORTS.get(pod) ??
    pod
      .all('spec.containers.*.ports.*')
      .map((port) => ({
        at: port.at(isOnHost ? 'containerPort' : 'hostPort'),
        protocol: port.at('protocol').text || 'TCP',
        address: port.at('hostIP').text.replace(/^(0\.0\.0\.0|::)$/, ''),
      }))
      .filter(({ at }) => at.number > 0);
  PORTS.set(pod, ports);
  return ports;
}

/** The sets of demands of which a node must meet one. */
function placementsOf({ pod }: Placed): Demand[][] {
  const fixed = pod
    ?.all('spec.nodeSelector.*')
    .map(({ name, text }) => ({ key: name, operator: 'In', values: [text] }));
  const terms = pod?.all(
    'spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms.*',
  );
  const demandsOf = (term: Cursor | undefined): Demand[] => [
    ...(fixed ?? []),
    ...(term?.all('matchExpressions.*') ?? []).map((expression) => ({
      key: expression.at('key').text,
      operator: expression.at('operator').text,
      values: expression.at('values').texts,
    })),
  ];
  return (terms?.length ? terms : [undefined]).slice(0, MAX_RIVALS).map((term) => demandsOf(term).slice(0, MAX_RIVALS));
}

function excludes(a: Demand, b: Demand): boolean {
  if (a.key !== b.key) return false;
  if (b.operator === 'DoesNotExist') return a.operator === 'In' || a.operator === 'Exists';
  if (a.operator !== 'In') return false;
  if (b.operator === 'NotIn') return a.values.every((value) => b.values.includes(value));
  return b.operator === 'In' && !a.values.some((value) => b.values.includes(value));
}

function mayShareNode(a: Placed, b: Placed): boolean {
  const others = placementsOf(b);
  return placementsOf(a).some((own) =>
    others.some((other) => !own.some((x) => other.some((y) => excludes(x, y) || excludes(y, x)))),
  );
}

/** The scheduler keeps two Deployments apart, which an addon may count on. A DaemonSet leaves no node for the other. */
function collide(a: Placed, b: Placed): boolean {
  return (a.addon !== b.addon || a.type === 'DaemonSet' || b.type === 'DaemonSet') && mayShareNode(a, b);
}

function findCollisions(inventory: Inventory): [Placed, RelationProblem][] {
  const takers = new Map<string, { workload: Placed; address: string }[]>();
  return among(inventory.workloads, (workload) =>
    hostPortsOf(workload).flatMap(({ at, protocol, address }) => {
      const id = `${at.number}/${protocol}`;
      const earlier = takers.get(id) ?? [];
      if (earlier.length < MAX_RIVALS) takers.set(id, [...earlier, { workload, address }]);
      const rival = earlier.find(
        (other) =>
          other.workload !== workload &&
          (!address || !other.address || address === other.address) &&
          collide(other.workload, workload),
      );
      if (!rival) return [];
      const message = `takes a ${protocol} port of the node that ${mention(rival.workload, workload, inventory)} takes too, so no node can run both`;
      return [{ at, message, remedy: REMEDY }];
    }),
  );
}

export const HOST_PORT_CHECKS: RelationCheck[] = [
  {
    id: 'host-port-collision',
    severity: 'warning',
    summary: 'No two workloads that may share a node take the same port of it.',
    fix: 'Give one of them another port, or keep them on different nodes with a nodeSelector.',
    run: findCollisions,
  },
  {
    id: 'kubelet-port',
    severity: 'warning',
    summary: 'No pod takes a port of the node on which the kubelet listens: 10250 or 10248.',
    fix: 'Use another port, such as 10260, or keep the pod off the network of the host.',
    run: (inventory) =>
      among(inventory.workloads, (workload) =>
        hostPortsOf(workload)
          .filter(({ at, protocol }) => protocol === 'TCP' && KUBELET_PORTS.includes(at.number))
          .map(({ at }) => ({
            at,
            message: 'is a port of the host here, where it belongs to the kubelet',
            remedy: REMEDY,
          })),
      ),
  },
];
