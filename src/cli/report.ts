import { join } from 'node:path';
import type { TextFile } from '../data/files.ts';
import type { Finding, Severity } from '../data/finding.ts';
import { formatPlace, InputError, type Place } from '../data/input-error.ts';
import { formatPath, type Path } from '../data/path.ts';
import { LineIndex } from '../data/text.ts';
import { membersAlong } from '../data/yaml/text/members.ts';
import { valuesRoot, type YamlDialect } from '../data/yaml/values.ts';
import { type Context, printable } from './context.ts';
import type { Job } from './job.ts';
import { isFolder } from './source.ts';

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
}

/** The findings of each addon by its key, with places in the user's own files. `argument` is SOURCE as given. */
export function reportFindings(job: Job, argument: string, { engine }: Context): Map<string, Reported[]> {
  const results = engine.evaluate(job.workspace);
  return new Map(
    job.addons.map((addon, index) => [
      addon.entry.key,
      (results[index]?.findings ?? []).map((finding) => {
        const { severity, rule, message, fix, field } = finding;
        const { file = null, line = null } = placeOf(finding, addon, argument);
        return { severity, rule, message, fix, file, line, field: field?.length ? formatPath(field) : null };
      }),
    ]),
  );
}

function placeOf(
  { template, field, valuesLine }: Finding,
  { addon, entry, values }: Job['addons'][number],
  argument: string,
): Place {
  if (template) {
    const { source } = entry;
    const isOnDisk = addon.format === 'manifests' && source.kind === 'files';
    if (isOnDisk && isFolder(argument) && argument.replace(/[\\/]+$/, '').endsWith(source.name)) {
      return { file: join(argument, template.file), line: template.line };
    }
    return { file: isOnDisk && argument.endsWith(template.file) ? argument : template.file, line: template.line };
  }
  const verbatim = values.files.find(({ text }) => text === entry.values);
  if (verbatim && valuesLine) return { file: verbatim.name, line: valuesLine };
  if (!field?.length || values.set.some((assignment) => assignment.includes(`${formatPath(field)}=`))) return {};
  return values.files.map((file) => findKey(file, field, addon.dialect)).findLast(({ line }) => line) ?? {};
}

function findKey({ name, text }: TextFile, field: Path, dialect: YamlDialect): Place {
  try {
    const root = valuesRoot(text);
    const member = root && membersAlong(root, field, dialect)[field.length - 1];
    return member ? { file: name, line: new LineIndex(text).lineAt((member.key ?? member.value).start) } : {};
  } catch (error) {
    // An inventory need not be YAML.
    if (error instanceof InputError) return {};
    throw error;
  }
}

export function formatReport(byAddon: ReadonlyMap<string, readonly Reported[]>): string {
  const blocks = [...byAddon].flatMap(([key, findings]) =>
    findings.map((finding) => formatFinding(finding, byAddon.size > 1 ? key : undefined)),
  );
  const all = [...byAddon.values()].flat();
  const counts = Object.entries(NOUNS).flatMap(([severity, noun]) => {
    const count = all.filter((finding) => finding.severity === severity).length;
    return count ? [`${count} ${noun}${count > 1 ? 's' : ''}`] : [];
  });
  return printable([...blocks, `${counts.join(', ') || 'No findings'}.\n`].join('\n'));
}

function formatFinding(
  { severity, rule, message, fix, file, line, field }: Reported,
  addon: string | undefined,
): string {
  const at = formatPlace({ file: file ?? undefined, line: line ?? undefined });
  const details = Object.entries({ addon, at, field, fix }).filter(([, text]) => text);
  const lines = [
    `${severity} [${rule}]: ${message}`,
    ...details.map(([label, text]) => `${`${label}:`.padEnd(7)}${text}`),
  ];
  return `${lines.join('\n').replaceAll('\n', '\n  ')}\n`;
}
