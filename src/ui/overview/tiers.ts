import { groupBy } from '../components/group-by.ts';
import type { Graph } from './components.ts';

export interface Tier {
  title: string;
  /** Indexes into the overview's objects. */
  members: number[];
}

const TITLES = ['Reached by', 'Selected by', 'Runs', 'Uses', 'Bound by', 'Roles', 'Others'];
const TIER_OF_KIND = new Map(
  [
    'APIService Ingress HTTPRoute ServiceMonitor ValidatingWebhookConfiguration MutatingWebhookConfiguration',
    'Service PodDisruptionBudget HorizontalPodAutoscaler VerticalPodAutoscaler NetworkPolicy PodMonitor',
    'Deployment DaemonSet StatefulSet ReplicaSet Job CronJob Pod',
    'ServiceAccount ConfigMap Secret PersistentVolumeClaim PriorityClass',
    'RoleBinding ClusterRoleBinding',
    'Role ClusterRole',
  ].flatMap((kinds, tier) => kinds.split(' ').map((kind) => [kind, tier] as const)),
);

/** The rows of the diagram, from what reaches the addon down to what it may do. Each object sits under its neighbours. */
export function arrangeTiers({ objects, links }: Graph): Tier[] {
  const linked = new Set(links.flatMap(({ from, to }) => [from, to]));
  const tierOf = (index: number): number => {
    const { kind = '', podSecurity } = objects[index] ?? {};
    return (linked.has(index) || podSecurity ? TIER_OF_KIND.get(kind) : undefined) ?? TITLES.length - 1;
  };
  const position = new Map<number, number>();
  const tiers = TITLES.map((title, tier) => {
    const members = [...objects.keys()].filter((index) => tierOf(index) === tier);
    const pull = new Map(members.map((index) => [index, meanPosition(index)]));
    members.sort((a, b) => (pull.get(a) ?? 0) - (pull.get(b) ?? 0));
    for (const [place, index] of members.entries()) position.set(index, (place + 0.5) / members.length);
    return { title, members };
  });

  function meanPosition(index: number): number {
    const placed = links.flatMap(
      ({ from, to }) => (from === index ? position.get(to) : to === index ? position.get(from) : undefined) ?? [],
    );
    return placed.length ? placed.reduce((sum, place) => sum + place) / placed.length : 1;
  }

  return tiers.filter(({ members }) => members.length);
}

/** A row of more objects than this would wrap, and its links would run behind the boxes. */
const MOST_IN_A_ROW = 5;
const SMALLEST_STACK = 3;

/** The objects of a row that are drawn as one box until it is clicked, by their kind. */
export function findStacks({ objects }: Graph, { members }: Tier): Map<string, number[]> {
  const byKind = groupBy(members.length > MOST_IN_A_ROW ? members : [], (index) => objects[index]?.kind ?? '');
  return new Map([...byKind].filter(([, indexes]) => indexes.length >= SMALLEST_STACK));
}
