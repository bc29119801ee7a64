import { formatMegabytes, LIMITS } from '../data/limits.ts';
import type { Run } from './run.ts';

const MAX_RUNAWAYS = 2;

/**
 * The budget that the addons of an environment share. Without it, a short link could hold many addons that each run up
 * to their own limits.
 */
export class Spending {
  /** Why no further addon is rendered. */
  refusal: string | undefined;
  private characters = 0;
  private items = 0;
  private runaways = 0;

  add(run: Run | undefined): void {
    for (const { parsed } of run?.sections ?? []) {
      this.characters += parsed.text.length;
      this.items += parsed.items;
    }
    if (run && !run.rendering && run.ranAway) this.runaways++;
    const cause = this.cause();
    this.refusal ??= cause && `this addon is not rendered, because ${cause}`;
  }

  private cause(): string | undefined {
    if (this.runaways >= MAX_RUNAWAYS) return `${MAX_RUNAWAYS} addons before it ran past a limit`;
    if (this.characters <= LIMITS.environmentOutputBytes && this.items <= LIMITS.outputItems) return undefined;
    const limit = `${formatMegabytes(LIMITS.environmentOutputBytes)} or ${LIMITS.outputItems / 1e6} million lines and items`;
    return `the addons before it print more than the limit of ${limit}`;
  }
}
