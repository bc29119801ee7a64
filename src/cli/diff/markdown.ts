/** A report for the comment of a pull request. Text from charts, values and dumps stays text. */
import { formatPath } from '../../data/path.ts';
import { gravityOf, tellingDifferences } from '../../kube/change/change.ts';
import { formatValue, LABELS, summarize } from '../../kube/change/words.ts';
import type { TracedChange } from '../../pipeline/changes/changes.ts';
import type { Located } from '../report.ts';
import { printable } from '../runtime.ts';
import { type AddonReport, titleOf } from './report.ts';

/** GitHub takes 65,536 characters in a comment. This leaves room for a heading of the caller's own. */
const MAX_BYTES = 60_000;
const SEVERITIES = { error: 'Error', warning: 'Warning', info: 'Note' };

/** How much is shown of each addon. */
interface Detail {
  findings: number;
  objects: number;
  paths: number;
  lines: number;
}

/** Tried in turn until the report fits. */
const DETAILS: Detail[] = [
  { findings: 100, objects: 300, paths: 5, lines: 200 },
  { findings: 50, objects: 100, paths: 3, lines: 30 },
  { findings: 30, objects: 100, paths: 3, lines: 0 },
  { findings: 10, objects: 20, paths: 1, lines: 0 },
  { findings: 3, objects: 0, paths: 0, lines: 0 },
  { findings: 0, objects: 0, paths: 0, lines: 0 },
];

export function formatMarkdown(reports: readonly AddonReport[]): string {
  const fits = (text: string): boolean => Buffer.byteLength(text) <= MAX_BYTES;
  const failed = reports.filter(({ isCompared }) => !isCompared).length;
  const total = summarize(reports.flatMap(({ changes }) => changes)) + (failed ? `; ${failed} not compared` : '');
  const heading = reports.length === 1 ? [] : [`## ${total}`];
  const shortened = '*Shortened to fit a comment. Run addonsmith diff for all of it.*';
  const telling = reports.filter((report) => reports.length === 1 || !isQuiet(report));
  const quiet = reports.filter((report) => !telling.includes(report)).map((report) => code(titleOf(report)));
  for (const detail of DETAILS) {
    const blocks = [...heading, ...telling.flatMap((report) => formatAddon(report, detail))];
    if (quiet.length) blocks.push(`No change in ${quiet.join(', ')}.`);
    const text = printable(`${[...blocks, ...(detail === DETAILS[0] ? [] : [shortened])].join('\n\n')}\n`);
    if (fits(text)) return text;
  }
  return `## ${total}\n\n${shortened}\n`;
}

function isQuiet({ changes, findings }: AddonReport): boolean {
  return !findings.length && changes.every(({ action }) => action === 'unchanged');
}

function formatAddon(report: AddonReport, detail: Detail): string[] {
  const summary = report.isCompared ? summarize(report.changes) : 'not compared, since it cannot be rendered';
  const listed = report.changes.filter((change) => !/^(unchanged|relabelled|unseen)$/.test(gravityOf(change)));
  const shown = listed.slice(0, detail.objects);
  const findings = [
    ...report.findings.slice(0, detail.findings).map(formatFinding),
    ...more(report.findings, detail.findings, '- ', 'findings'),
  ];
  const table = ['| Change | Object | Where |', '|---|---|---|', ...shown.map((change) => formatRow(change, detail))];
  return [
    `### ${code(titleOf(report))}: ${summary}`,
    findings.join('\n'),
    shown.length ? table.join('\n') : '',
    ...(shown.length ? more(listed, detail.objects, '', 'objects') : []),
    ...shown
      .filter(({ differences }) => detail.lines && differences.length)
      .map((change) => formatLines(change, report, detail)),
  ].filter(Boolean);
}

function more(items: readonly unknown[], shown: number, prefix: string, noun: string): string[] {
  return items.length > shown ? [`${prefix}and ${items.length - shown} more ${noun}`] : [];
}

function formatFinding({ severity, message, fix, field }: Located): string {
  return `- **${SEVERITIES[severity]}:** ${text(message)}${field ? ` Set by ${code(field)}.` : ''}<br>${text(fix)}`;
}

function formatRow(change: TracedChange, { paths }: Detail): string {
  const gravity = gravityOf(change);
  const differences = tellingDifferences(change);
  const cause = (field: TracedChange['field']): string => (field ? ` (from ${code(formatPath(field))})` : '');
  const where = differences.slice(0, paths).map(({ path, before, after, field }) => {
    const values = [before, after].map((value) => (value === undefined ? 'none' : code(formatValue(value, 40))));
    return `${code(path)}: ${values.join(' → ')}${cause(field)}`;
  });
  const label = gravity === 'refused' || gravity === 'deleted' ? `**${LABELS[gravity]}**` : LABELS[gravity];
  const cells = [
    label,
    code(`${change.kind} ${change.name}`),
    [...where, ...more(differences, paths, '', 'paths')].join('<br>') + cause(change.field),
  ];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

function formatLines({ id, kind, name }: TracedChange, report: AddonReport, detail: Detail): string {
  const all = report
    .textOf(id)
    .flatMap((hunk) => ['@@', ...hunk])
    .slice(1);
  const lines = [
    ...all.slice(0, detail.lines).map((line) => line.slice(0, 300)),
    ...more(all, detail.lines, '@@ ', 'lines'),
  ].join('\n');
  const fence = fenceFor(lines, 3);
  const title = `${kind} ${name}`.replace(/[^\w .:-]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return `<details><summary>${title}</summary>\n\n${fence}diff\n${lines}\n${fence}\n\n</details>`;
}

/** A code fence that is longer than any run of backticks in the content. */
function fenceFor(content: string, least: number): string {
  return '`'.repeat((content.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));
}

function code(content: string): string {
  const line = content.slice(0, 300).replace(/\s+/g, ' ');
  const fence = fenceFor(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** A word that could be markup, a link or a mention becomes code. */
function text(content: string): string {
  return content
    .slice(0, 1000)
    .split(/\s+/)
    .map((word) =>
      /[\\`*_[\]<>&@#~|$]|:\S|www\./.test(word)
        ? word.replace(/^(.*?)([.,;]?)$/, (_all, core, end) => code(core) + end)
        : word,
    )
    .join(' ');
}
