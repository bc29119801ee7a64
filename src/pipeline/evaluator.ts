import type { Cluster } from '../data/cluster.ts';
import type { Finding } from '../data/finding.ts';
import type { Manifest } from '../kube/manifest.ts';
import { checkRelations } from '../kube/relations/check.ts';
import type { Environment, Installation, SharedApi } from '../project/resolve.ts';
import type { Library } from '../sources/library.ts';
import type { Source } from '../sources/source.ts';
import { failureFinding } from './failure.ts';
import type { RelationFinding } from './judge.ts';
import { Pipeline } from './pipeline.ts';
import type { AddonResult } from './result.ts';
import type { Run } from './run.ts';
import { appliedManifests, type Section } from './sections.ts';
import { apisOf, offerTo } from './shared-apis.ts';
import { Spending } from './spending.ts';
import { parseTarget } from './target.ts';

/** An addon may define a CRD only where it finds another addon's, so one pass over the addons may not settle them. */
const MAX_PASSES = 3;

/** The pipelines of one environment, each run, in the project's order. */
export interface RunEnvironment {
  readonly pipelines: readonly Pipeline[];
  /** The CustomResourceDefinitions that they print. */
  readonly crds: Manifest[];
}

/** Is called before each installation is run, to show progress. */
export type Announce = (installation: Installation) => void;

/** Keeps the pipelines of one environment, and does what takes all of them: their shared limits and their relations. */
export class Evaluator {
  private pipelines = new Map<string, Pipeline>();
  /** By addon key: the APIs that the other addons provide, as `settle` last worked them out. */
  private offers = new Map<string, readonly SharedApi[]>();
  /** The cache key of `offers`: the result of `broughtBy` when they were worked out. */
  private settled = '';
  private readonly library: Library;
  private readonly elsewhere: (key: string) => readonly Section[];

  /** `elsewhere` gives an addon's sections in another environment. See `Pipeline`. */
  constructor(library: Library, elsewhere: (key: string) => readonly Section[] = () => []) {
    this.library = library;
    this.elsewhere = elsewhere;
  }

  /** What the addon last printed here. */
  sectionsOf(key: string): readonly Section[] | undefined {
    return this.pipelines.get(key)?.lastRendered?.sections;
  }

  /** The sources that its pipelines have loaded. */
  get sources(): Source[] {
    return [...this.pipelines.values()].map(({ installation }) => installation.source);
  }

  /** The installation with the APIs that the other addons brought in the last `run`. */
  withOffer(installation: Installation): Installation {
    return { ...installation, sharedApis: this.offers.get(installation.key) };
  }

  /** The pipeline for an installation, brought up to date. Nothing is rendered yet. */
  pipelineOf(installation: Installation, refusal?: string): Pipeline {
    const offered = this.withOffer(installation);
    const { key } = installation;
    const pipeline = this.pipelines.get(key) ?? new Pipeline(this.library, offered, () => this.elsewhere(key));
    pipeline.update(offered, refusal);
    this.pipelines.set(key, pipeline);
    return pipeline;
  }

  /** Renders and reads each addon, and checks nothing of the output. */
  run({ installations, shareCrds = true }: Environment, announce?: Announce): RunEnvironment {
    const shares = shareCrds && installations.length > 1;
    if (!shares) [this.offers, this.settled] = [new Map(), ''];
    let pipelines = this.pass(installations, announce);
    if (shares && broughtBy(pipelines) !== this.settled) pipelines = this.settle(installations);
    this.pipelines = new Map(pipelines.map((pipeline) => [pipeline.installation.key, pipeline]));
    return { pipelines, crds: pipelines.flatMap((pipeline) => crdsOf(pipeline.run())) };
  }

  evaluate(environment: Environment, announce?: Announce): AddonResult[] {
    const { pipelines, crds } = this.run(environment, announce);
    const cluster = this.library.clusters.get(environment.name);
    const relations = relationsOf(pipelines, parseTarget(environment.kubeVersion).minor, cluster);
    return pipelines.map((pipeline, index) => pipeline.result(crds, relations[index] ?? []));
  }

  /** For each addon, or only for the one with this key: the findings that `evaluate` leaves out. See `reviewRun`. */
  review(environment: Environment, only?: string): Finding[][] {
    const results = this.evaluate(environment);
    const pipelines = [...this.pipelines.values()];
    const unshared = environment.shareCrds === false ? pipelines : [];
    const brought = new Map(unshared.map((pipeline) => [pipeline.installation.key, apisOf(pipeline.run())]));
    return pipelines.map((pipeline, index) => {
      const { key } = pipeline.installation;
      const withheld = offerTo(key, brought).map(({ name }) => name);
      return only === undefined || only === key ? pipeline.review(results[index]?.findings ?? [], withheld) : [];
    });
  }

  private pass(installations: readonly Installation[], before?: Announce, after?: (ran: Pipeline) => void): Pipeline[] {
    const spending = new Spending();
    return installations.map((installation) => {
      before?.(installation);
      const pipeline = this.pipelineOf(installation, spending.refusal);
      spending.add(pipeline.run());
      after?.(pipeline);
      return pipeline;
    });
  }

  /**
   * Starts from a bare cluster, and offers each addon what the others have brought so far, until nothing more changes.
   * Of two charts that define a CRD only where it is missing, the earlier one thus defines it.
   */
  private settle(installations: readonly Installation[]): Pipeline[] {
    const brought = new Map(installations.map(({ key }): [string, string[]] => [key, []]));
    let pipelines: Pipeline[] = [];
    this.offers = new Map();
    this.settled = '';
    for (let count = 0; count < MAX_PASSES; count++) {
      const previous = this.settled;
      pipelines = this.pass(
        installations,
        ({ key }) => this.offers.set(key, offerTo(key, brought)),
        ({ installation, lastRendered }) => brought.set(installation.key, apisOf(lastRendered)),
      );
      this.settled = broughtBy(pipelines);
      if (this.settled === previous) break;
    }
    return pipelines;
  }
}

/**
 * A cache key for the APIs that each addon provides. It uses the last successful render, so that a half-typed value in
 * one addon does not make the output of the others flicker.
 */
function broughtBy(pipelines: readonly Pipeline[]): string {
  return pipelines.map(({ installation, lastRendered }) => `${installation.key}=${apisOf(lastRendered)}`).join(' ');
}

export function crdsOf(run: Run | undefined): Manifest[] {
  return appliedManifests(run?.sections ?? []).filter(({ kind }) => kind === 'CustomResourceDefinition');
}

function relationsOf(pipelines: readonly Pipeline[], minor: number, cluster: Cluster | undefined): RelationFinding[][] {
  const namespaceOf = (pipeline: Pipeline): string => pipeline.run()?.rendering?.namespace ?? 'default';
  const addons = pipelines.map((pipeline) => ({
    name: pipeline.installation.key,
    namespace: namespaceOf(pipeline),
    hasNamespace: pipeline.installation.isInPlace || cluster?.namespaces.has(namespaceOf(pipeline)),
    manifests: appliedManifests(pipeline.run()?.sections ?? []),
  }));
  const byAddon = pipelines.map((): RelationFinding[] => []);
  try {
    for (const related of checkRelations(addons, minor)) byAddon[related.addon]?.push(related);
    return byAddon;
  } catch (error) {
    return pipelines.map(() => [{ finding: failureFinding(error) }]);
  }
}
