import { TemplateError } from '../errors.ts';

const MAX_DATA_DEPTH = 500;

/** Stops a walk into data before it overflows the stack. `set` can make a map hold itself. */
export function checkDepth(depth: number): void {
  if (depth > MAX_DATA_DEPTH) {
    throw new TemplateError(
      'limit',
      `a value holds itself, or is nested deeper than the limit of ${MAX_DATA_DEPTH} levels`,
    );
  }
}
