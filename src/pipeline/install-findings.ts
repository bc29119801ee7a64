import type { Finding } from '../data/finding.ts';
import { listSome } from '../data/list-some.ts';
import { isInCrds } from '../kube/change/pair.ts';
import { hookOf, isCreatedBy } from '../kube/hooks.ts';
import type { Manifest } from '../kube/manifest.ts';
import { type Rule, toFinding } from '../kube/rule.ts';
import { apisServedBy } from '../kube/served-apis.ts';
import type { RenderedRun } from './run.ts';
import type { Section } from './sections.ts';

export const crdInSameStep: Rule = {
  id: 'crd-in-same-step',
  severity: 'warning',
  summary: 'A chart has no object of a kind that its own templates define, unless a later hook creates it.',
  fix: "Install the CRD first, or move it to the chart's crds/ folder. A bundle's apply.sh applies them in order.",
};

/** Whether Helm looks up the kind of an object before it has created this CRD. */
function comesTooLate(crd: Manifest, object: Manifest): boolean {
  const events = hookOf(object)?.events;
  if (!events) return true;
  const crdEvents = hookOf(crd)?.events;
  return events.includes('pre-install') && !crdEvents?.includes('pre-install');
}

/**
 * Helm looks up the kind of every ordinary object before it creates anything of its templates. There is one finding for
 * each kind, and its line counts in its section. `crds` are those of the whole environment.
 */
export function sameStepFindings(
  { loaded, sections }: RenderedRun,
  crds: readonly Manifest[],
): { finding: Finding; section: Section }[] {
  if (!loaded.addon.isChart || !crds.length) return [];
  const objects = sections.flatMap((section) =>
    section.part.use === 'manifest' && !isInCrds(section.part.file)
      ? section.parsed.manifests.map((manifest) => ({ manifest, section }))
      : [],
  );
  const templated = new Set(objects.map(({ manifest }) => manifest));
  const definitions = new Map<string, Manifest>();
  for (const crd of crds.filter((each) => templated.has(each))) {
    for (const api of apisServedBy(crd)) definitions.set(api, crd);
  }
  if (!definitions.size) return [];
  for (const api of crds.filter((each) => !templated.has(each)).flatMap(apisServedBy)) definitions.delete(api);
  const byCrd = new Map<Manifest, typeof objects>();
  for (const object of objects) {
    const { manifest } = object;
    const crd = definitions.get(`${manifest.apiVersion}/${manifest.kind}`);
    if (!crd || !isCreatedBy('install', hookOf(manifest)) || !comesTooLate(crd, manifest)) continue;
    const users = byCrd.get(crd) ?? [];
    users.push(object);
    byCrd.set(crd, users);
  }
  return [...byCrd.values()].flatMap((users) => {
    const names = listSome(
      users.map(({ manifest }) => manifest.name),
      3,
    );
    return users.slice(0, 1).map(({ manifest, section }) => {
      const message = `${manifest.kind} ${names}: helm install fails on a cluster without this kind, because the chart's templates define it in the same step.`;
      return { finding: toFinding(crdInSameStep, message, manifest.lineOf(['kind'])), section };
    });
  });
}
