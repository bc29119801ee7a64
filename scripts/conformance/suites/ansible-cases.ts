import { equal, throws } from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readFiles } from '../../../src/cli/read-files.ts';
import { ansibleFormat } from '../../../src/formats/ansible/format.ts';
import { TemplateError } from '../../../src/template/errors.ts';
import { inputOf } from '../ansible/support.ts';
import { type Suite, sharedPath } from '../suite.ts';

const ORIGINALS = {
  'metrics-server': 'metrics-server-deployment.yaml.j2',
  'dnsmasq-autoscaler': 'dnsmasq-autoscaler.yml.j2',
  netchecker: 'netchecker-agent-hostnet-ds.yml.j2',
};

export const suite: Suite = {
  name: "Ansible: Kubespray's old templates against their recorded output",
  tools: [],
  async run(report) {
    for (const [id, template] of Object.entries(ORIGINALS)) {
      const cases = sharedPath('cases', id);
      const original = sharedPath('originals', template);
      if (!cases || !original) {
        report.skip(id, 'the recorded cases are not here');
        continue;
      }
      const addon = ansibleFormat.load(readFiles(original), template, template);
      const builtin = ansibleFormat.load(readFiles(join(import.meta.dirname, '../../../src/addons', id)), '', id);
      for (const name of readdirSync(cases)) {
        const read = (file: string): string => readFileSync(join(cases, name, file), 'utf8');
        const input = inputOf([{ name: 'values.yaml', text: read('values.yaml') }]);
        const print = (): string =>
          addon
            .render(input)
            .parts.map(({ text }) => text)
            .join('');
        await report.check(`${id}/${name}`, () => {
          if (existsSync(join(cases, name, 'expected.yaml'))) return equal(print(), read('expected.yaml'));
          throws(print, (error) => error instanceof TemplateError && error.message.includes(read('error.txt').trim()));
        });
        await report.check(`${id}/${name}: the built-in reads every variable that the original reads`, () => {
          if (!existsSync(join(cases, name, 'expected.yaml'))) return void builtin.render(input);
          const taken = new Set(
            builtin
              .render(input)
              .reads()
              .map(([variable]) => variable),
          );
          const lost = addon
            .render(input)
            .reads()
            .filter(([variable]) => !taken.has(variable));
          equal(lost.join(', '), '');
        });
      }
    }
  },
};
