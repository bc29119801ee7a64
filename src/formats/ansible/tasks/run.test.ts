import { expect, test } from 'vitest';
import { inputOf, manifest, open, printedNames } from '../testing.ts';

const TEMPLATES = {
  'templates/a.j2': manifest('a'),
  'templates/b.j2': manifest("b{{ suffix | default('') }}"),
  'templates/config.j2': 'key=1\n',
  'files/static.yml': manifest('{{ static }}'),
  'tasks/more.yml': '- template: {src: b.j2}\n- include_tasks: more.yml',
  'vars/extra.yml': 'suffix: -extra',
};
const A = '- template: {src: a.j2}\n';
const B = '- template: {src: b.j2}\n';

test.each([
  ['keeps the order of the list', '- {template: {src: "{{ item }}.j2"}, loop: [b, a]}', '', ['b', 'a']],
  ['leaves out what no task names', A, '', ['a']],
  ['takes one line of arguments', '- {ansible.builtin.template: "dest=x src={{ \'a\' }}.j2"}', '', ['a']],
  ['follows a condition', `${A}${B}  when: wanted`, 'wanted: false', ['a']],
  ["follows a block's condition", `${A}- {when: [true, n > 1], block: [{template: {src: b.j2}}]}`, 'n: 1', ['a']],
  [
    'follows a condition on the item',
    '- {template: {src: "{{ item.f }}"}, when: item.k, with_items: [{f: a.j2, k: no}, [{f: b.j2, k: yes}]]}',
    '',
    ['b'],
  ],
  [
    'loops over a dict',
    '- {template: {src: "{{ t.key }}.j2"}, with_dict: {a: 1}, loop_control: {loop_var: t}}',
    '',
    ['a'],
  ],
  ['passes over the choice of a host', `${A}  when: inventory_hostname == groups['x'] | last`, '', ['a']],
  ['keeps the rest of that condition', `${A}${B}  when: "'x' in group_names and wanted"`, 'wanted: false', ['a']],
  ["passes over a host's answer", `- {command: x, register: r}\n${A}  when: r is defined and r.rc == 0`, '', ['a']],
  [
    'builds a list from facts',
    '- set_fact: {l: [a]}\n- {set_fact: {l: "{{ l + [item] }}"}, loop: [b], when: more}\n- {template: {src: "{{ item }}.j2"}, loop: "{{ l }}"}',
    'more: true',
    ['a', 'b'],
  ],
  [
    "sets no fact on a host's answer",
    `- {command: x, register: r}\n- {when: r.ok, block: [{set_fact: {suffix: x}}]}\n${B}`,
    '',
    ['b'],
  ],
  ["renders once for each task's vars", `${B}${B}  vars: {suffix: "-2"}`, '', ['b', 'b-2']],
  ['includes tasks, but not for ever', '- import_tasks: more.yml', '', ['b']],
  ['includes variables', `- include_vars: extra.yml\n${B}`, '', ['b-extra']],
  [
    'sees a template piped to kubectl',
    `- {command: {cmd: x, stdin: "{{ lookup('template', item) }}"}, loop: [a.j2]}`,
    '',
    ['a'],
  ],
  ['copies a manifest as it is', `${A}- copy: {src: static.yml}`, '', ['a', '{{ static }}']],
  [
    'reads back what it wrote',
    `- template: {src: config.j2, dest: c}\n- {slurp: {src: c}, register: r}\n${B}  vars: {suffix: "{{ r.content }}"}`,
    '',
    ['ba2V5PTEK'],
  ],
  ['shows all when a loop cannot be followed', '- {template: {src: "{{ item }}"}, with_fileglob: "*"}', '', ['a', 'b']],
])('a role %s', (_name, tasks, values, names) => {
  expect(printedNames(open({ ...TEMPLATES, 'tasks/main.yml': tasks }), inputOf(values))).toEqual(names);
});

test('a condition that cannot be decided holds, with a note at the missing value', () => {
  const addon = open({ ...TEMPLATES, 'tasks/main.yml': `${A}  when: ansible_os_family == 'Debian'` });
  expect(printedNames(addon)).toEqual(['a']);
  expect(addon.render(inputOf()).notes).toMatchObject([{ rule: 'task-undecided', field: ['ansible_os_family'] }]);
});

test('a fact that cannot be computed names the value that it lacks', () => {
  const addon = open({
    'templates/a.j2': manifest('{{ f | default(1) }}'),
    'tasks/main.yml': `- set_fact: {f: "{{ g }}-x"}\n${A}`,
  });
  expect(() => addon.render(inputOf())).toThrow(expect.objectContaining({ field: ['g'] }));
});

test("the user's switches win over the tasks, and keep a task's vars", () => {
  const addon = open({ ...TEMPLATES, 'tasks/main.yml': `${A}${B}  when: false\n  vars: {suffix: "-2"}` });
  const input = inputOf('', { settings: { templates: { 'templates/a.j2': false, 'templates/b.j2': true } } });
  expect(printedNames(addon, input)).toEqual(['b-2']);
  expect(addon.render(input).switches).toEqual([
    { file: 'templates/a.j2', on: false },
    { file: 'templates/b.j2', on: true },
    { file: 'templates/config.j2', on: true },
  ]);
});

test('without tasks, every template is rendered but for those that others include', () => {
  const addon = open({
    'templates/a.j2': `${manifest('a')}---\n{% include 'b.j2' %}`,
    'templates/b.j2': manifest('b'),
  });
  expect(printedNames(addon)).toEqual(['a', 'b']);
});

test('loops within loops end at the budget', () => {
  const tasks = '- {include_tasks: inner.yml, loop: "{{ range(9000) | list }}"}';
  const inner = '- {template: {src: a.j2}, loop: "{{ range(9000) | list }}", when: false}';
  expect(() => printedNames(open({ ...TEMPLATES, 'tasks/main.yml': tasks, 'tasks/inner.yml': inner }))).toThrow(
    'limit',
  );
});
