import type { Finding } from '../data/finding.ts';
import type { Addon } from '../formats/addon.ts';
import type { Manifest } from '../kube/manifest.ts';
import { placeFinding, withoutRepeats } from './blame.ts';
import type { Draft, Rendered } from './draft.ts';
import type { VersionVerdict } from './engine-api.ts';
import { failureFinding, isKnownTarget } from './render.ts';

const WORKLOAD = /^(Deployment|DaemonSet|StatefulSet|ReplicaSet|ReplicationController|CronJob|Job|Pod)$/;
const WORKLOAD_TEMPLATE = /^kind: *["']?(Deployment|DaemonSet|StatefulSet)\b/m;
const SEVERITIES = ['error', 'warning', 'info'];

/** A finding that only the workspace as a whole shows. Its line counts in the text that `manifest` was read from. */
export interface RelationFinding {
  manifest: Manifest;
  finding: Finding;
}

/** Every finding of one addon, the gravest first. */
export function judge(draft: Draft, crds: Manifest[], relations: readonly RelationFinding[]): Finding[] {
  const { rendered, failure, inputFindings, loaded } = draft;
  const consequences = rendered ? checkOutput(draft, rendered, crds, relations) : failure ? [failure] : [];
  const findings = [
    ...inputFindings,
    ...withoutRepeats([...consequences, ...(rendered?.rendering.notes ?? [])], inputFindings),
  ];
  if (rendered && !findings.some(isError)) findings.push(...emptinessFindings(loaded.addon, rendered));
  return findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
}

/** Advice on values is the same for every version, so only warnings about the manifests count. */
export function verdictOf(draft: Draft, crds: Manifest[]): VersionVerdict {
  const findings = judge(draft, crds, []);
  const error = findings.find(isError);
  if (error) return { verdict: error.rule === 'internal-error' ? 'unchecked' : 'refused', reason: error.message };
  if (!isKnownTarget(draft.target)) return { verdict: 'unchecked', reason: 'The API of this version is not known.' };
  const warning = findings.find(({ severity, outputLine }) => severity === 'warning' && outputLine !== undefined);
  return warning ? { verdict: 'warnings', reason: warning.message } : { verdict: 'accepted' };
}

export function isError({ severity }: Finding): boolean {
  return severity === 'error';
}

function checkOutput(
  draft: Draft,
  rendered: Rendered,
  crds: Manifest[],
  relations: readonly RelationFinding[],
): Finding[] {
  const context = { minor: draft.target.minor, namespace: rendered.rendering.namespace, crds };
  const related = new Map<Manifest, Finding[]>();
  for (const { manifest, finding } of relations) related.set(manifest, [...(related.get(manifest) ?? []), finding]);
  try {
    const suspects = { fields: draft.loaded.fields.pathSet, overrides: draft.overrides ?? {} };
    return rendered.sections.flatMap((section) =>
      [
        ...section.reading.check(context),
        ...section.reading.manifests.flatMap((manifest) => related.get(manifest) ?? []),
      ].map((finding) => placeFinding(finding, section, suspects)),
    );
  } catch (error) {
    return [failureFinding(error)];
  }
}

function emptinessFindings(addon: Addon, { sections }: Rendered): Finding[] {
  const kinds = sections.flatMap(({ part, reading }) =>
    part.use === 'manifest' ? reading.manifests.map(({ kind }) => kind) : [],
  );
  const isPlain = addon.format === 'manifests';
  if (!kinds.length) {
    const rendersText = addon.format !== 'helm' && sections.some(({ part }) => part.use === 'text' && part.text.trim());
    if (rendersText) return [];
    return [
      {
        severity: 'error',
        rule: 'nothing-rendered',
        message: isPlain ? 'There is no Kubernetes object here.' : 'With these values, the addon prints no object.',
        fix: isPlain
          ? 'Give manifests that have an apiVersion and a kind.'
          : 'Look for a value that switches the addon on.',
      },
    ];
  }
  if (isPlain || kinds.some((kind) => WORKLOAD.test(kind))) return [];
  const skipped = addon.templates.find(({ text }) => WORKLOAD_TEMPLATE.test(text));
  if (!skipped) return [];
  return [
    {
      severity: 'warning',
      rule: 'no-workload',
      message: `With these values, the addon prints no ${WORKLOAD_TEMPLATE.exec(skipped.text)?.[1]} and no other workload, so nothing will run.`,
      fix: `Set the values that the conditions in ${skipped.name} ask for.`,
      template: { file: skipped.name, line: 1 },
    },
  ];
}
