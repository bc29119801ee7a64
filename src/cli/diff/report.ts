import type { Finding } from '../../data/finding.ts';
import { InputError } from '../../data/input-error.ts';
import { formatPath } from '../../data/path.ts';
import { clusterOf } from '../../kube/change/cluster.ts';
import type { Hunk } from '../../kube/change/text-diff.ts';
import { formatValue } from '../../kube/change/words.ts';
import type { TracedChange } from '../../pipeline/changes/changes.ts';
import { type Before, Comparer } from '../../pipeline/changes/comparer.ts';
import { Pipeline } from '../../pipeline/pipeline.ts';
import type { RenderedRun } from '../../pipeline/run.ts';
import type { Environment, Installation } from '../../project/resolve.ts';
import type { Context } from '../context.ts';
import { chosenIn } from '../open-project.ts';
import { isError, type Located, locateFinding, locateFindings } from '../report.ts';
import type { Sides } from './baseline.ts';

/** What a change does to one addon in one environment. */
export interface AddonReport {
  addon: string;
  environment: string | undefined;
  /** False where the new side cannot be rendered. A finding then says why. */
  isCompared: boolean;
  changes: TracedChange[];
  /** The errors of the new side, then refusals and warnings. */
  findings: Located[];
  textOf(id: string): Hunk[];
}

/** Throws an `InputError` where the old side cannot be rendered, or is a dump that has nothing of the new. */
export function reportChanges(sides: Sides, context: Context): AddonReport[] {
  const { opened, before } = sides;
  const dumped = 'dump' in before ? { dump: before.dump, cluster: clusterOf(before.dump) } : undefined;
  if (dumped) context.library.clusters.set(opened.environments[0]?.name, dumped.cluster);
  const errors = locateFindings(opened, context).filter(isError);
  const unrelated: string[] = [];

  const reports = opened.environments.flatMap((environment) => {
    const { pipelines, crds } = context.evaluators.run(environment);
    return pairUp(environment, sides).map(({ now, was }): AddonReport => {
      const installation = (now ?? was) as Installation;
      const run = pipelines.find((pipeline) => pipeline.installation.key === now?.key)?.run();
      const own = errors.filter(
        (error) => error.addon === now?.key && error.environment === (environment.name ?? null),
      );
      const comparer = new Comparer();
      const report = {
        addon: installation.key,
        environment: environment.name,
        textOf: (id: string) => comparer.textOf(id),
      };
      if (now && !run?.rendering) return { ...report, isCompared: false, changes: [], findings: own };
      const baseline: Before = dumped
        ? { ...dumped, hasRivals: environment.installations.length > 1 }
        : { run: was && runEarlier(was, installation, context) };
      const result = comparer.compare(run as RenderedRun | undefined, baseline, crds);
      if (result.unrelated) unrelated.push(result.unrelated);
      const located = result.findings.map((finding) =>
        locateFinding(withValueInFix(finding), { ...installation, environment: environment.name }, opened, context),
      );
      return { ...report, isCompared: true, changes: result.changes, findings: [...own, ...located] };
    });
  });
  if ('dump' in before && unrelated[0] && unrelated.length === reports.length) {
    throw new InputError(`${unrelated[0]} Check --release and -n, and the command that made the dump`, {
      file: before.name,
    });
  }
  return reports;
}

/** What the app offers as one click. */
function withValueInFix(finding: Finding): Finding {
  const { field, suggestion, fix } = finding;
  if (!field || suggestion === undefined) return finding;
  const how = `Keep the old value by setting ${formatPath(field)} to ${formatValue(suggestion)}`;
  return { ...finding, fix: fix.replace(/^Keep the old value/, () => how) };
}

/** A lone addon names no release, namespace or cluster, so it is taken to run where the new side does. */
function inPlaceOf(was: Installation, { kubeVersion, settings }: Installation): Installation {
  const { release, namespace, apiVersions, helm } = settings;
  return { ...was, kubeVersion, settings: { ...was.settings, release, namespace, apiVersions, helm } };
}

/** Each addon with what it was before. One of the two is absent for an addon that comes or goes. */
function pairUp(environment: Environment, { opened, before }: Sides): { now?: Installation; was?: Installation }[] {
  const chosen = chosenIn(environment, opened);
  if ('dump' in before) return chosen.map((now) => ({ now }));
  const earlier = before.earlier(environment.name);
  const [only] = earlier;
  if (before.pairsAnyKey && only) {
    const now = chosen.length > 1 ? chosen.find(({ key }) => key === only.key) : chosen[0];
    if (now || !chosen.length) return [{ now, was: now ? inPlaceOf(only, now) : only }];
    throw new InputError(
      `the old side is one addon. Choose the new one with --addon: ${chosen.map(({ key }) => key).join(', ')}`,
    );
  }
  const keys = new Set([...chosen, ...earlier].map(({ key }) => key));
  return [...keys].map((key) => ({
    now: chosen.find((one) => one.key === key),
    was: earlier.find((one) => one.key === key),
  }));
}

/** Both sides draw from one seed, so that a generated key is no difference. */
function runEarlier(was: Installation, { key, environment, seed }: Installation, { library }: Context): RenderedRun {
  try {
    return new Pipeline(library, { ...was, key, environment, seed }).requireRendered();
  } catch (error) {
    if (error instanceof InputError) error.message = `on the old side, ${error.message}`;
    throw error;
  }
}

export function titleOf({ addon, environment }: AddonReport): string {
  return environment === undefined ? addon : `${addon} in ${environment}`;
}
