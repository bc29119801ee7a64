import { deepEqual, ok } from 'node:assert/strict';
import { ansibleFormat } from '../../../src/formats/ansible/format.ts';
import { filesOf } from '../../../src/formats/ansible/testing.ts';
import { harmlessTasks } from '../ansible/harmless-tasks.ts';
import { bodyOf, inputOf, inScratch, loggedOutputs, runPlays, writeInto } from '../ansible/support.ts';
import type { Suite } from '../suite.ts';

const probe = (name: string): string =>
  `apiVersion: v1\nmetadata: ${name} {{ role_name }} {{ [a, b, c, d, e] | map('default', '-') | join(' ') }}\n`;
const OWN = '- template: {src: own.j2, dest: x}\n';

/** Each case adds to these, and its play runs the role `main`. */
const ROLES = {
  'main/templates/own.j2': probe('own'),
  'main/defaults/main.yml': 'a: main\nb: main',
  'main/tasks/main.yml': OWN,
  'other/templates/other.j2': probe('other'),
  'other/defaults/main.yml': 'b: other\nc: other\ne: other',
  'other/vars/main.yml': 'd: other',
  'other/tasks/main.yml': '- template: {src: other.j2, dest: x}',
};
const INVENTORY = 'h e=inventory flavour=two\n';

const CASES: Record<string, Record<string, string>> = {
  'a dependency': { 'main/meta/main.yml': 'dependencies: [other]' },
  'dependencies with arguments and conditions': {
    'main/meta/main.yml':
      'dependencies: [{role: other, d: 1, e: 1}, {role: other, vars: {c: 2, e: 2}}, {role: other, d: 1, e: 1}, {role: other, c: 3, when: a != "main"}]',
  },
  'a dependency of a dependency': {
    'main/meta/main.yml': 'dependencies: [{role: middle, a: argument}]',
    'middle/meta/main.yml': 'dependencies: [other]',
    'middle/defaults/main.yml': 'b: middle\nc: middle',
  },
  include_role: { 'main/tasks/main.yml': `${OWN}- include_role: {name: other}\n${OWN}` },
  'include_role in a loop': {
    'main/tasks/main.yml': `${OWN}- {include_role: {name: other}, vars: {d: "{{ item }}", e: task}, loop: [1, 2, 3], when: item != 2}`,
  },
  import_role: { 'main/tasks/main.yml': `${OWN}- {import_role: {name: other}, vars: {c: task}}\n${OWN}` },
  'tasks_from, with a template of the including role': {
    'main/tasks/main.yml': '- include_role: {name: other, tasks_from: more}',
    'other/tasks/more.yml': OWN,
  },
  "a task's vars above the inventory": { 'main/tasks/main.yml': `${OWN}  vars: {e: task}` },
  'computed file names': {
    'main/tasks/main.yml':
      '- include_vars: "{{ flavour }}.yml"\n- {include_tasks: "step-{{ item }}.yml", loop: [y, x]}',
    'main/vars/one.yml': 'c: one',
    'main/vars/two.yml': 'c: two',
    ...Object.fromEntries(['x', 'y', 'z'].map((name) => [`main/tasks/step-${name}.yml`, `${OWN}  vars: {d: ${name}}`])),
  },
};

export const suite: Suite = {
  name: 'Ansible: roles that include roles, tasks and variables',
  tools: ['ansible-playbook'],
  async run(report) {
    for (const [name, own] of Object.entries(CASES)) {
      const texts = Object.fromEntries(
        Object.entries({ ...ROLES, ...own }).map(([path, text]) => [`roles/${path}`, text]),
      );
      await report.check(name, () =>
        inScratch(async (folder) => {
          for (const [path, text] of Object.entries({ ...texts, 'hosts.ini': INVENTORY })) {
            writeInto(folder, path, path.includes('/tasks/') ? JSON.stringify(harmlessTasks('any', text, [])) : text);
          }
          const theirs = loggedOutputs(runPlays(folder, [{ hosts: 'all', roles: ['main'] }], 'hosts.ini'));
          const addon = ansibleFormat.load(ansibleFormat.select(filesOf(texts), 'roles/main'), 'roles/main', '');
          const { parts } = addon.render(inputOf([{ name: 'hosts.ini', text: INVENTORY }]));
          ok(theirs.length, 'Ansible rendered nothing');
          deepEqual(
            parts.map(bodyOf),
            theirs.map(({ text }) => text),
          );
        }),
      );
    }
  },
};
