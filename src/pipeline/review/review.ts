/**
 * The review looks for settings that do nothing, or something else than they say. It renders the addon again under other
 * values, so it is no part of a keystroke: the page asks for it once typing pauses, and of its second worker.
 */
import type { Finding } from '../../data/finding.ts';
import { PathSet } from '../../data/path-set.ts';
import type { Addon } from '../../formats/addon.ts';
import { withLayers, withPrintedLines } from '../blame.ts';
import { failureFinding } from '../failure.ts';
import type { RenderedRun, Run } from '../run.ts';
import { missingApiFindings, unsharedFindings } from './apis.ts';
import { digestFindings } from './digests.ts';
import { Experiment } from './experiment.ts';
import { ineffectiveFindings } from './ineffective.ts';
import { printedCollectionFindings, unquotedFindings } from './mangled.ts';
import { emptyMapFindings, keyFindings, replacedListFindings } from './written.ts';

/** A warning of one of these rules says enough about its value. So does any error. */
const EXPLAINING = ['unknown-value', 'unquoted-text', 'hidden-value', 'value-type', 'omitted-secret'];

export interface ReviewRequest {
  run: Run;
  render: Addon['render'];
  /** What the checks have found already. */
  known: readonly Finding[];
  /** The APIs that other addons bring, in a project that does not share them. */
  withheld: readonly string[];
}

/** The findings that the checks of each edit leave out, apart from those that the project ignores. */
export function reviewRun({ run, render, known, withheld }: ReviewRequest): Finding[] {
  if (!run.overrides || !run.loaded.addon.traits.takesValues) return [];
  const experiment = new Experiment(run, render);
  // A rule that is ignored must not come back under another name, so the input's findings count too.
  const explaining = [...known, ...run.inputFindings].filter(
    ({ rule, severity }) => severity === 'error' || EXPLAINING.includes(rule),
  );
  try {
    const findings = [
      ...keyFindings(run),
      ...emptyMapFindings(run),
      ...(run.rendering ? outputFindings(run, experiment, explaining, withheld) : []),
      ...unsharedFindings(run, experiment, withheld),
    ].filter(({ rule }) => !run.installation.ignore.includes(rule));
    return withLayers(withPrintedLines(findings, run), run);
  } catch (error) {
    return [failureFinding(error)];
  }
}

function outputFindings(
  run: RenderedRun,
  experiment: Experiment,
  explaining: readonly Finding[],
  withheld: readonly string[],
): Finding[] {
  const gated = missingApiFindings(run, experiment, withheld);
  const specific = [...digestFindings(run, experiment), ...gated.map(({ finding }) => finding)];
  const ineffective = ineffectiveFindings(run, experiment, fieldsOf([...explaining, ...specific]));
  const idle = fieldsOf([...explaining, ...ineffective]);
  // One finding on a missing API speaks for all the values that wait for nothing else.
  const missing = new Set(gated.map(({ api }) => api));
  const isRepeat = ({ cure = [] }: Finding): boolean =>
    cure.length > 0 && cure.every((step) => 'api' in step && missing.has(step.api));
  return [
    ...specific,
    ...ineffective.filter((finding) => !isRepeat(finding)),
    ...unquotedFindings(run, idle),
    ...printedCollectionFindings(run),
    ...replacedListFindings(run).filter(({ field = [] }) => !idle.covers(field)),
  ];
}

function fieldsOf(findings: readonly Finding[]): PathSet {
  return new PathSet(findings.flatMap(({ field }) => (field?.length ? [field] : [])));
}
