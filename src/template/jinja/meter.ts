/**
 * The budget of the render in progress. Printing, comparing and hashing all walk values that may be huge or cyclic,
 * so every one of them pays here. Evaluation is synchronous, which makes one current budget safe.
 */
import type { Budget } from '../budget.ts';
import { TemplateError } from '../errors.ts';

const MAX_VALUE_DEPTH = 250;
const STEPS_PER_ITEM = 4;
const STEPS_PER_ERROR = 400;

let current: Budget | undefined;
let valueDepth = 0;

export function metered<T>(budget: Budget, run: () => T): T {
  const outer = current;
  current = budget;
  try {
    return run();
  } finally {
    current = outer;
  }
}

export function step(count = 1): void {
  current?.step(count);
}

/** Pays for a text of this length. */
export function spend(characters: number): void {
  current?.spend(characters);
}

/** Pays for a list of this length. */
export function allocate(items: number): void {
  current?.step(items * STEPS_PER_ITEM);
}

/** Pays for a computation by the time that it usually takes. */
export function compute(milliseconds: number): void {
  current?.compute(milliseconds);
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
  current?.checkLength(characters);
}

/** Runs one level deeper in templates that call each other. */
export function nested<T>(run: () => T): T {
  return current ? current.nested(run) : run();
}

/** Turns an exhausted JavaScript stack into a refusal: depths that are each within their limit can multiply. */
export function withinStack<T>(run: () => T): T {
  try {
    return run();
  } catch (error) {
    if (!(error instanceof Error) || !/call stack|too much recursion/i.test(error.message)) throw error;
    throw new TemplateError('limit', 'the template is nested or repeated past the limit of the call stack');
  }
}

/** Pays for an error that is caught and passed over, since making one records the call stack. */
export function recover(): void {
  step(STEPS_PER_ERROR);
}
