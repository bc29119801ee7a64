import type { Finding, Severity } from '../data/finding.ts';
import { formatPlace, type Place } from '../data/input-error.ts';
import { formatPath } from '../data/path.ts';
import type { Installation } from '../project/resolve.ts';
import type { Context } from './context.ts';
import type { OpenedProject } from './open-project.ts';
import { printable } from './runtime.ts';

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

/** The findings of each chosen addon in each chosen environment, with places in the user's own files. */
export function reportFindings(opened: OpenedProject, context: Context): Reported[] {
  return opened.environments.flatMap((environment) => {
    const results = context.evaluators.evaluate(environment);
    return environment.installations.flatMap((installation, index) => {
      if (opened.addon !== undefined && opened.addon !== installation.key) return [];
      return (results[index]?.findings ?? []).map((finding) => {
        const { severity, rule, message, fix, field } = finding;
        const { file = null, line = null } = placeOf(finding, installation, opened, context);
        return {
          ...{ severity, rule, message, fix, file, line },
          field: field?.length ? formatPath(field) : null,
          addon: installation.key,
          environment: environment.name ?? null,
        };
      });
    });
  });
}

function placeOf(
  { template, layer, valuesLine }: Finding,
  installation: Installation,
  { userPaths }: OpenedProject,
  { evaluators }: Context,
): Place {
  if (!template) return layer && valuesLine ? { file: userPaths.ofFile(layer) ?? layer, line: valuesLine } : {};
  const isOwnFile = evaluators.pipelineOf(installation).run()?.loaded.addon.traits.takesValues === false;
  return {
    file: (isOwnFile && userPaths.ofTemplate(installation.source, template.file)) || template.file,
    line: template.line,
  };
}

export function isError({ severity }: Reported): boolean {
  return severity === 'error';
}

export function formatReport(findings: readonly Reported[], { project }: OpenedProject): string {
  const namesAddons = Object.keys(project.spec.addons).length > 1;
  const blocks = findings.map((finding) => formatFinding(finding, namesAddons ? finding.addon : undefined));
  const counts = Object.entries(NOUNS).flatMap(([severity, noun]) => {
    const count = findings.filter((finding) => finding.severity === severity).length;
    return count ? [`${count} ${noun}${count > 1 ? 's' : ''}`] : [];
  });
  return printable([...blocks, `${counts.join(', ') || 'No findings'}.\n`].join('\n'));
}

function formatFinding(
  { severity, rule, message, fix, file, line, field, environment }: Reported,
  addon: string | undefined,
): string {
  const at = formatPlace({ file: file ?? undefined, line: line ?? undefined });
  const details = Object.entries({ addon, env: environment, at, field, fix }).filter(([, text]) => text);
  const lines = [
    `${severity} [${rule}]: ${message}`,
    ...details.map(([label, text]) => `${`${label}:`.padEnd(7)}${text}`),
  ];
  return `${lines.join('\n').replaceAll('\n', '\n  ')}\n`;
}
