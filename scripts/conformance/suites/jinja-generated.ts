import assert from 'node:assert/strict';
import { ourAnswer, scopeOf } from '../../../src/template/jinja/fixtures/rows.ts';
import { askAnsible } from '../jinja/ask.ts';
import { generateBatches } from '../jinja/generate.ts';
import type { Suite } from '../suite.ts';

export const suite: Suite = {
  name: 'Jinja: generated expressions and values, against Ansible',
  tools: ['ansible'],
  async run(report) {
    const batches = generateBatches(Number(process.env.ADDONSMITH_SEED ?? 1), 100, 45);
    const answers = askAnsible(batches);
    for (const [index, { variables, templates }] of batches.entries()) {
      const scope = scopeOf(variables);
      await report.check(`batch ${index}`, () => {
        const differences = templates
          .map((template, row) => ({ template, ansible: answers[index]?.[row], ours: ourAnswer(template, scope) }))
          .filter(({ ansible, ours }) => ansible !== ours);
        assert.ok(!differences.length, `${differences.map((one) => JSON.stringify(one)).join('\n')}\n${variables}`);
      });
    }
    const all = answers.flat();
    report.figure(
      `${all.length} expressions, of which Ansible refuses ${all.filter((answer) => answer === null).length}`,
    );
  },
};
