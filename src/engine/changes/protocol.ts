import type { TextFile } from '../../data/files.ts';
import type { Finding } from '../../data/finding.ts';
import type { ReleasedAddon } from '../../interop/releases/released-addon.ts';
import type { Hunk } from '../../kube/change/text-diff.ts';
import type { AddonChanges } from '../../pipeline/changes/changes.ts';
import type { Environment, Installation } from '../../project/resolve.ts';

/** The baseline: the environment's dump, or another state of the addon. `pinned` and `other` are cached apart. */
export type Against = { kind: 'dump' } | { kind: 'pinned' | 'other'; installation: Installation };

/** What would one addon's manifests change? */
export interface ChangeQuestion {
  environment: Environment;
  key: string;
  against: Against;
  /** Stands in for the addon as the environment has it, such as a version that the user has yet to accept. */
  candidate?: Installation;
}

/** `failed` names the side that does not render. */
export type ChangeAnswer = (AddonChanges & { failed?: undefined }) | { failed: 'before' | 'after'; reason: string };

/** The part of the engine that compares. Its code is loaded when it is first asked. */
export interface ChangesEngine {
  /** The releases of which a dump has Helm's records. Throws an `InputError` for one that is cut off or no dump. */
  readDump(dump: TextFile): Promise<ReleasedAddon[]>;
  /** Sets the dump of each environment. Its charts are then rendered for that cluster, in bundles too. */
  setDumps(dumps: ReadonlyMap<string | undefined, TextFile>): Promise<void>;
  compare(question: ChangeQuestion): Promise<ChangeAnswer>;
  /** `id` is that of a change in the answer to the question. */
  changedLines(question: ChangeQuestion, id: string): Promise<Hunk[]>;
  /** By addon key: the refusals against the environment's dump or, without one, against the addon's pinned state. */
  refusals(environment: Environment, pins: readonly Installation[]): Promise<Map<string, Finding[]>>;
  /** A summary of what rendering for another version changes. Undefined where it changes nothing, or fails. */
  summarizeMove(environment: Environment, key: string, kubeVersion: string): Promise<string | undefined>;
}
