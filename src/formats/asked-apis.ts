/** Recorded in `askedApis` if a template read the whole list of API versions, rather than asking for one. */
export const EVERY_API = '*';

/** Whether a render that asked about these API versions may go differently once the cluster serves `after`. */
export function answersDiffer(asked: readonly string[], before: readonly string[], after: readonly string[]): boolean {
  return asked.some((name) =>
    name === EVERY_API ? before.join() !== after.join() : before.includes(name) !== after.includes(name),
  );
}
