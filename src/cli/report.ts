import type { Finding, Severity } from '../data/finding.ts';
import { formatPlace, type Place } from '../data/input-error.ts';
import { formatPath, type Path } from '../data/path.ts';
import { gravestFirst } from '../pipeline/judge.ts';
import { lineInSpec } from '../project/file/read.ts';
import { placeOfStep } from '../project/patches.ts';
import { PROJECT_FILE } from '../project/project.ts';
import type { Environment, Installation } from '../project/resolve.ts';
import type { Context } from './context.ts';
import type { OpenedProject } from './open-project.ts';
import { printable } from './runtime.ts';
import { withSetFixes } from './set-fixes.ts';
import { causePath, entryPath } from './spec-places.ts';

const NOUNS: Record<Severity, string> = { error: 'error', warning: 'warning', info: 'note' };

/** A finding as `check --json` prints it. Programs rely on this shape. */
export interface Reported {
  severity: Severity;
  rule: string;
  message: string;
  fix: string;
  file: string | null;
  line: number | null;
  field: string | null;
  addon: string;
  environment: string | null;
}

/** A finding with the place that the user would edit. */
export interface Located extends Reported {
  /** A file on the user's disk: that of the value at fault, else the template, else the project file. */
  own?: Place & { isValue?: boolean };
}

export function toReported({ own: _own, ...reported }: Located): Reported {
  return reported;
}

/**
 * The findings of each chosen addon in each chosen environment, with their places in the user's files. Shows progress
 * on a terminal. A caller that wants only errors can switch off `review`, which is slow and finds none.
 */
export function locateFindings(opened: OpenedProject, context: Context, { review = true } = {}): Located[] {
  const total = opened.environments.reduce((sum, { installations }) => sum + installations.length, 0);
  const progress = total > 1 ? context.progress : undefined;
  let count = 0;
  const announce = ({ key, environment }: Installation): void =>
    progress?.(`Checking ${key}${environment ? ` in ${environment}` : ''} (${++count} of ${total})`);
  try {
    return opened.environments.flatMap((environment) => locateIn(environment, opened, context, announce, review));
  } finally {
    progress?.('');
  }
}

function locateIn(
  environment: Environment,
  opened: OpenedProject,
  context: Context,
  announce: (installation: Installation) => void,
  review: boolean,
): Located[] {
  const results = context.evaluators.evaluate(environment, announce);
  const reviews = review ? context.evaluators.review(environment, opened.addon) : [];
  return environment.installations.flatMap((installation, index) => {
    if (opened.addon !== undefined && opened.addon !== installation.key) return [];
    const all = [...(results[index]?.findings ?? []), ...(reviews[index] ?? [])].sort(gravestFirst);
    const findings = withSetFixes(all, installation, environment, opened.project, context);
    return findings.map((finding) => locateFinding(finding, installation, opened, context));
  });
}

export function locateFinding(
  finding: Finding,
  installation: Installation,
  opened: OpenedProject,
  context: Context,
): Located {
  const { severity, rule, message, fix, field } = finding;
  const inPatch = patchPlaceOf(finding, installation, opened);
  const cause = causePath(finding, opened.project, installation, context);
  const inSpec = cause && specPlaceOf(cause, opened);
  const printedAt = inPatch ?? placeOf(finding, installation, opened, context);
  const { file = null, line = null } = printedAt.file ? printedAt : (inSpec ?? {});
  const own = inSpec ? { ...inSpec, isValue: true } : ownPlaceOf(finding, installation, opened);
  return {
    ...{ severity, rule, message, fix, file, line },
    field: field?.length ? formatPath(field) : null,
    addon: installation.key,
    environment: installation.environment ?? null,
    own: inPatch?.isOwn ? { file: inPatch.file, line: inPatch.line } : own,
  };
}

/** Where the patch that causes a finding is written. `isOwn` is false for a file that came in a link or an archive. */
export function patchPlaceOf(
  { patch }: Finding,
  installation: Installation,
  { project, userPaths }: OpenedProject,
): (Place & { isOwn: boolean }) | undefined {
  if (!patch) return undefined;
  const { file, line } = placeOfStep(project, installation, patch);
  return { ...userPaths.ofLine(file, line), isOwn: userPaths.ofFile(file) !== undefined };
}

function ownPlaceOf(
  { template, layer, valuesLine }: Finding,
  installation: Installation,
  opened: OpenedProject,
): Located['own'] {
  const { project, userPaths } = opened;
  const isOwnLayer = layer && layer !== PROJECT_FILE && userPaths.ofFile(layer);
  if (isOwnLayer) return { ...userPaths.ofLine(layer, valuesLine), isValue: true };
  const templateFile = template && userPaths.ofTemplate(installation.source, template.file);
  if (templateFile) return { file: templateFile, line: template.line };
  return specPlaceOf(entryPath(project, installation), opened);
}

/** The line of a key in the user's `addonsmith.yaml`. Undefined for a project that is not on disk. */
function specPlaceOf(path: Path, { project, userPaths }: OpenedProject): Place | undefined {
  const file = userPaths.ofFile(PROJECT_FILE);
  return file ? { file, line: lineInSpec(project.files.get(PROJECT_FILE) ?? '', path) } : undefined;
}

function placeOf(
  { template, layer, valuesLine }: Finding,
  installation: Installation,
  { userPaths }: OpenedProject,
  { evaluators }: Context,
): Place {
  if (!template) return layer && valuesLine ? userPaths.ofLine(layer, valuesLine) : {};
  const isOwnFile = evaluators.pipelineOf(installation).run()?.loaded.addon.traits.takesValues === false;
  return {
    file: (isOwnFile && userPaths.ofTemplate(installation.source, template.file)) || template.file,
    line: template.line,
  };
}

export function isError({ severity }: Reported): boolean {
  return severity === 'error';
}

/** One finding for all the environments in which it is the same. */
export function acrossEnvironments(findings: readonly Located[]): (Located & { environments: string[] })[] {
  const merged = new Map<string, Located & { environments: string[] }>();
  const counts = new Map<string, number>();
  for (const finding of findings) {
    // Equal findings within one environment stay apart.
    const count = (counts.get(JSON.stringify(finding)) ?? 0) + 1;
    counts.set(JSON.stringify(finding), count);
    const id = JSON.stringify([{ ...finding, environment: null }, count]);
    const { environments = [] } = merged.get(id) ?? {};
    merged.set(id, { ...finding, environments: environments.concat(finding.environment ?? []) });
  }
  return [...merged.values()];
}

export function formatReport(all: readonly Located[], { project }: OpenedProject): string {
  const findings = acrossEnvironments(all);
  const namesAddons = Object.keys(project.spec.addons).length > 1;
  const blocks = findings.map(({ severity, rule, message, fix, file, line, field, addon, environments, own }) => {
    const at = formatPlace({ file: file ?? undefined, line: line ?? undefined });
    const details = {
      addon: namesAddons && addon,
      env: environments.join(', '),
      at,
      field: field && own?.isValue && formatPlace(own) !== at ? `${field}, set in ${formatPlace(own)}` : field,
      fix,
    };
    const lines = Object.entries(details).flatMap(([label, text]) => (text ? `${`${label}:`.padEnd(7)}${text}` : []));
    return `${[`${severity} [${rule}]: ${message}`, ...lines].join('\n').replaceAll('\n', '\n  ')}\n`;
  });
  const counts = Object.entries(NOUNS).flatMap(([severity, noun]) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count ? [`${count} ${noun}${count > 1 ? 's' : ''}`] : [];
  });
  return printable([...blocks, `${counts.join(', ') || 'No findings'}.\n`].join('\n'));
}
