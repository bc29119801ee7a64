import type { Finding } from '../../data/finding.ts';
import type { Path } from '../../data/path.ts';
import type { Change, Difference } from '../../kube/change/change.ts';

/** What a change does to one addon, as plain data. */
export interface AddonChanges {
  /** The gravest first. */
  changes: TracedChange[];
  /** Refusals and warnings, the gravest first. */
  findings: ObjectFinding[];
  /** Why a dump has nothing of the addon. Every object is then unseen. */
  unrelated?: string;
}

export interface TracedChange extends Change {
  differences: TracedDifference[];
  /** Where the addon's manifests have the object. */
  outputLine?: number;
  /** The value that causes the object to be created or deleted. */
  field?: Path;
}

export interface TracedDifference extends Difference {
  outputLine?: number;
  /** The value that causes it. */
  field?: Path;
}

export interface ObjectFinding extends Finding {
  /** The `id` of the change that it is about. */
  object?: string;
}
