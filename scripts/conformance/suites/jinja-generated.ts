import assert from 'node:assert/strict';
import { TABLES } from '../../../src/template/jinja/filters/index.ts';
import { type Answer, namesUsedIn, ourAnswer, scopeOf } from '../../../src/template/jinja/fixtures/rows.ts';
import { askAnsible } from '../jinja/ask.ts';
import { FORMS } from '../jinja/forms.ts';
import { generateBatches } from '../jinja/generate.ts';
import type { Suite } from '../suite.ts';

/** Where an undefined value in a list is turned into text, Ansible prints its inner state. */
function isComparable(answer: Answer | undefined): boolean {
  return answer !== undefined && !answer?.includes('AnsibleUndefined(');
}

export const suite: Suite = {
  name: 'Jinja: generated templates and values, against Ansible',
  tools: ['ansible'],
  async run(report) {
    await report.check('every filter and test is generated', () => {
      for (const kind of ['filter', 'test'] as const) {
        const used = namesUsedIn(kind, Object.values(FORMS).flat());
        const offered = Object.values(TABLES[kind]).flatMap((table) => [...table.keys()]);
        assert.deepEqual(
          offered.filter((name) => !used.has(name)),
          [],
        );
      }
    });
    const batches = generateBatches(Number(process.env.ADDONSMITH_SEED ?? 1), 100);
    const { answers, missing } = askAnsible(batches);
    for (const name of missing) report.skip(`the templates that need ${name}`, 'it is not installed');
    for (const [index, { variables, templates }] of batches.entries()) {
      const scope = scopeOf(variables);
      await report.check(`batch ${index}`, () => {
        const differences = templates
          .map((template, row) => ({ template, ansible: answers[index]?.[row], ours: ourAnswer(template, scope) }))
          .filter(({ ansible, ours }) => isComparable(ansible) && ansible !== ours);
        assert.ok(!differences.length, `${differences.map((one) => JSON.stringify(one)).join('\n')}\n${variables}`);
      });
    }
    const all = answers.flat().filter(isComparable);
    report.figure(
      `${all.length} templates, of which Ansible refuses ${all.filter((answer) => answer === null).length}`,
    );
  },
};
