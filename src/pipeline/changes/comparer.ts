import type { Cluster } from '../../data/cluster.ts';
import { type JsonObject, jsonEqual } from '../../data/json.ts';
import { listSome } from '../../data/list-some.ts';
import { formatPath, getAt } from '../../data/path.ts';
import { leavesOf } from '../../data/path-set.ts';
import { mergeValues } from '../../formats/traits.ts';
import { type Change, type ChangeFinding, sortByGravity } from '../../kube/change/change.ts';
import { clusterOf } from '../../kube/change/cluster.ts';
import { type Applied, type Baseline, type Comparison, compare } from '../../kube/change/compare.ts';
import type { Dump } from '../../kube/change/dump.ts';
import {
  baselineIn,
  type Claimant,
  describeContents,
  dumpFindings,
  findRelease,
  wholeOf,
} from '../../kube/change/dump-baseline.ts';
import { findingOn, type Pair } from '../../kube/change/pair.ts';
import { dumpIncomplete, valuesDropped } from '../../kube/change/rules.ts';
import { type Hunk, textDiff } from '../../kube/change/text-diff.ts';
import type { Manifest } from '../../kube/manifest.ts';
import { NEWEST_MINOR } from '../../kube/versions.ts';
import type { RenderedRun } from '../run.ts';
import { sameItems } from '../sections.ts';
import type { OldValues } from './causes.ts';
import type { AddonChanges } from './changes.ts';
import { conceal, knownCredentials } from './credentials.ts';
import { regeneratedSecrets } from './generated.ts';
import { sideOf } from './side.ts';
import { type Past, Tracer } from './tracer.ts';

const SEVERITIES = ['error', 'warning', 'info'];
const CHART_LABEL = /^metadata\.labels(\[helm\.sh\/chart\]|\.chart)$/;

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
  private credentials: readonly string[] = [];
  private readonly dumped = new Memo<{ baseline: Baseline | undefined; values: OldValues | undefined }>();
  private readonly answer = new Memo<AddonChanges>();
  private readonly generated = new Memo<ChangeFinding[]>();

  /** `run` is absent for an addon that is removed. `crds` are those of the whole environment. */
  compare(run: RenderedRun | undefined, before: Before, crds: readonly Manifest[]): AddonChanges {
    return this.answer.get([run, ...Object.values(before), ...crds], () => this.compareAnew(run, before, crds));
  }

  private compareAnew(run: RenderedRun | undefined, before: Before, crds: readonly Manifest[]): AddonChanges {
    const target = targetOf(run, crds, 'run' in before ? before.run : undefined);
    if ('run' in before) {
      const baseline = baselineOf(before.run);
      const cluster = (): Cluster =>
        clusterOf({ objects: baseline.objects.map(({ manifest }) => manifest), releases: [] });
      return this.report(run, compare(baseline, target), { run: before.run, values: before.run }, cluster);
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
    const isPlain = !run.loaded.addon.traits.takesValues && !hasRivals;
    const whole = !baseline && isPlain ? wholeOf(dump, addon.namespace) : undefined;
    const comparison = compare(baseline ?? whole ?? { objects: [], namespace: '', covers: () => false }, target);
    if (baseline) {
      comparison.findings.push(...dumpFindings(dump, comparison, addon, target.isRelease));
      comparison.findings.push(...droppedValues(run, values));
      return this.report(run, comparison, { values }, () => cluster);
    }
    const unrelated = `The dump has nothing of ${addon.name} in the namespace ${addon.namespace}. It holds ${describeContents(dump)}.`;
    const warning = findingOn(
      undefined,
      dumpIncomplete,
      unrelated,
      'Check the release name and the namespace, on both sides.',
    );
    const report = this.report(run, { ...comparison, findings: [...comparison.findings, warning] }, {}, () => cluster);
    return whole ? report : { ...report, unrelated };
  }

  /** The changed lines of one object of the last comparison. */
  textOf(id: string): Hunk[] {
    const pair = this.pairs.find(({ change }) => change.id === id);
    return pair ? textDiff(pair, (value, old) => conceal(this.credentials, value, '', old)) : [];
  }

  private report(
    run: RenderedRun | undefined,
    { pairs, findings }: Comparison,
    past: Past,
    cluster: () => Cluster,
  ): AddonChanges {
    this.pairs = pairs;
    const marked = (run ?? past.run)?.installation.secrets ?? [];
    this.credentials = knownCredentials(pairs, [run?.overrides, past.values?.overrides], marked);
    const tracer = new Tracer(run, { ...past, isOtherVersion: isOtherVersion(run, past, pairs) }, this.credentials);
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

/** The changes between two runs, with no causes and no findings. */
export function changesBetween(before: RenderedRun, after: RenderedRun, crds: readonly Manifest[]): Change[] {
  return compare(baselineOf(before), targetOf(after, crds, before)).pairs.map(({ change }) => change);
}

function baselineOf(run: RenderedRun | undefined): Baseline {
  const objects = sideOf(run).members.map((member) => ({ ...member, isOwned: true }));
  return { objects, namespace: run?.rendering.namespace ?? '', covers: () => true };
}

/** The new side of a comparison. A removed addon has no run, and takes the Kubernetes version of the `earlier` one. */
function targetOf(run: RenderedRun | undefined, crds: readonly Manifest[], earlier: RenderedRun | undefined): Applied {
  return {
    objects: sideOf(run).members,
    namespace: run?.rendering.namespace ?? '',
    minor: (run ?? earlier)?.target.minor ?? NEWEST_MINOR,
    isRelease: run?.loaded.addon.isChart === true,
    isHelm4: run?.loaded.addon.isChart === true && run.installation.settings.helm === 4,
    crds,
  };
}

/** Whether the two sides are different versions of the addon. For a dump, it goes by the chart label of the objects. */
function isOtherVersion(run: RenderedRun | undefined, past: Past, pairs: readonly Pair[]): boolean {
  if (past.run) return past.run.loaded.addon.version !== run?.loaded.addon.version;
  return pairs.some(({ change }) => change.differences.some(({ path }) => CHART_LABEL.test(path)));
}

/** A finding for the values that the old side sets and the new one does not, as when a values file was forgotten. */
function droppedValues(run: RenderedRun, old: OldValues | undefined): ChangeFinding[] {
  const dropped = leavesOf(old?.overrides ?? {}, 'whole-lists')
    .filter(({ path }) => getAt(run.overrides, path) === undefined)
    .filter(({ path }) => !jsonEqual(getAt(old?.values, path), getAt(run.values, path)))
    .map(({ path }) => formatPath(path));
  const message = `The release has values that are not set here: ${listSome(dropped, 8)}.`;
  return dropped.length ? [findingOn(undefined, valuesDropped, message)] : [];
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
function releasedValues(dump: Dump, addon: Claimant, { loaded }: RenderedRun): OldValues | undefined {
  const release = findRelease(dump, addon);
  if (!release) return undefined;
  const { defaults, traits } = loaded.addon;
  const oldDefaults = mergeValues(defaults, (release.chart.values ?? {}) as JsonObject, traits);
  return { values: mergeValues(oldDefaults, release.values, traits), overrides: release.values };
}
