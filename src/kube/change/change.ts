import type { Severity } from '../../data/finding.ts';
import type { Json } from '../../data/json.ts';

export type Action = 'create' | 'update' | 'delete' | 'unchanged' | 'refused';

/** One place at which the stored object differs. The content of a Secret is masked. */
export interface Difference {
  /** Such as `spec.template.spec.containers[app].image`: an item goes by its merge key where its list has one. */
  path: string;
  /** Absent where the place is new. */
  before?: Json;
  /** Absent where the place goes. */
  after?: Json;
  /** The line of the new manifest that says it, as `Manifest.lineOf` counts. */
  line: number;
  /** The same for the old manifest. */
  oldLine: number;
  /** Whether this is what the server refuses. */
  refused: boolean;
  /** Whether this is only a label that holds the version of the chart or of its application, or that Helm sets anyway. */
  isVersionLabel: boolean;
}

/** What applying the new manifests does to one object, as plain data. */
export interface Change {
  /** As `objectId` gives it. */
  id: string;
  kind: string;
  /** Empty for an object of the whole cluster. */
  namespace: string;
  name: string;
  action: Action;
  /** Whether an accepted update changes the pod template of a Deployment, DaemonSet or StatefulSet. */
  restarts: boolean;
  differences: Difference[];
  /** A Helm hook, which is made anew at each upgrade. */
  isHook?: boolean;
  /** The baseline does not show whether this object exists, so it is not compared. */
  isUnseen?: boolean;
}

/** A refusal or a warning. */
export interface ChangeFinding {
  severity: Severity;
  rule: string;
  message: string;
  fix: string;
  /** The `id` of the change that it is about. */
  object?: string;
  /** The line in the new manifest of that object. */
  line?: number;
  /** The single value that the refused place has now, and the one that it would get. They may be credentials. */
  values?: { before: Json; after: Json };
}

/** The groups of a summary, the gravest first. An object is in exactly one. */
export const GRAVITIES = [
  'refused',
  'deleted',
  'restarts',
  'updated',
  'created',
  'unseen',
  'relabelled',
  'unchanged',
] as const;

export type Gravity = (typeof GRAVITIES)[number];

export function gravityOf({ action, restarts, differences, isUnseen }: Change): Gravity {
  if (isUnseen) return 'unseen';
  if (action === 'create') return 'created';
  if (action === 'delete') return 'deleted';
  if (action !== 'update') return action;
  if (restarts) return 'restarts';
  return differences.every(({ isVersionLabel }) => isVersionLabel) ? 'relabelled' : 'updated';
}

export function sortByGravity<T extends Change>(changes: readonly T[]): T[] {
  const rank = (change: T): number => GRAVITIES.indexOf(gravityOf(change));
  return changes.toSorted((a, b) => rank(a) - rank(b));
}

/** The differences without the version labels, unless one of those is refused or is the only reason for a restart. */
export function tellingDifferences<T extends Difference>({
  differences,
  restarts,
}: {
  differences: T[];
  restarts: boolean;
}): T[] {
  const isInPod = ({ path }: T): boolean => path.startsWith('spec.template');
  const labelsRestart = restarts && differences.filter(isInPod).every(({ isVersionLabel }) => isVersionLabel);
  return differences.filter((one) => !one.isVersionLabel || one.refused || (labelsRestart && isInPod(one)));
}
