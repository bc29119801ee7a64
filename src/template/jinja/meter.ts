/**
 * Gives the whole interpreter access to the budget of the render in progress. Printing, comparing and hashing all walk
 * values that may be huge or cyclic, so nearly every function has to pay. Evaluation is synchronous, so there is
 * exactly one current budget. Every entry point sets it, and a charge without one is a bug that throws.
 */
import { Budget } from '../budget.ts';
import { isStackOverflow, TemplateError } from '../errors.ts';

const MAX_VALUE_DEPTH = 250;
const STEPS_PER_ERROR = 400;

let current: Budget | undefined;
let valueDepth = 0;

/** Charges all that `run` does to this budget. */
export function metered<T>(budget: Budget, run: () => T): T {
  const outer = current;
  current = budget;
  try {
    return run();
  } finally {
    current = outer;
  }
}

/** Wraps a function that is also called between renders, when it gets a fresh budget for each call. */
export function withOwnBudget<F extends (...args: never[]) => unknown>(run: F): F {
  return ((...args) => metered(current ?? new Budget(), () => run(...args))) as F;
}

export function currentBudget(): Budget {
  if (!current) throw new Error('Jinja ran without a budget: the entry point must use metered or withOwnBudget');
  return current;
}

/**
 * Pays for making or listing a `List` or `Dict`. This is the only charge that needs no budget: between renders, a
 * format builds these from files whose size is already limited.
 */
export function stepInContainer(count: number): void {
  current?.step(count);
}

export function step(count = 1): void {
  currentBudget().step(count);
}

/** Pays for a text of this length. */
export function spend(characters: number): void {
  currentBudget().spend(characters);
}

/** Pays for a list of this length. */
export function allocate(items: number): void {
  currentBudget().allocate(items);
}

/** Pays for a slow computation by a fixed estimate of its time. */
export function compute(milliseconds: number): void {
  currentBudget().compute(milliseconds);
}

/** Runs one level deeper in a value. */
export function descend<T>(run: () => T): T {
  if (valueDepth >= MAX_VALUE_DEPTH) {
    throw new TemplateError('limit', `a value is nested deeper than the limit of ${MAX_VALUE_DEPTH} levels`);
  }
  step();
  valueDepth++;
  try {
    return run();
  } finally {
    valueDepth--;
  }
}

export function checkLength(characters: number): void {
  currentBudget().checkLength(characters);
}

/** Runs one level deeper in templates that call each other. */
export function nested<T>(run: () => T): T {
  return currentBudget().nested(run);
}

/** Turns an exhausted JavaScript stack into a refusal: depths that are each within their limit can multiply. */
export function withinStack<T>(run: () => T): T {
  try {
    return run();
  } catch (error) {
    if (!isStackOverflow(error)) throw error;
    throw new TemplateError('limit', 'the template is nested or repeated past the limit of the call stack');
  }
}

/** Pays for an error that is caught and passed over, since making one records the call stack. */
export function recover(): void {
  step(STEPS_PER_ERROR);
}
