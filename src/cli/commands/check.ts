import type { Context } from '../context.ts';
import { missingSecretFiles } from '../missing-secret-files.ts';
import { openProject } from '../open-project.ts';
import type { SourceOptions } from '../options.ts';
import { formatReport, isError, reportFindings } from '../report.ts';
import { EXIT, formatJson } from '../runtime.ts';

export async function run(
  source: string,
  options: SourceOptions & { json?: boolean },
  context: Context,
): Promise<number> {
  const opened = await openProject(source, options, context, { otherAddons: true });
  const findings = [...reportFindings(opened, context), ...missingSecretFiles(source, opened.addon)];
  context.stdout(options.json ? formatJson({ findings }) : formatReport(findings, opened));
  return findings.some(isError) ? EXIT.failed : EXIT.fine;
}
