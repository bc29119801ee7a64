/** The step between reading and checking: an installation's patches, images and mirror, applied to its sections. */
import type { Finding } from '../../data/finding.ts';
import { type JsonObject, jsonEqual } from '../../data/json.ts';
import { isKustomized, type Revision } from '../../kube/edit/kustomization.ts';
import { kustomize } from '../../kube/edit/kustomize.ts';
import { reviseText } from '../../kube/edit/revise-text.ts';
import { patchUnmatched } from '../../kube/edit/rules.ts';
import type { Installation } from '../../project/resolve.ts';
import { ParsedPart, placeSections, type Section } from '../sections.ts';

export interface PatchedSections {
  sections: readonly Section[];
  /** The findings on the patches themselves. The patched objects are checked later, like any other output. */
  findings: Finding[];
}

/** The latest result for each part. While the user types, most parts keep theirs, and with it their findings. */
const PATCHED = new WeakMap<ParsedPart, { id: string; objects: (JsonObject | undefined)[]; parsed: ParsedPart }>();

/** Throws a `TemplateError` where the output grows past its limit. */
export function patchSections(sections: readonly Section[], installation: Installation): PatchedSections {
  if (!isKustomized(installation)) return { sections, findings: [] };
  const manifests = sections.flatMap(({ parsed }) => parsed.manifests);
  const { objects, revisions, problems } = kustomize(
    manifests.map(({ object }) => object),
    installation,
    manifests.map(({ text }) => text),
  );
  let end = 0;
  const patched = placeSections(sections, ({ part, parsed }, maxItems) => {
    const start = end;
    end += parsed.manifests.length;
    const [own, results] = [revisions.slice(start, end), objects.slice(start, end)];
    if (own.every(({ length }) => !length)) return { part, parsed };
    const id = idOf(own, installation);
    let known = PATCHED.get(parsed);
    if (known?.id !== id || !known.objects.every((object, index) => jsonEqual(object, results[index]))) {
      const patching = { ...reviseText(parsed.text, parsed.manifests, own), unpatched: parsed, revisions: own };
      known = { id, objects: results, parsed: new ParsedPart(part, parsed.upgradeTo, maxItems, patching) };
      PATCHED.set(parsed, known);
    }
    return { part, parsed: known.parsed };
  });
  const findings = problems
    // A command that asks for some of a chart's documents has left out what the other patches are for.
    .filter(({ rule }) => rule !== patchUnmatched || !installation.selection)
    .map(({ step, rule, message, fix, line }) => ({
      ...{ severity: rule.severity, rule: rule.id, message, fix },
      patch: { ...step, line },
    }));
  return { sections: patched, findings };
}

/** A cache key for the steps that changed these objects. It includes the patch texts, since traces name their lines. */
function idOf(revisions: readonly Revision[][], { patches }: Installation): string {
  const steps = revisions.flat().map(({ step }) => step);
  const texts = new Set(steps.map(({ key, index }) => (key === 'patches' ? patches[index]?.text : '')));
  return JSON.stringify([steps, [...texts]]);
}
