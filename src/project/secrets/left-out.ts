import type { Json } from '../../data/json.ts';

/**
 * Stands where a credential was taken out of a longer text or out of a list, whose rest is kept. It is plain text in
 * YAML, JSON, XML, a shell command and `--set`.
 */
export const PLACEHOLDER = 'SECRET_LEFT_OUT';

/** Whether a value that was left out has yet to be entered again. */
export function isStillLeftOut(value: Json | undefined): boolean {
  return value === undefined || JSON.stringify(value).includes(PLACEHOLDER);
}
