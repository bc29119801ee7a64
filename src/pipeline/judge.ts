import type { Finding } from '../data/finding.ts';
import { notChecked } from '../kube/kinds.ts';
import type { Manifest } from '../kube/manifest.ts';
import type { RelationProblem } from '../kube/relations/relation.ts';
import { placeFinding, withoutRepeats, withTypeAdvice } from './blame.ts';
import { emptinessFindings } from './emptiness.ts';
import { failureFinding } from './failure.ts';
import { hookFindings } from './hook-findings.ts';
import { sameStepFindings } from './install-findings.ts';
import { findRemedy } from './remedy.ts';
import type { RenderedRun, Run } from './run.ts';
import type { Section } from './sections.ts';
import { isKnownTarget, type Target } from './target.ts';

const SEVERITIES = ['error', 'warning', 'info'];
/** How many findings on the output are reported. Tracing each to its field and template line is the costly part. */
const MAX_OUTPUT_FINDINGS = 1000;

/** A finding that only the environment as a whole shows. Its line counts in the text that `manifest` was read from. */
export interface RelationFinding {
  /** Absent when the check itself failed. */
  manifest?: Manifest;
  finding: Finding;
  problem?: RelationProblem;
}

export interface VersionVerdict {
  verdict: 'accepted' | 'warnings' | 'refused' | 'unchecked';
  /** The first reason. */
  reason?: string;
}

/** Every finding of one addon that the project does not ignore, the gravest first. */
export function judge(run: Run, crds: Manifest[], relations: readonly RelationFinding[]): Finding[] {
  const { inputFindings, installation } = run;
  const isReported = ({ rule }: Finding): boolean => !installation.ignore.includes(rule);
  const reported = inputFindings.filter(isReported);
  // Without its failure, an addon that prints nothing would look fine, so that is never ignored.
  if (!run.rendering)
    return [...reported, ...withoutRepeats([withTypeAdvice(run.failure, inputFindings)], reported)].sort(gravestFirst);
  const consequences = [
    ...run.patchFindings,
    ...checkOutput(run, crds, relations),
    ...run.rendering.notes,
    ...hookFindings(run.sections),
  ].filter(isReported);
  const findings = [...reported, ...withoutRepeats(consequences, reported)];
  if (!findings.some(isError)) findings.unshift(...emptinessFindings(run).filter(isReported));
  return findings.sort(gravestFirst);
}

export function gravestFirst(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

/** Sums up a run for its Kubernetes version. Warnings on values do not count, as they are the same for all versions. */
export function verdictOf(run: Run, crds: Manifest[]): VersionVerdict {
  const findings = judge(run, crds, []);
  const error = findings.find(isError);
  if (error) return { verdict: error.rule === 'internal-error' ? 'unchecked' : 'refused', reason: error.message };
  if (!isKnownTarget(run.target)) return { verdict: 'unchecked', reason: 'The API of this version is not known.' };
  const warning = findings.find(({ severity, outputLine }) => severity === 'warning' && outputLine !== undefined);
  return warning ? { verdict: 'warnings', reason: warning.message } : { verdict: 'accepted' };
}

function isError({ severity }: Finding): boolean {
  return severity === 'error';
}

/** For a version outside the API table, replaces the "not checked" note on every object by a single one. */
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

function checkOutput(run: RenderedRun, crds: Manifest[], relations: readonly RelationFinding[]): Finding[] {
  const context = { minor: run.target.minor, crds };
  const related = new Map<Manifest | undefined, RelationFinding[]>();
  for (const relation of relations) {
    const others = related.get(relation.manifest);
    if (others) others.push(relation);
    else related.set(relation.manifest, [relation]);
  }
  try {
    const suspects = { fields: run.loaded.fields.pathSet, overrides: run.overrides ?? {} };
    const found: (RelationFinding & { section: Section })[] = [
      ...run.sections.flatMap((section) =>
        [
          ...section.parsed.check(context).map((finding) => ({ finding })),
          ...section.parsed.manifests.flatMap((manifest) => related.get(manifest) ?? []),
        ].map((each) => ({ ...each, section })),
      ),
      ...sameStepFindings(run, crds),
    ];
    const findings = [
      ...found
        .sort((a, b) => gravestFirst(a.finding, b.finding))
        .slice(0, MAX_OUTPUT_FINDINGS)
        .map(({ finding, section, manifest, problem }) => ({
          ...placeFinding(finding, section, suspects),
          ...(manifest && problem && findRemedy(problem, manifest, section, run)),
        })),
      ...(found.length > MAX_OUTPUT_FINDINGS ? [moreFindings(found.length)] : []),
      ...(related.get(undefined) ?? []).map(({ finding }) => finding),
    ];
    return isKnownTarget(run.target) ? findings : withOneUncheckedNote(findings, run.target);
  } catch (error) {
    return [failureFinding(error)];
  }
}
