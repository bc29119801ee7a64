import { expect, test } from 'vitest';
import { textAsList } from '../formats/ansible/notes.ts';
import { crdInSameStep } from '../pipeline/install-findings.ts';
import { REVIEW_RULES } from '../pipeline/review/rules.ts';
import { RULES_BY_TOPIC as MANIFEST_RULES } from './rules.ts';

const RULES_BY_TOPIC = { ...MANIFEST_RULES, Installs: [crdInSameStep], Settings: [...REVIEW_RULES, textAsList] };

const INTRODUCTION = `# Rule reference

The rules on manifests and on settings; [checks.md](checks.md) tells how they work, and [schema.md](schema.md) has those
on the types of values. Rule ids never change. The fix below is the general one, and a finding often has a closer one.

This page is generated from the rules: \`npx vitest run src/kube/rules.test.ts --update\`.
`;

/** Padded, as the formatter wants it. */
function formatTable(head: string[], rows: string[][]): string {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)));
  return [head, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((text, column) => text.padEnd(widths[column] ?? 0)).join(' | ')} |\n`)
    .join('');
}

function formatReference(): string {
  // Outside backticks, Markdown would take these signs for markup.
  const cell = (text: string): string =>
    text.replace(/`[^`]*`|[*<_[]/g, (match) => (match.length > 1 ? match : `\\${match}`)).replaceAll('|', '\\|');
  const sections = Object.entries(RULES_BY_TOPIC).map(([topic, rules]) => {
    const rows = rules.map((rule) => [`\`${rule.id}\``, rule.severity, cell(rule.summary), cell(rule.fix)]);
    return `## ${topic}\n\n${formatTable(['Rule', 'Severity', 'What it asks for', 'Fix'], rows)}`;
  });
  return [INTRODUCTION, ...sections].join('\n');
}

test('rule ids are unique and kebab-case', () => {
  const ids = Object.values(RULES_BY_TOPIC).flatMap((rules) => rules.map(({ id }) => id));
  expect(ids.filter((id, index) => ids.indexOf(id) !== index || !/^[a-z]+(-[a-z\d]+)*$/.test(id))).toEqual([]);
});

test('docs/rules.md is current', async () => {
  await expect(formatReference()).toMatchFileSnapshot('../../docs/rules.md');
});
