import { readFileSync } from 'node:fs';
import { isArchive, unpackArchive } from '../../data/archive.ts';
import { InputError, unlessBadInput } from '../../data/input-error.ts';
import { createEngineOn } from '../../engine/engine.ts';
import { PROJECT_FILE } from '../../project/project.ts';
import type { Context } from '../context.ts';
import { keepSeed } from '../keep-seed.ts';
import { narrowProject } from '../narrow.ts';
import { openProject } from '../open-project.ts';
import type { SourceOptions } from '../options.ts';
import { isFolder } from '../read-files.ts';
import { formatReport, isError, locateFindings } from '../report.ts';
import { EXIT } from '../runtime.ts';
import { writeAtomically } from '../write-file.ts';

export async function run(
  source: string,
  options: SourceOptions & { output: string },
  context: Context,
): Promise<number> {
  const opened = await openProject(source, options, context, { oneEnvironment: true, otherAddons: true });
  if (opened.userPaths.isInput(options.output) && !(isFolder(source) && isBundle(options.output))) {
    throw new InputError('the bundle is made from this file, and would replace it. Give -o another', {
      file: options.output,
    });
  }
  const findings = locateFindings(opened, context);
  if (findings.some(({ severity }) => severity !== 'info')) context.stderr(formatReport(findings, opened));
  if (findings.some(isError)) {
    context.tell(`${options.output} was not written`);
    return EXIT.failed;
  }
  const engine = createEngineOn(context.evaluators);
  const { bytes, secretFiles, notes } = engine.bundle(narrowProject(opened, context), opened.environments[0]?.name);
  if (options.output === '-') context.stdout(bytes);
  else writeAtomically(options.output, bytes, { secret: secretFiles.length > 0 });
  for (const note of notes) context.tell(note);
  const pipelines = opened.environments.flatMap((environment) => context.evaluators.run(environment).pipelines);
  if (pipelines.some((pipeline) => pipeline.run()?.rendering?.usesSeed)) keepSeed(opened, context);
  if (secretFiles.length) context.tell(`these files of the bundle hold a secret: ${secretFiles.join(', ')}`);
  return EXIT.fine;
}

/** Whether a file is an earlier bundle. One that lies in a chart's folder counts as input, yet may be overwritten. */
function isBundle(path: string): boolean {
  const bytes = readFileSync(path);
  return isArchive(bytes) && unlessBadInput(() => unpackArchive(bytes).has(PROJECT_FILE)) === true;
}
