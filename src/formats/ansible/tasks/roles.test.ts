import { expect, test } from 'vitest';
import { inputOf, manifest, open, print, printedNames } from '../testing.ts';

const OWN = '- template: {src: own.j2}\n';
const ROLES = {
  'main/templates/own.j2': manifest("own-{{ a }}-{{ b | default('none') }}"),
  'main/defaults/main.yml': 'a: main',
  'main/tasks/main.yml': OWN,
  'other/templates/other.j2': manifest('{{ role_name }}-{{ a }}-{{ b }}'),
  'other/templates/unused.j2': manifest('unused'),
  'other/defaults/main.yml': 'a: default\nb: default',
  'other/tasks/main.yml': '- template: {src: other.j2}',
  'other/tasks/more.yml': OWN,
};
const tasks = (text: string): Record<string, string> => ({ 'main/tasks/main.yml': text });
const depends = (list: string): Record<string, string> => ({ 'main/meta/main.yml': `dependencies: ${list}` });

test.each<[string, Record<string, string>, string, string[]]>([
  ['runs a dependency first', depends('[other]'), '', ['other-default-default', 'own-main-default']],
  [
    'runs it once for each set of arguments, which beat the values',
    depends('[{role: other, b: 1}, {role: other, vars: {b: 2}}, {role: other, b: 1}, {role: other, when: false}]'),
    'b: user',
    ['other-default-1', 'other-default-2', 'own-main-user'],
  ],
  [
    "keeps an included role's defaults from its own tasks",
    tasks(`- include_role: {name: other}\n${OWN}`),
    '',
    ['other-default-default', 'own-main-none'],
  ],
  [
    "sees an imported role's defaults",
    tasks(`${OWN}- import_role: name=a.b.other`),
    'a: user',
    ['own-user-default', 'other-user-default'],
  ],
  ['lends its templates', tasks('- include_role: {name: other, tasks_from: more.yml}'), '', ['own-default-default']],
  ['includes itself, but not for ever', tasks(`${OWN}- include_role: {name: main}`), '', ['own-main-none']],
  [
    'follows a computed file name',
    {
      ...tasks('- include_vars: "{{ a }}.yml"\n- {include_tasks: "s-{{ item }}.yml", loop: [2]}'),
      'main/vars/x.yml': 'b: x',
      'main/vars/y.yml': 'b: y',
      'main/tasks/s-1.yml': `${OWN}  vars: {a: 1}`,
      'main/tasks/s-2.yml': `${OWN}  vars: {a: 2}`,
    },
    'a: x',
    ['own-2-x'],
  ],
])('a role %s', (_name, files, values, names) => {
  expect(printedNames(open({ ...ROLES, ...files }, 'main'), inputOf(values))).toEqual(names);
});

test("another role's manifest names that role, and its variables are fields", () => {
  const addon = open({ ...ROLES, ...tasks('- include_role: {name: other}') }, 'main');
  expect(print(addon)).toContain('# Source: other/templates/other.j2\n');
  expect(addon.defaults).toEqual({ a: 'main', b: 'default' });
});

test('a role that is not among the files gets a note', () => {
  const { notes } = open({ ...ROLES, ...depends('[gone, {role: off, when: false}]') }, 'main').render(inputOf());
  expect(notes).toMatchObject([{ rule: 'task-undecided', message: expect.stringContaining('gone') }]);
});

test('a file of variables that a fact picks asks for the fact', () => {
  const addon = open({
    'templates/a.j2': manifest('{{ package }}'),
    'tasks/main.yml': '- include_vars: "{{ ansible_os_family }}.yml"\n- template: {src: a.j2}',
    'vars/Debian.yml': 'package: deb',
  });
  expect(addon.undeclared).toMatchObject([{ path: ['ansible_os_family'] }]);
  expect(() => print(addon)).toThrow(expect.objectContaining({ field: ['ansible_os_family'] }));
  expect(printedNames(addon, inputOf({ 'hosts.ini': 'h ansible_os_family=Debian' }))).toEqual(['deb']);
});

test.each([
  ['trim_blocks: no', '{% if x %}\na{% endif %}', '\na\n'],
  ['lstrip_blocks: "{{ x }}"', '  {% if x %}a{% endif %}', 'a\n'],
  ['variable_start_string: "[[", variable_end_string: "]]"', '{{ theirs }} [[ x ]]', '{{ theirs }} True\n'],
  ["newline_sequence: '\\r\\n'", 'a\n{{ x }}\n', 'a\r\nTrue\r\n'],
])('the template module takes %s', (argument, template, text) => {
  const addon = open({ 'templates/a.j2': template, 'tasks/main.yml': `- template: {src: a.j2, ${argument}}` });
  expect(addon.render(inputOf('x: true')).parts[0]?.text).toBe(text);
  expect(addon.undeclared.map(({ path }) => path)).toEqual([['x']]);
});
