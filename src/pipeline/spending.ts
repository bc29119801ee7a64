import { formatMegabytes, LIMITS } from '../data/limits.ts';
import type { Draft } from './draft.ts';

const MAX_RUNAWAYS = 2;

/** What the addons of a workspace have cost so far. A short link can hold many that each go to their own limits. */
export class Spending {
  /** Why no further addon is rendered. */
  refusal: string | undefined;
  private characters = 0;
  private items = 0;
  private runaways = 0;

  add({ rendered, ranAway }: Draft): void {
    for (const { reading } of rendered?.sections ?? []) {
      this.characters += reading.text.length;
      this.items += reading.items;
    }
    if (ranAway) this.runaways++;
    const cause = this.cause();
    this.refusal ??= cause && `this addon is not rendered, because ${cause}`;
  }

  private cause(): string | undefined {
    if (this.runaways >= MAX_RUNAWAYS) return `${MAX_RUNAWAYS} addons before it ran past a limit`;
    if (this.characters <= LIMITS.workspaceOutputBytes && this.items <= LIMITS.outputItems) return undefined;
    const limit = `${formatMegabytes(LIMITS.workspaceOutputBytes)} or ${LIMITS.outputItems / 1e6} million lines and items`;
    return `the addons before it print more than the limit of ${limit}`;
  }
}
