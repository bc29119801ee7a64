import type { Finding } from '../data/finding.ts';
import { MAX_ENVIRONMENTS } from '../project/names.ts';
import type { Environment, Installation } from '../project/resolve.ts';
import type { Library } from '../sources/library.ts';
import { type Announce, Evaluator, type RunEnvironment } from './evaluator.ts';
import type { Pipeline } from './pipeline.ts';
import type { AddonResult } from './result.ts';
import type { Section } from './sections.ts';

/**
 * An evaluator for each environment that was asked for lately. They share the loaded addons of one library, and what
 * they have read and checked of the same text.
 */
export class Evaluators {
  readonly library: Library;
  /** By the environment's name, the least recently used first. */
  private readonly byName = new Map<string | undefined, Evaluator>();

  constructor(library: Library) {
    this.library = library;
  }

  pipelineOf(installation: Installation): Pipeline {
    return this.evaluatorOf(installation.environment).pipelineOf(installation);
  }

  /** For a render outside the pipelines. See `Evaluator.withOffer`. */
  withOffer(installation: Installation): Installation {
    return this.byName.get(installation.environment)?.withOffer(installation) ?? installation;
  }

  run(environment: Environment): RunEnvironment {
    return this.prepare(environment).run(environment);
  }

  evaluate(environment: Environment, announce?: Announce): AddonResult[] {
    return this.prepare(environment).evaluate(environment, announce);
  }

  review(environment: Environment, only?: string): Finding[][] {
    return this.prepare(environment).review(environment, only);
  }

  private prepare({ name, installations }: Environment): Evaluator {
    const evaluator = this.evaluatorOf(name);
    const elsewhere = [...this.byName.values()].flatMap((other) => (other === evaluator ? [] : other.sources));
    this.library.pin([...installations.map(({ source }) => source), ...elsewhere]);
    return evaluator;
  }

  private latestSections(key: string): readonly Section[] {
    return [...this.byName.values()].map((evaluator) => evaluator.sectionsOf(key)).findLast(Boolean) ?? [];
  }

  private evaluatorOf(name: string | undefined): Evaluator {
    const evaluator = this.byName.get(name) ?? new Evaluator(this.library, (key) => this.latestSections(key));
    this.byName.delete(name);
    // The cache holds one more than `MAX_ENVIRONMENTS`, for the shared settings.
    if (this.byName.size > MAX_ENVIRONMENTS) this.byName.delete(this.byName.keys().next().value);
    this.byName.set(name, evaluator);
    return evaluator;
  }
}
