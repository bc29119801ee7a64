import type { Finding } from '../data/finding.ts';
import type { VersionVerdict } from '../engine/protocol.ts';
import { notChecked } from '../kube/kinds.ts';
import type { Manifest } from '../kube/manifest.ts';
import { placeFinding, withoutRepeats } from './blame.ts';
import type { Draft, Rendered } from './draft.ts';
import { emptinessFindings } from './emptiness.ts';
import { failureFinding, isKnownTarget, type Target } from './render.ts';

const SEVERITIES = ['error', 'warning', 'info'];
/** Finding the field and the template line of each is the costly part. */
const MAX_OUTPUT_FINDINGS = 1000;

/** A finding that only the workspace as a whole shows. Its line counts in the text that `manifest` was read from. */
export interface RelationFinding {
  /** Absent when the check itself failed. */
  manifest?: Manifest;
  finding: Finding;
}

/** Every finding of one addon, the gravest first. */
export function judge(draft: Draft, crds: Manifest[], relations: readonly RelationFinding[]): Finding[] {
  const { rendered, failure, inputFindings } = draft;
  const consequences = rendered ? checkOutput(draft, rendered, crds, relations) : failure ? [failure] : [];
  const findings = [
    ...inputFindings,
    ...withoutRepeats([...consequences, ...(rendered?.rendering.notes ?? [])], inputFindings),
  ];
  if (rendered && !findings.some(isError)) findings.unshift(...emptinessFindings(draft, rendered));
  return findings.sort(gravestFirst);
}

function gravestFirst(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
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

function isError({ severity }: Finding): boolean {
  return severity === 'error';
}

/** Each object would say the same of a version that the API table lacks. */
function withOneUncheckedNote(findings: Finding[], { minor }: Target): Finding[] {
  const note = findings.find(({ rule }) => rule === notChecked.id);
  if (!note) return findings;
  const message = `The manifests are not checked: Kubernetes 1.${minor} is outside the API table.`;
  const others = findings.filter(({ rule }) => rule !== notChecked.id);
  return [...others, { severity: note.severity, rule: note.rule, message, fix: note.fix }];
}

function moreFindings(count: number): Finding {
  const [all, limit] = [count, MAX_OUTPUT_FINDINGS].map((number) => number.toLocaleString('en'));
  return {
    severity: 'info',
    rule: 'more-findings',
    message: `The manifests have ${all} findings, which is past the limit of ${limit}. The gravest are listed.`,
    fix: 'Correct these to see the others.',
  };
}

function checkOutput(
  draft: Draft,
  rendered: Rendered,
  crds: Manifest[],
  relations: readonly RelationFinding[],
): Finding[] {
  const context = { minor: draft.target.minor, crds };
  const related = new Map<Manifest | undefined, Finding[]>();
  for (const { manifest, finding } of relations) {
    const others = related.get(manifest);
    if (others) others.push(finding);
    else related.set(manifest, [finding]);
  }
  try {
    const suspects = { fields: draft.loaded.fields.pathSet, overrides: draft.overrides ?? {} };
    const found = rendered.sections.flatMap((section) =>
      [
        ...section.reading.check(context),
        ...section.reading.manifests.flatMap((manifest) => related.get(manifest) ?? []),
      ].map((finding) => ({ finding, section })),
    );
    const findings = [
      ...found
        .sort((a, b) => gravestFirst(a.finding, b.finding))
        .slice(0, MAX_OUTPUT_FINDINGS)
        .map(({ finding, section }) => placeFinding(finding, section, suspects)),
      ...(found.length > MAX_OUTPUT_FINDINGS ? [moreFindings(found.length)] : []),
      ...(related.get(undefined) ?? []),
    ];
    return isKnownTarget(draft.target) ? findings : withOneUncheckedNote(findings, draft.target);
  } catch (error) {
    return [failureFinding(error)];
  }
}
