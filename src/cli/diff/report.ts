import type { Finding } from '../../data/finding.ts';
import { InputError } from '../../data/input-error.ts';
import { formatPath } from '../../data/path.ts';
import { clusterOf } from '../../kube/change/cluster.ts';
import type { Hunk } from '../../kube/change/text-diff.ts';
import { formatValue } from '../../kube/change/words.ts';
import type { TracedChange } from '../../pipeline/changes/changes.ts';
import { type Before, Comparer } from '../../pipeline/changes/comparer.ts';
import { Evaluator } from '../../pipeline/evaluator.ts';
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

/**
 * Compares the two sides, addon by addon. Throws an `InputError` if the old side cannot be rendered, or is a dump that
 * holds none of the new side's objects.
 */
export function reportChanges(sides: Sides, context: Context): AddonReport[] {
  const { opened, before } = sides;
  const dumped = 'dump' in before ? { dump: before.dump, cluster: clusterOf(before.dump) } : undefined;
  if (dumped) context.library.clusters.set(opened.environments[0]?.name, dumped.cluster);
  const errors = locateFindings(opened, context, { review: false }).filter(isError);
  const unrelated: string[] = [];

  const reports = opened.environments.flatMap((environment) => {
    const { pipelines, crds } = context.evaluators.run(environment);
    const earlier = earlierPipelines(environment, sides, context);
    return pairUp(environment, sides, earlier).map(({ now, was }): AddonReport => {
      const installation = (now ?? was?.installation) as Installation;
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
        : { run: was && runEarlier(was) };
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

/** Spells out a finding's suggested value in its fix, since a terminal has no button to apply it with. */
function withValueInFix(finding: Finding): Finding {
  const { field, suggestion, fix } = finding;
  if (!field || suggestion === undefined) return finding;
  return {
    ...finding,
    fix: `${fix} You keep the old value by setting ${formatPath(field)} to ${formatValue(suggestion)}.`,
  };
}

/** The chosen addons of the old side. Both sides draw from one seed, so that a generated key is no difference. */
function earlierPipelines(environment: Environment, { opened, before }: Sides, context: Context): Pipeline[] {
  const old = 'dump' in before ? undefined : before.earlier(environment.name);
  if (!old || 'dump' in before) return [];
  const installations = old.installations.map((was) => ({
    ...was,
    environment: environment.name,
    seed: opened.project.seed,
  }));
  const [only] = installations;
  if (before.isLoneAddon && only) {
    const was = inPlaceOf(only, chosenIn(environment, opened));
    return [new Pipeline(context.library, context.evaluators.withOffer(was))];
  }
  const { pipelines } = new Evaluator(context.library).run({ ...old, installations });
  return pipelines.filter(({ installation: { key } }) => key === (opened.addon ?? key));
}

/**
 * An old side that is a single addon has no release, namespace or Kubernetes version of its own. This gives it those of
 * the addon that it is compared with.
 */
function inPlaceOf(was: Installation, chosen: readonly Installation[]): Installation {
  if (!chosen.length) return was;
  const now = chosen.length > 1 ? chosen.find(({ key }) => key === was.key) : chosen[0];
  if (!now) {
    const keys = chosen.map(({ key }) => key).join(', ');
    throw new InputError(`the old side is one addon. Choose the new one with --addon: ${keys}`);
  }
  const { release, namespace, apiVersions, helm } = now.settings;
  const settings = { ...was.settings, release, namespace, apiVersions, helm };
  return { ...was, key: now.key, kubeVersion: now.kubeVersion, settings };
}

/** Pairs each addon with its old version. An added addon has no `was`, and a removed one has no `now`. */
function pairUp(
  environment: Environment,
  { opened, before }: Sides,
  earlier: readonly Pipeline[],
): { now?: Installation; was?: Pipeline }[] {
  const chosen = chosenIn(environment, opened);
  const olds = new Map(earlier.map((pipeline) => [pipeline.installation.key, pipeline]));
  const isLone = 'earlier' in before && before.isLoneAddon;
  const keys = new Set([...(isLone ? [] : chosen.map(({ key }) => key)), ...olds.keys()]);
  return [...keys].map((key) => ({ now: chosen.find((one) => one.key === key), was: olds.get(key) }));
}

function runEarlier(pipeline: Pipeline): RenderedRun {
  try {
    return pipeline.requireRendered();
  } catch (error) {
    if (error instanceof InputError) error.message = `on the old side, ${error.message}`;
    throw error;
  }
}

export function titleOf({ addon, environment }: AddonReport): string {
  return environment === undefined ? addon : `${addon} in ${environment}`;
}
