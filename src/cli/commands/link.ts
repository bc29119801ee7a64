import { InputError } from '../../data/input-error.ts';
import { formatPath } from '../../data/path.ts';
import { createEngineOn } from '../../engine/engine.ts';
import type { Omission } from '../../project/saved/saved.ts';
import type { Context } from '../context.ts';
import { narrowProject } from '../narrow.ts';
import { openProject } from '../open-project.ts';
import type { SourceOptions } from '../options.ts';
import { EXIT } from '../runtime.ts';

export async function run(
  source: string,
  options: SourceOptions & { base: string },
  context: Context,
): Promise<number> {
  if (!/^https?:\/\//i.test(options.base) || !URL.canParse(options.base)) {
    throw new InputError(`--base must be the address of the app, such as https://example.com/addonsmith/`);
  }
  const opened = await openProject(source, options, context);
  const showing = options.env === undefined ? undefined : { environment: options.env };
  const { link, omitted } = createEngineOn(context.evaluators).save(narrowProject(opened, context), {
    kind: 'link',
    showing,
  });
  context.stdout(`${new URL(`#${link}`, options.base).href}\n`);
  for (const omission of omitted) context.tell(`the link leaves out ${describeOmission(omission)} of ${omission.key}`);
  return EXIT.fine;
}

function describeOmission(omission: Omission): string {
  if (omission.kind === 'secret') return `the secret ${formatPath(omission.field)}`;
  if (omission.kind === 'patch-secrets') return 'the secrets in the patches';
  return { files: 'the files', generated: 'the generated keys', 'unparsed-values': 'the values' }[omission.kind];
}
