import { componentOf, subchartOf } from '../../formats/helm/template-place.ts';
import type { Overview, OverviewObject } from '../../kube/overview/overview.ts';
import { groupBy } from '../components/group-by.ts';

/** The objects and the links between them. */
export type Graph = Pick<Overview, 'objects' | 'links'>;

/** A part of a large addon that has a diagram of its own. */
export interface Component {
  id: string;
  title: string;
  /** The workload around which it is formed, if there is just one. */
  workload: OverviewObject | undefined;
  subchart: string | undefined;
  /** Indexes into the overview's objects. */
  members: number[];
  /** The ids of the other components that it has links with. */
  neighbours: string[];
}

const SHARED = 'group Shared objects';
const JOBS = 'group Jobs';
const DEFINITIONS = 'group Resource definitions';
const OTHERS = 'group Other objects';

/**
 * Splits an addon into its workloads, each with the objects that are fewer links away from it than from any other.
 * An object that no workload reaches goes by the subchart or the folder of its template.
 */
export function findComponents({ objects, links }: Graph): Component[] {
  const neighbours = objects.map((): number[] => []);
  for (const { from, to } of links) {
    neighbours[from]?.push(to);
    neighbours[to]?.push(from);
  }
  const owners = new Map<number, string>();
  for (const [index, { kind, name, namespace, podSecurity }] of objects.entries()) {
    if (podSecurity) owners.set(index, kind === 'Job' ? JOBS : `${kind} ${namespace} ${name}`);
  }
  const placeOf = (index: number): string | undefined => componentOf(objects[index]?.file ?? '');
  const workloadsByPlace = groupBy(
    [...owners.keys()].filter((index) => owners.get(index) !== JOBS),
    placeOf,
  );
  // A Job often borrows a workload's service account, which is still that workload's.
  spread(owners, neighbours, [...workloadsByPlace.values()].flat());
  spread(owners, neighbours);

  const ownerByPlace = (index: number): string => {
    if (objects[index]?.kind === 'CustomResourceDefinition') return DEFINITIONS;
    const place = placeOf(index);
    const [workload, another] = workloadsByPlace.get(place) ?? [];
    if (workload !== undefined && another === undefined) return owners.get(workload) as string;
    return place ? `group ${place}` : OTHERS;
  };
  for (const [index, { line }] of objects.entries()) {
    if (line !== undefined && !owners.has(index)) owners.set(index, ownerByPlace(index));
  }
  // An object that is referred to but not printed joins the component that refers to it.
  spread(owners, neighbours);

  const ownerOf = (index: number): string => owners.get(index) ?? OTHERS;
  return [...groupBy(objects.keys(), ownerOf)]
    .map(([id, members]): Component => {
      const all = members.map((index) => objects[index] as OverviewObject);
      const workload = id === JOBS ? undefined : all.find(({ podSecurity }) => podSecurity);
      const [subchart, another] = new Set(all.flatMap(({ file }) => (file ? (subchartOf(file) ?? '') : [])));
      const linked = new Set(members.flatMap((index) => neighbours[index] ?? []).map(ownerOf));
      linked.delete(id);
      return {
        id,
        title: workload?.name ?? id.replace('group ', ''),
        workload,
        subchart: workload ? subchartOf(workload.file ?? '') : (another === undefined && subchart) || undefined,
        members,
        neighbours: [...linked],
      };
    })
    .sort((a, b) => rankOf(a) - rankOf(b));
}

function rankOf({ id, workload, subchart }: Component): number {
  if (workload) return subchart ? 1 : 0;
  return 3 + [JOBS, SHARED, OTHERS, DEFINITIONS].indexOf(id);
}

/** Assigns owners by a breadth-first search along the links. An object that two owners reach at once is shared. */
function spread(owners: Map<number, string>, neighbours: readonly number[][], from = [...owners.keys()]): void {
  for (let reached = new Map(from.map((index) => [index, owners.get(index) as string])); reached.size; ) {
    const next = new Map<number, string>();
    for (const [index, owner] of reached) {
      for (const other of neighbours[index] ?? []) {
        if (!owners.has(other)) next.set(other, (next.get(other) ?? owner) === owner ? owner : SHARED);
      }
    }
    for (const [index, owner] of next) owners.set(index, owner);
    reached = next;
  }
}

/** A component's objects, and after them those of other components that they have links with. */
export function subgraph({ objects, links }: Graph, members: readonly number[]): Graph {
  const own = new Set(members);
  const touching = links.filter(({ from, to }) => own.has(from) || own.has(to));
  const kept = [...new Set([...members, ...touching.flatMap(({ from, to }) => [from, to])])];
  const indexes = new Map(kept.map((index, place) => [index, place]));
  return {
    objects: kept.map((index) => objects[index] as OverviewObject),
    links: touching.map(({ from, to, label }) => ({
      from: indexes.get(from) as number,
      to: indexes.get(to) as number,
      label,
    })),
  };
}
