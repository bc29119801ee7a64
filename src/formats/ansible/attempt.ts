import { TemplateError } from '../../template/errors.ts';
import { str, type Value } from '../../template/jinja/index.ts';

/** The result, or the fault of the template or its values. A spent budget still ends the render. */
export function attempt<T>(run: () => T): T | TemplateError {
  try {
    return run();
  } catch (error) {
    if (error instanceof TemplateError && error.kind !== 'limit') return error;
    throw error;
  }
}

/** For analysis: a template with bad syntax reaches nothing, and its error comes when it is rendered. */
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
