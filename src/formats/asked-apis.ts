/** Stands among the API versions that a render asked about where a template went through the whole list. */
export const EVERY_API = '*';

/** Whether a render that asked about these API versions may go differently once the cluster serves `after`. */
export function answersDiffer(asked: readonly string[], before: readonly string[], after: readonly string[]): boolean {
  return asked.some((name) =>
    name === EVERY_API ? before.join() !== after.join() : before.includes(name) !== after.includes(name),
  );
}
