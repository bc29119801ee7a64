import { styleText } from 'node:util';
import { formatPath } from '../../data/path.ts';
import { type Gravity, gravityOf, tellingDifferences } from '../../kube/change/change.ts';
import { changedLines } from '../../kube/change/text-diff.ts';
import { formatValue, isTextEdit, LABELS, summarize } from '../../kube/change/words.ts';
import type { TracedChange, TracedDifference } from '../../pipeline/changes/changes.ts';
import type { Located } from '../report.ts';
import { printable } from '../runtime.ts';
import { type AddonReport, titleOf } from './report.ts';

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';
type Paint = (style: Style, text: string) => string;

const STYLES: Partial<Record<Gravity, Style>> = {
  refused: 'red',
  deleted: 'red',
  restarts: 'yellow',
  updated: 'cyan',
  created: 'green',
};
const SEVERITY_STYLES = { error: 'red', warning: 'yellow', info: 'dim' } as const;
/** Past this many, the paths of an object or the changed lines of a text are only counted. */
const MAX_PATHS = 25;
const MAX_LINES = 60;

export function formatText(reports: readonly AddonReport[], hasColors: boolean): string {
  const paint: Paint = (style, text) =>
    hasColors ? styleText(style, printable(text), { validateStream: false }) : printable(text);
  const blocks = reports.flatMap((report) => [
    paint(
      'bold',
      `${titleOf(report)}: ${report.isCompared ? summarize(report.changes) : 'not compared, since it cannot be rendered'}`,
    ),
    ...formatObjects(report, paint),
    ...report.findings.map((finding) => formatFinding(finding, paint)),
  ]);
  if (reports.length > 1) blocks.push(paint('bold', `In all: ${summarize(reports.flatMap(({ changes }) => changes))}`));
  return `${blocks.join('\n\n') || 'There are no addons on either side.'}\n`;
}

function formatObjects(report: AddonReport, paint: Paint): string[] {
  const heading = (change: TracedChange): string => {
    const gravity = gravityOf(change);
    const notes = [change.namespace && `in ${change.namespace}`, change.isHook && '(hook)', causeOf(change)].filter(
      Boolean,
    );
    return [
      paint(STYLES[gravity] ?? 'dim', LABELS[gravity].padEnd(8)),
      paint('bold', `${change.kind} ${change.name}`),
      ...notes.map((note) => paint('dim', String(note))),
    ].join(' ');
  };
  const listed = report.changes.filter((change) => STYLES[gravityOf(change)]);
  const blocks: string[] = [];
  for (const [index, change] of listed.entries()) {
    const text = [heading(change), ...formatDetails(change, paint).map((line) => `  ${line}`)].join('\n');
    // Consecutive objects without details, such as created or deleted ones, get no blank line between them.
    if (!change.differences.length && listed[index - 1]?.differences.length === 0)
      blocks.push(`${blocks.pop()}\n${text}`);
    else blocks.push(text);
  }
  return blocks;
}

function causeOf({ field }: TracedChange | TracedDifference): string {
  return field ? `← ${formatPath(field)}` : '';
}

function formatDetails(change: TracedChange, paint: Paint): string[] {
  const differences = tellingDifferences(change);
  const rows = differences
    .slice(0, MAX_PATHS)
    .flatMap((difference) => [formatDifference(difference, paint), ...formatTextEdit(difference, paint)]);
  if (differences.length > MAX_PATHS) rows.push(paint('dim', `and ${differences.length - MAX_PATHS} more`));
  return rows;
}

function formatTextEdit(difference: TracedDifference, paint: Paint): string[] {
  if (!isTextEdit(difference)) return [];
  const hunks = changedLines(String(difference.before), String(difference.after));
  const lines = hunks.flatMap((hunk, index) => (index ? [' …', ...hunk] : hunk));
  const shown = lines
    .slice(0, MAX_LINES)
    .map((line) => `  ${paint(line[0] === '+' ? 'green' : line[0] === '-' ? 'red' : 'dim', line.slice(0, 200))}`);
  return [
    ...shown,
    ...(lines.length > MAX_LINES ? [paint('dim', `  and ${lines.length - MAX_LINES} more lines`)] : []),
  ];
}

function formatDifference(difference: TracedDifference, paint: Paint): string {
  const { path, before, after, refused } = difference;
  const sign = before === undefined ? '+' : after === undefined ? '-' : '~';
  const values = [
    before !== undefined && paint('red', formatValue(before)),
    after !== undefined && paint('green', formatValue(after)),
  ];
  const shown = isTextEdit(difference) ? '' : `: ${values.filter(Boolean).join(' → ')}`;
  const notes = [refused && paint('red', '(refused)'), difference.field && paint('dim', causeOf(difference))];
  return [`${sign} ${printable(path)}${shown}`, ...notes.filter(Boolean)].join('  ');
}

function formatFinding({ severity, rule, message, fix, field }: Located, paint: Paint): string {
  const details = [...(field ? [`field: ${field}`] : []), `fix:   ${fix}`];
  return [
    `${paint(SEVERITY_STYLES[severity], `${severity} [${rule}]`)}: ${printable(message)}`,
    ...details.map(printable),
  ]
    .join('\n')
    .replaceAll('\n', '\n  ');
}
