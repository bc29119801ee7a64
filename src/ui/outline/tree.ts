import type { Finding } from '../../data/finding.ts';
import { subchartOf } from '../../formats/helm/template-place.ts';
import type { OutputObject } from '../../pipeline/result.ts';
import { groupBy } from '../components/group-by.ts';
import { matchesSearch } from '../components/search.ts';
import { objectIndexAt } from '../state/objects.ts';

const WORKLOADS = ['Deployment', 'StatefulSet', 'DaemonSet', 'CronJob', 'Job', 'Pod'];
/** Kinds that are listed after all others, which are in alphabetical order. */
const LAST_KINDS = 'ServiceAccount Role RoleBinding ClusterRole ClusterRoleBinding CustomResourceDefinition'.split(' ');

export interface OutlineNode {
  /** It stays the same from one edit to the next. */
  id: string;
  /** The name of a subchart or a kind. Undefined for an object that is listed under its kind. */
  title: string | undefined;
  /** Indexes of the objects at or beneath it. */
  members: number[];
  /** Absent for an object. */
  children?: OutlineNode[];
  isSubchart?: boolean;
}

export interface OutlineRow extends OutlineNode {
  /** These count from 1, as in ARIA. */
  level: number;
  position: number;
  siblings: number;
  /** Absent for an object. */
  open: boolean | undefined;
}

function rankOf(kind: string): number {
  return WORKLOADS.includes(kind) ? WORKLOADS.indexOf(kind) - WORKLOADS.length : LAST_KINDS.indexOf(kind) + 1;
}

/** The addon's own objects by kind, and then each subchart's. The only object of a kind needs no group. */
export function buildTree(objects: readonly OutputObject[], shown: Iterable<number> = objects.keys()): OutlineNode[] {
  const at = (index: number): OutputObject => objects[index] as OutputObject;
  const byKind = (chart: string, indexes: number[]): OutlineNode[] =>
    [...groupBy(indexes, (index) => at(index).kind)]
      .sort(([a], [b]) => rankOf(a) - rankOf(b) || a.localeCompare(b, 'en'))
      .map(([kind, members]) => {
        const id = `${chart}/${kind}`;
        const children = members.map((index, place) => ({ id: `${id}/${place}`, title: undefined, members: [index] }));
        return { id, title: kind, members, ...(members.length > 1 && { children }) };
      });
  return [...groupBy(shown, (index) => subchartOf(at(index).file) ?? '')]
    .sort(([a], [b]) => a.localeCompare(b, 'en'))
    .flatMap(([chart, members]) =>
      chart
        ? { id: chart, title: chart, members, children: byKind(chart, members), isSubchart: true }
        : byKind(chart, members),
    );
}

/** Indexes of the objects, from the top of the outline to its bottom. */
export function outlineOrder(nodes: readonly OutlineNode[]): number[] {
  return nodes.flatMap(({ children, members }) => (children ? outlineOrder(children) : members));
}

/** Whether a group starts unfolded: the addon's own long-running workloads do, and so does a lone group. */
export function startsOpen({ title, isSubchart }: OutlineNode, isOnlyChild: boolean): boolean {
  return isOnlyChild || (!isSubchart && WORKLOADS.slice(0, 3).includes(title ?? ''));
}

export function visibleRows(
  nodes: readonly OutlineNode[],
  isOpen: (node: OutlineNode, isOnlyChild: boolean) => boolean,
  level = 1,
): OutlineRow[] {
  return nodes.flatMap((node, index) => {
    const open = node.children && isOpen(node, nodes.length === 1);
    const row = { ...node, level, position: index + 1, siblings: nodes.length, open };
    return row.open ? [row, ...visibleRows(node.children ?? [], isOpen, level + 1)] : row;
  });
}

export function matchesObject({ kind, name, namespace, file }: OutputObject, search: string): boolean {
  return matchesSearch(`${kind}/${name} ${namespace ?? ''} ${subchartOf(file) ?? ''}`, search);
}

/** By the object's index. A finding that has no line in an object is left out. */
export function findingsByObject(
  objects: readonly OutputObject[],
  findings: readonly Finding[],
): Map<number, Finding[]> {
  const found = groupBy(findings, ({ outputLine }) => objectIndexAt(objects, outputLine ?? 0));
  found.delete(-1);
  return found;
}
