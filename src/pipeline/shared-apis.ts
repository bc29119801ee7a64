/** How the APIs that one addon brings to a cluster reach the `.Capabilities` of the others. */
import { answersDiffer, EVERY_API } from '../formats/asked-apis.ts';
import { apisServedBy } from '../kube/served-apis.ts';
import type { Installation, SharedApi } from '../project/resolve.ts';
import type { Run } from './run.ts';
import type { ParsedPart } from './sections.ts';

const SERVED = new WeakMap<ParsedPart, string[]>();

/** The API versions that a run's objects add to a cluster. */
export function apisOf(run: Run | undefined): string[] {
  const names = (run?.sections ?? []).flatMap(({ part, parsed }) => {
    if (part.use !== 'manifest') return [];
    const served = SERVED.get(parsed) ?? parsed.manifests.flatMap(apisServedBy);
    SERVED.set(parsed, served);
    return served;
  });
  return [...new Set(names)];
}

/** What all other addons bring. `brought` holds each addon's API versions by its key. */
export function offerTo(key: string, brought: ReadonlyMap<string, readonly string[]>): SharedApi[] {
  return [...brought].flatMap(([addon, names]) => (addon === key ? [] : names.map((name) => ({ addon, name }))));
}

/** The API versions that an installation's cluster has beyond Helm's built-in ones: the user's, and the other addons'. */
export function extraApiVersions({ settings, sharedApis = [] }: Installation): string[] {
  return [...new Set([...(settings.apiVersions ?? []), ...sharedApis.map(({ name }) => name)])];
}

/** Whether a render that asked about these API versions may go differently for another offer. */
export function offerMatters(asked: readonly string[], before: Installation, after: Installation): boolean {
  return (
    before.sharedApis !== after.sharedApis && answersDiffer(asked, extraApiVersions(before), extraApiVersions(after))
  );
}

/** The extra API versions that a run looked for and found. With these, `helm template` prints the same. */
export function apiVersionsUsed({ installation, rendering }: Run): string[] {
  const asked = rendering?.askedApis ?? [];
  return extraApiVersions(installation).filter((name) => asked.includes(name) || asked.includes(EVERY_API));
}

/** Those among `apiVersionsUsed` that other addons bring. */
export function sharedApisUsed(run: Run): SharedApi[] {
  const used = new Set(apiVersionsUsed(run));
  return (run.installation.sharedApis ?? []).filter(({ name }) => used.has(name));
}
