import type { Manifest } from '../kube/manifest.ts';
import { checkRelations } from '../kube/relations/check.ts';
import type { Environment, Installation } from '../project/resolve.ts';
import type { Library } from '../sources/library.ts';
import type { Source } from '../sources/source.ts';
import { failureFinding } from './failure.ts';
import type { RelationFinding } from './judge.ts';
import { Pipeline } from './pipeline.ts';
import type { AddonResult } from './result.ts';
import type { Run } from './run.ts';
import { appliedManifests } from './sections.ts';
import { Spending } from './spending.ts';
import { parseTarget } from './target.ts';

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
  private readonly library: Library;

  constructor(library: Library) {
    this.library = library;
  }

  /** The sources that its pipelines have loaded. */
  get sources(): Source[] {
    return [...this.pipelines.values()].map(({ installation }) => installation.source);
  }

  /** The pipeline for an installation, brought up to date. Nothing is rendered yet. */
  pipelineOf(installation: Installation, refusal?: string): Pipeline {
    const pipeline = this.pipelines.get(installation.key) ?? new Pipeline(this.library, installation);
    pipeline.update(installation, refusal);
    this.pipelines.set(installation.key, pipeline);
    return pipeline;
  }

  /** Renders and reads each addon, and checks nothing of the output. */
  run({ installations }: Environment, announce?: Announce): RunEnvironment {
    const spending = new Spending();
    const pipelines = installations.map((installation) => {
      announce?.(installation);
      const pipeline = this.pipelineOf(installation, spending.refusal);
      spending.add(pipeline.run());
      return pipeline;
    });
    this.pipelines = new Map(pipelines.map((pipeline) => [pipeline.installation.key, pipeline]));
    return { pipelines, crds: pipelines.flatMap((pipeline) => crdsOf(pipeline.run())) };
  }

  evaluate(environment: Environment, announce?: Announce): AddonResult[] {
    const { pipelines, crds } = this.run(environment, announce);
    const relations = relationsOf(pipelines, parseTarget(environment.kubeVersion).minor);
    return pipelines.map((pipeline, index) => pipeline.result(crds, relations[index] ?? []));
  }
}

export function crdsOf(run: Run | undefined): Manifest[] {
  return appliedManifests(run?.sections ?? []).filter(({ kind }) => kind === 'CustomResourceDefinition');
}

function relationsOf(pipelines: readonly Pipeline[], minor: number): RelationFinding[][] {
  const addons = pipelines.map((pipeline) => ({
    name: pipeline.installation.key,
    namespace: pipeline.run()?.rendering?.namespace ?? 'default',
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
