import { formatMegabytes, LIMITS } from '../data/limits.ts';
import { TemplateError } from './errors.ts';

const MAX_STEPS = 20_000_000;
const MAX_DEPTH = 150;
const CHARACTERS_PER_STEP = 16;
const STEPS_PER_ITEM = 4;
const STEPS_PER_MILLISECOND = MAX_STEPS / 8000;

/**
 * Limits the work of one render, counted in steps. Charge every loop turn and call, and pay for a string or list
 * before making it. A charge must follow from the template and its input alone, never from the clock or from what a
 * cache holds (see `MeteredCache`), so that every machine accepts and refuses the same templates.
 */
export class Budget {
  private steps = 0;
  private depth = 0;

  constructor(private readonly maxSteps: number = MAX_STEPS) {}

  /** The steps that have been charged so far. */
  get spent(): number {
    return this.steps;
  }

  step(count = 1): void {
    this.steps += count;
    if (this.steps > this.maxSteps) {
      throw new TemplateError('limit', `the template ran past the limit of ${this.maxSteps / 1e6} million steps`);
    }
  }

  /** Pays for a text of this length. */
  spend(characters: number): void {
    this.checkLength(characters);
    this.step(characters / CHARACTERS_PER_STEP);
  }

  /** Pays for items that stay in memory: members of a list or map, spans of a trace. */
  allocate(items: number): void {
    this.step(items * STEPS_PER_ITEM);
  }

  /** Pays for a slow computation, such as making a key. `milliseconds` is a fixed estimate, never a measurement. */
  compute(milliseconds: number): void {
    this.step(milliseconds * STEPS_PER_MILLISECOND);
  }

  checkLength(characters: number): void {
    if (characters > LIMITS.outputBytes) {
      throw new TemplateError('limit', `the output is larger than the limit of ${formatMegabytes(LIMITS.outputBytes)}`);
    }
  }

  /** Runs one level deeper: an include, a macro, a variable that refers to a variable. */
  nested<T>(run: () => T, maxDepth: number = MAX_DEPTH): T {
    if (this.depth >= maxDepth) {
      throw new TemplateError('limit', `templates call each other deeper than the limit of ${maxDepth} levels`);
    }
    this.depth++;
    try {
      return run();
    } finally {
      this.depth--;
    }
  }
}
