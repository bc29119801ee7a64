import type { Severity } from '../../data/finding.ts';
import { InputError } from '../../data/input-error.ts';
import { formatGithub, formatGithubFailure, formatSarif } from '../ci-formats.ts';
import type { Context } from '../context.ts';
import { missingSecretFiles } from '../missing-secret-files.ts';
import { openProject } from '../open-project.ts';
import type { SourceOptions } from '../options.ts';
import { formatReport, locateFindings, toReported } from '../report.ts';
import { EXIT, formatJson } from '../runtime.ts';

interface CheckOptions extends SourceOptions {
  format: 'text' | 'json' | 'sarif' | 'github';
  failOn: 'error' | 'warning';
}

export async function run(source: string, options: CheckOptions, context: Context): Promise<number> {
  // GitHub wants paths relative to the repository's root, even when the job runs in a subfolder.
  const root = context.env.GITHUB_WORKSPACE || '.';
  const needs = { otherAddons: true, someCharts: true };
  const opened = await openProject(source, options, context, needs).catch((error: unknown) => {
    const hasLine = error instanceof InputError && error.place.line !== undefined;
    if (hasLine && options.format === 'github') context.stdout(formatGithubFailure(error, root));
    throw error;
  });
  const findings = [...locateFindings(opened, context), ...missingSecretFiles(source, opened.addon)];
  const formats = {
    text: () => formatReport(findings, opened),
    json: () => formatJson({ findings: findings.map(toReported) }),
    sarif: () => formatSarif(findings, root),
    github: () => formatGithub(findings, root),
  };
  context.stdout(formats[options.format]());
  if (opened.lacksChart) return EXIT.usage;
  const failing: Severity[] = ['error', options.failOn];
  return findings.some(({ severity }) => failing.includes(severity)) ? EXIT.failed : EXIT.fine;
}
