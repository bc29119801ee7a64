import { LRUCache } from 'lru-cache';
import type { Cluster } from '../../data/cluster.ts';
import type { TextFile } from '../../data/files.ts';
import type { Finding } from '../../data/finding.ts';
import { type ReleasedAddon, releasedAddon } from '../../interop/releases/released-addon.ts';
import { clusterOf } from '../../kube/change/cluster.ts';
import { type Dump, readDump } from '../../kube/change/dump.ts';
import type { Hunk } from '../../kube/change/text-diff.ts';
import { summarize } from '../../kube/change/words.ts';
import { type Before, Comparer, changesBetween } from '../../pipeline/changes/comparer.ts';
import { crdsOf } from '../../pipeline/evaluator.ts';
import type { Evaluators } from '../../pipeline/evaluators.ts';
import { Pipeline } from '../../pipeline/pipeline.ts';
import type { Run } from '../../pipeline/run.ts';
import { MAX_ADDONS } from '../../project/names.ts';
import type { Environment, Installation } from '../../project/resolve.ts';
import type { Against, ChangeAnswer, ChangeQuestion } from './protocol.ts';

export type RunAside = (installation: Installation) => Run | undefined;

/** The caches of one comparison, which are kept from edit to edit. */
interface Slot {
  comparer: Comparer;
  before?: Pipeline;
  candidate?: Pipeline;
}

/** One for each addon's dump or pin, and a few for the views. */
const MAX_SLOTS = MAX_ADDONS + 4;

/** Answers what `ChangesEngine` is asked, and keeps the dumps and the renders of the baselines. */
export class Comparisons {
  private dumps = new Map<string | undefined, { text: string; dump: Dump; cluster: Cluster }>();
  /** The page validates a dump with `readDump` before it calls `setDumps`. This cache saves parsing it twice. */
  private lastRead?: { text: string; dump: Dump };
  private readonly slots = new LRUCache<string, Slot>({ max: MAX_SLOTS });

  constructor(
    private readonly evaluators: Evaluators,
    private readonly runAside: RunAside,
  ) {}

  readDump({ name, text }: TextFile): ReleasedAddon[] {
    this.lastRead = { text, dump: readDump(text, name) };
    return this.lastRead.dump.releases.map(releasedAddon);
  }

  setDumps(files: ReadonlyMap<string | undefined, TextFile>): void {
    const { clusters } = this.evaluators.library;
    const known = this.dumps;
    this.dumps = new Map();
    clusters.clear();
    for (const [environment, { name, text }] of files) {
      let entry = known.get(environment);
      if (entry?.text !== text) {
        const dump = this.lastRead?.text === text ? this.lastRead.dump : readDump(text, name);
        entry = { text, dump, cluster: clusterOf(dump) };
      }
      this.dumps.set(environment, entry);
      clusters.set(environment, entry.cluster);
    }
    // Dumps hold credentials, so no cache may keep one that the user has removed.
    this.lastRead = undefined;
    this.slots.clear();
  }

  compare(question: ChangeQuestion): ChangeAnswer {
    const { environment, key, against, candidate } = question;
    const slot = this.slotFor(question);
    const { pipelines, crds } = this.evaluators.run(environment);
    const own = pipelines.find(({ installation }) => installation.key === key);
    if (candidate) slot.candidate = this.updated(slot.candidate, candidate);
    // While the values do not render, the page shows the last output that did.
    const run = candidate ? slot.candidate?.run() : (own?.lastRendered ?? own?.run());
    if (!run?.rendering) return { failed: 'after', reason: reasonOf(run) };

    const dumped = this.dumps.get(environment.name);
    let before: Before | undefined = dumped && {
      dump: dumped.dump,
      cluster: dumped.cluster,
      hasRivals: pipelines.length > 1,
    };
    if (against.kind !== 'dump') {
      // Both sides draw from one seed, so that a generated key is no difference.
      const { seed } = run.installation;
      slot.before = this.updated(slot.before, { ...against.installation, key, environment: environment.name, seed });
      const old = slot.before.run();
      if (!old?.rendering) return { failed: 'before', reason: reasonOf(old) };
      before = { run: old };
    }
    if (!before) return { failed: 'before', reason: 'There is no dump.' };
    return slot.comparer.compare(run, before, candidate ? [...crdsOf(run), ...crds] : crds);
  }

  changedLines(question: ChangeQuestion, id: string): Hunk[] {
    return this.compare(question).failed ? [] : this.slotFor(question).comparer.textOf(id);
  }

  refusals(environment: Environment, pins: readonly Installation[]): Map<string, Finding[]> {
    const refusals = new Map<string, Finding[]>();
    for (const pipeline of this.evaluators.run(environment).pipelines) {
      const { key } = pipeline.installation;
      const installation = pins.find((pin) => pin.key === key);
      const against: Against | undefined = this.dumps.has(environment.name)
        ? { kind: 'dump' }
        : installation && { kind: 'pinned', installation };
      const answer = against && pipeline.run()?.rendering && this.compare({ environment, key, against });
      const errors = answer && !answer.failed ? answer.findings.filter(({ severity }) => severity === 'error') : [];
      if (errors.length) refusals.set(key, errors);
    }
    return refusals;
  }

  summarizeMove(environment: Environment, key: string, kubeVersion: string): string | undefined {
    const { pipelines, crds } = this.evaluators.run(environment);
    const run = pipelines.find(({ installation }) => installation.key === key)?.run();
    if (!run?.rendering || kubeVersion === environment.kubeVersion) return undefined;
    const moved = this.runAside({ ...run.installation, kubeVersion });
    if (!moved?.rendering) return undefined;
    const changes = changesBetween(run, moved, crds).filter(({ action }) => action !== 'unchanged');
    return changes.length ? summarize(changes) : undefined;
  }

  private slotFor({ environment, key, against, candidate }: ChangeQuestion): Slot {
    const id = JSON.stringify(
      candidate ? 'candidate' : against.kind === 'other' ? 'other' : [environment.name, key, against.kind],
    );
    const slot = this.slots.get(id) ?? { comparer: new Comparer() };
    this.slots.set(id, slot);
    return slot;
  }

  private updated(pipeline: Pipeline | undefined, installation: Installation): Pipeline {
    // The other addons bring the same APIs to both sides.
    const offered = this.evaluators.withOffer(installation);
    pipeline?.update(offered);
    return pipeline ?? new Pipeline(this.evaluators.library, offered);
  }
}

function reasonOf(run: Run | undefined): string {
  return run && !run.rendering ? run.failure.message : 'Its files are not here.';
}
