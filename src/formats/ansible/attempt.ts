import { TemplateError } from '../../template/errors.ts';
import { str, type Value } from '../../template/jinja/index.ts';

/**
 * Runs `run`, and returns a `TemplateError` instead of throwing it. Running past a limit still throws, and ends the
 * render.
 */
export function attempt<T>(run: () => T): T | TemplateError {
  try {
    return run();
  } catch (error) {
    if (error instanceof TemplateError && error.kind !== 'limit') return error;
    throw error;
  }
}

/**
 * For static analysis: returns undefined if a template has bad syntax. The error is reported when the template is
 * rendered.
 */
export function orNothing<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch (error) {
    if (error instanceof TemplateError) return undefined;
    throw error;
  }
}

/** Empty for a value that cannot be printed, such as a vaulted one. */
export function printed(value: Value): string {
  return orNothing(() => str(value)) ?? '';
}
