import { writeFileSync } from 'node:fs';
import { InputError } from '../data/input-error.ts';
import { formatMegabytes, LIMITS } from '../data/limits.ts';
import { formatPath } from '../data/path.ts';
import type { Omission } from '../engine/protocol.ts';
import { upgradeManifests } from '../kube/upgrade/upgrade.ts';
import { parseTarget, renderInput } from '../pipeline/failure.ts';
import { TemplateError } from '../template/errors.ts';
import { type Context, EXIT } from './context.ts';
import { type Options, prepareJob } from './job.ts';
import { explainSystemError } from './read-files.ts';
import { formatReport, type Reported, reportFindings } from './report.ts';

export function list({ json }: { json?: boolean }, { engine, stdout }: Context): number {
  const builtins = engine.listBuiltins();
  const width = Math.max(...builtins.map(({ id }) => id.length));
  const rows = builtins.map(
    ({ id, format, description }) => `${id.padEnd(width)}  ${format.padEnd(7)}  ${description}\n`,
  );
  stdout(json ? toJson(builtins) : rows.join(''));
  return EXIT.fine;
}

export async function render(source: string, options: Options, context: Context): Promise<number> {
  const { workspace, addons } = await prepareJob(source, options, context);
  const target = parseTarget(workspace.kubeVersion);
  let printed = 0;
  const outputs = addons.map(({ entry, addon, values }) => {
    const { parts } = addon.render({ ...renderInput(entry, target, context.seed), values });
    const texts = parts
      .filter((part) => part.printed)
      .map(({ text, use }) =>
        entry.settings.upgrade && use !== 'text' ? upgradeManifests(text, target.minor).text : text,
      );
    const output = texts.join('');
    printed += output.length;
    if (printed > LIMITS.workspaceOutputBytes) {
      const limit = formatMegabytes(LIMITS.workspaceOutputBytes);
      throw new TemplateError('limit', `the addons together print more than the limit of ${limit}`);
    }
    return output;
  });
  context.stdout(outputs.reduce(appendDocuments, ''));
  return EXIT.fine;
}

function appendDocuments(before: string, next: string): string {
  if (!before || !next) return before + next;
  return `${before}${before.endsWith('\n') ? '' : '\n'}${next.startsWith('---') ? '' : '---\n'}${next}`;
}

export async function check(source: string, options: Options & { json?: boolean }, context: Context): Promise<number> {
  const report = reportFindings(await prepareJob(source, options, context), source, context);
  const findings = [...report.values()].flat();
  context.stdout(options.json ? toJson({ findings }) : formatReport(report));
  return findings.some(isError) ? EXIT.failed : EXIT.fine;
}

export async function bundle(source: string, options: Options & { output: string }, context: Context): Promise<number> {
  const job = await prepareJob(source, options, context);
  const report = reportFindings(job, source, context);
  const findings = [...report.values()].flat();
  if (findings.some(({ severity }) => severity !== 'info')) context.stderr(formatReport(report));
  if (findings.some(isError)) {
    context.tell(`${options.output} was not written`);
    return EXIT.failed;
  }
  const { bytes, secretFiles } = context.engine.bundle(job.workspace);
  try {
    if (options.output === '-') context.stdout(bytes);
    else writeFileSync(options.output, bytes, { mode: secretFiles.length ? 0o600 : 0o666 });
  } catch (error) {
    throw explainSystemError(error, options.output);
  }
  if (secretFiles.length) context.tell(`these files of the bundle hold a secret: ${secretFiles.join(', ')}`);
  return EXIT.fine;
}

export async function link(source: string, options: Options & { base: string }, context: Context): Promise<number> {
  if (!/^https?:\/\//i.test(options.base) || !URL.canParse(options.base)) {
    throw new InputError(`--base must be the address of the app, such as https://example.com/addonsmith/`);
  }
  const { workspace } = await prepareJob(source, options, context);
  const { fragment, omitted } = context.engine.link(workspace);
  context.stdout(`${new URL(`#${fragment}`, options.base).href}\n`);
  for (const omission of omitted) context.tell(`the link leaves out ${describeOmission(omission)} of ${omission.key}`);
  return EXIT.fine;
}

function describeOmission(omission: Omission): string {
  if (omission.kind === 'secret') return `the secret ${formatPath(omission.field)}`;
  return { files: 'the files', generated: 'the generated keys', 'unparsed-values': 'the values' }[omission.kind];
}

function isError({ severity }: Reported): boolean {
  return severity === 'error';
}

function toJson(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}
