import { writeFileSync } from 'node:fs';
import { createEngineOn } from '../../engine/engine.ts';
import type { Context } from '../context.ts';
import { narrowProject } from '../narrow.ts';
import { openProject } from '../open-project.ts';
import type { SourceOptions } from '../options.ts';
import { explainSystemError } from '../read-files.ts';
import { formatReport, isError, reportFindings } from '../report.ts';
import { EXIT } from '../runtime.ts';

export async function run(
  source: string,
  options: SourceOptions & { output: string },
  context: Context,
): Promise<number> {
  const opened = await openProject(source, options, context, { oneEnvironment: true, otherAddons: true });
  const findings = reportFindings(opened, context);
  if (findings.some(({ severity }) => severity !== 'info')) context.stderr(formatReport(findings, opened));
  if (findings.some(isError)) {
    context.tell(`${options.output} was not written`);
    return EXIT.failed;
  }
  const engine = createEngineOn(context.evaluators);
  const { bytes, secretFiles } = engine.bundle(narrowProject(opened), opened.environments[0]?.name);
  try {
    if (options.output === '-') context.stdout(bytes);
    else writeFileSync(options.output, bytes, { mode: secretFiles.length ? 0o600 : 0o666 });
  } catch (error) {
    throw explainSystemError(error, options.output);
  }
  if (secretFiles.length) context.tell(`these files of the bundle hold a secret: ${secretFiles.join(', ')}`);
  return EXIT.fine;
}
