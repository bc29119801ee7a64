import { InputError } from '../../data/input-error.ts';
import { formatMegabytes, LIMITS } from '../../data/limits.ts';
import { isKustomized } from '../../kube/edit/kustomization.ts';
import { PROJECT_FILE } from '../../project/project.ts';
import { TemplateError } from '../../template/errors.ts';
import type { Context } from '../context.ts';
import { asksOtherAddons, chosenIn, openProject } from '../open-project.ts';
import type { SourceOptions } from '../options.ts';
import { patchPlaceOf } from '../report.ts';
import { EXIT } from '../runtime.ts';

export async function run(source: string, options: SourceOptions, context: Context): Promise<number> {
  const opened = await openProject(source, options, context, { oneEnvironment: true });
  for (const environment of opened.environments) {
    const asks = chosenIn(environment, opened).some(({ key }) => asksOtherAddons(environment, key, context));
    if (asks) context.evaluators.run(environment);
  }
  let output = '';
  let usesSeed = false;
  for (const installation of opened.environments.flatMap((environment) => chosenIn(environment, opened))) {
    const pipeline = context.evaluators.pipelineOf(installation);
    const text = opened.userPaths.inErrors(() => pipeline.printedText());
    const failure =
      isKustomized(installation) &&
      pipeline.requireRendered().patchFindings.find(({ severity }) => severity === 'error');
    if (failure) throw new InputError(`${failure.message} ${failure.fix}`, patchPlaceOf(failure, installation, opened));
    usesSeed ||= pipeline.rendering().usesSeed;
    output = appendDocuments(output, text);
    if (output.length > LIMITS.environmentOutputBytes) {
      const limit = formatMegabytes(LIMITS.environmentOutputBytes);
      throw new TemplateError('limit', `the addons together print more than the limit of ${limit}`);
    }
  }
  if (usesSeed && opened.userPaths.ofFile(PROJECT_FILE)) (await import('../keep-seed.ts')).keepSeed(opened, context);
  context.stdout(output);
  return EXIT.fine;
}

function appendDocuments(before: string, next: string): string {
  if (!before || !next) return before + next;
  return `${before}${before.endsWith('\n') ? '' : '\n'}${next.startsWith('---') ? '' : '---\n'}${next}`;
}
