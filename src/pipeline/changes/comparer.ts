import type { Cluster } from '../../data/cluster.ts';
import type { JsonObject } from '../../data/json.ts';
import { mergeValues } from '../../formats/traits.ts';
import { type ChangeFinding, sortByGravity } from '../../kube/change/change.ts';
import { clusterOf } from '../../kube/change/cluster.ts';
import { type Baseline, type Comparison, compare } from '../../kube/change/compare.ts';
import type { Dump } from '../../kube/change/dump.ts';
import {
  baselineIn,
  type Claimant,
  describeContents,
  dumpFindings,
  findRelease,
} from '../../kube/change/dump-baseline.ts';
import { findingOn, type Pair } from '../../kube/change/pair.ts';
import { dumpIncomplete } from '../../kube/change/rules.ts';
import { type Hunk, textDiff } from '../../kube/change/text-diff.ts';
import type { Manifest } from '../../kube/manifest.ts';
import { NEWEST_MINOR } from '../../kube/versions.ts';
import type { RenderedRun } from '../run.ts';
import { sameItems } from '../sections.ts';
import type { AddonChanges } from './changes.ts';
import { conceal } from './credentials.ts';
import { regeneratedSecrets } from './generated.ts';
import { sideOf } from './side.ts';
import { type Past, Tracer } from './tracer.ts';

const SEVERITIES = ['error', 'warning', 'info'];

/** What an addon is compared with: another run of it, which is absent where it is not installed, or a dump. */
export type Before = { run: RenderedRun | undefined } | { dump: Dump; cluster: Cluster; hasRivals: boolean };

/** Remembers the last result of one piece of work, for as long as its inputs are the same things. */
class Memo<T> {
  private last?: { inputs: readonly unknown[]; value: T };

  get(inputs: readonly unknown[], make: () => T): T {
    if (!this.last || !sameItems(this.last.inputs, inputs)) this.last = { inputs, value: make() };
    return this.last.value;
  }
}

/** Compares one addon with a baseline, and keeps what the next edit can reuse. */
export class Comparer {
  private pairs: readonly Pair[] = [];
  private readonly dumped = new Memo<{ baseline: Baseline | undefined; values: JsonObject | undefined }>();
  private readonly generated = new Memo<ChangeFinding[]>();

  /** `run` is absent for an addon that is removed. `crds` are those of the whole environment. */
  compare(run: RenderedRun | undefined, before: Before, crds: readonly Manifest[]): AddonChanges {
    const target = {
      objects: sideOf(run).members,
      namespace: run?.rendering.namespace ?? '',
      minor: (run ?? ('run' in before ? before.run : undefined))?.target.minor ?? NEWEST_MINOR,
      isRelease: run?.loaded.addon.isChart === true,
      crds,
    };
    if ('run' in before) {
      const objects = sideOf(before.run).members.map((member) => ({ ...member, isOwned: true }));
      const baseline = { objects, namespace: before.run?.rendering.namespace ?? '', covers: () => true };
      const cluster = (): Cluster => clusterOf({ objects: objects.map(({ manifest }) => manifest), releases: [] });
      return this.report(run, compare(baseline, target), { run: before.run, values: before.run?.values }, cluster);
    }
    if (!run) return { changes: [], findings: [] };
    const { dump, cluster, hasRivals } = before;
    const addon = claimantOf(run, crds, hasRivals);
    const names = target.objects.map(({ manifest }) => `${manifest.kind} ${manifest.namespace} ${manifest.name}`);
    const { baseline, values } = this.dumped.get(
      [dump, run.loaded, addon.name, addon.namespace, hasRivals, names.join()],
      () => ({
        baseline: baselineIn(dump, addon),
        values: releasedValues(dump, addon, run),
      }),
    );
    const comparison = compare(baseline ?? { objects: [], namespace: '', covers: () => false }, target);
    if (baseline) {
      comparison.findings.push(...dumpFindings(dump, comparison, addon, target.isRelease));
      return this.report(run, comparison, { values }, () => cluster);
    }
    const unrelated = `The dump has nothing of ${addon.name} in the namespace ${addon.namespace}. It holds ${describeContents(dump)}.`;
    const findings = [
      findingOn(undefined, dumpIncomplete, unrelated, 'Check the release name and the namespace, on both sides.'),
    ];
    return { ...this.report(run, { ...comparison, findings }, {}, () => cluster), unrelated };
  }

  /** The changed lines of one object of the last comparison. */
  textOf(id: string): Hunk[] {
    const pair = this.pairs.find(({ change }) => change.id === id);
    return pair ? textDiff(pair, (value, old) => conceal(value, '', old)) : [];
  }

  private report(
    run: RenderedRun | undefined,
    { pairs, findings }: Comparison,
    past: Past,
    cluster: () => Cluster,
  ): AddonChanges {
    this.pairs = pairs;
    const tracer = new Tracer(run, past);
    const byId = new Map(pairs.map((pair) => [pair.change.id, pair]));
    return {
      changes: sortByGravity(pairs.map((pair) => tracer.change(pair))),
      findings: [...findings, ...this.regenerated(run, pairs, cluster)]
        .filter(({ rule }) => !run?.installation.ignore.includes(rule))
        .map((finding) => tracer.finding(finding, byId.get(finding.object ?? '')))
        .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)),
    };
  }

  private regenerated(run: RenderedRun | undefined, pairs: readonly Pair[], cluster: () => Cluster): ChangeFinding[] {
    const secrets = pairs.filter(({ identity, before, after }) => identity.type === 'Secret' && before && after);
    if (!run?.rendering.usesSeed || !secrets.length) return [];
    const manifests = secrets.flatMap(({ before, after }) => [before?.manifest, after?.manifest]);
    return this.generated.get(manifests, () => regeneratedSecrets(run, secrets, cluster()));
  }
}

function claimantOf(run: RenderedRun, crds: readonly Manifest[], hasRivals: boolean): Claimant {
  const { installation, loaded, rendering } = run;
  const name = installation.settings.release || (loaded.addon.defaultRelease ?? installation.key);
  return {
    name,
    namespace: rendering.namespace,
    chart: loaded.addon.name,
    objects: sideOf(run).members,
    crds,
    hasRivals,
  };
}

/** The values that the release runs with. Helm does not record the defaults of subcharts, so the present ones stand in. */
function releasedValues(dump: Dump, addon: Claimant, { loaded }: RenderedRun): JsonObject | undefined {
  const release = findRelease(dump, addon);
  const layers = release ? [(release.chart.values ?? {}) as JsonObject, release.values] : undefined;
  return layers?.reduce((values, layer) => mergeValues(values, layer, loaded.addon.traits), loaded.addon.defaults);
}
