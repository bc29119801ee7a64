import type { Finding } from '../../data/finding.ts';
import type { Json } from '../../data/json.ts';
import { formatPath, getAt } from '../../data/path.ts';
import type { YamlDialect } from '../../data/yaml/values.ts';
import { type CheckInput, createCheck, type FieldReport } from '../check/check.ts';
import type { GuideSchema } from './schema.ts';

type Check = (input: CheckInput) => FieldReport;

/** The rules that come from a field's type, format and limits, as opposed to those that a guide spells out. */
const KEYWORD_RULE = /^(value-|unquoted-text$)/;

/** The addon's own check, unchanged, with the guide's findings after it. */
export function withGuideCheck(own: Check, schema: GuideSchema, dialect: YamlDialect): Check {
  const guided = createCheck({ root: schema.root, dialect, curated: true, undeclared: [], fieldPaths: [] });
  return (input) => {
    const { values, overrides } = input;
    const report = own(input);
    const picked = schema.pick(values);
    const added = guided({ ...input, values: picked, overrides: schema.pick(overrides) });
    const reported = new Set(report.findings.map(({ field = [] }) => formatPath(field)));
    const findings = added.findings.flatMap((finding): Finding[] => {
      const { rule, field = [] } = finding;
      if (rule === 'unknown-value' || isTemplate(getAt(values, field))) return [];
      if (!KEYWORD_RULE.test(rule)) return [finding];
      // A guide only warns, since another version of the chart may accept more than the guide lists.
      const isNews = (getAt(overrides, field) ?? '') !== '' && !reported.has(formatPath(field));
      return isNews ? [{ ...finding, severity: 'warning' }] : [];
    });
    // The guide took these fields from the addon's own sections, so one that the user has set must stay in sight.
    const hidden = added.hidden.filter((path) => getAt(overrides, path) === undefined);
    return { findings: [...report.findings, ...findings], hidden: [...report.hidden, ...hidden] };
  };
}

/** Charts render many one-line values as templates, and then the text says nothing of the result. */
function isTemplate(value: Json | undefined): boolean {
  return typeof value === 'string' && value.includes('{{') && !value.includes('\n');
}
