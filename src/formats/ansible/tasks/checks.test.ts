import { expect, test } from 'vitest';
import type { Addon } from '../../addon.ts';
import { inputOf, manifest, open } from '../testing.ts';

function roleWith(tasks: string): Addon {
  return open({
    'templates/a.j2': manifest('a'),
    'defaults/main.yml': 'mode: ipvs\nstrict: false',
    'tasks/main.yml': `${tasks}\n- template: {src: a.j2}`,
  });
}

test.each<[string, string, string[] | undefined]>([
  ['- {fail: {msg: "{{ mode }} needs more"}, when: "mode == \'ipvs\' and not strict"}', 'ipvs needs more', ['strict']],
  ['- {fail: {msg: mode is wrong}, when: [mode, not strict]}', 'mode is wrong', ['mode']],
  ['- assert: {that: [mode, strict], fail_msg: No.}', 'No', ['strict']],
  ['- {assert: {that: token is defined}}', 'token is defined does not hold', ['token']],
  ['- {name: Named, assert: {that: strict}, when: "inventory_hostname == groups.a[0]"}', 'Named', ['strict']],
  ['- {name: Quiet, fail: {msg: "{{ mode }}"}, no_log: true}', 'Quiet', undefined],
])('%s is a warning', (tasks, text, field) => {
  const { notes, parts } = roleWith(tasks).render(inputOf());
  expect(notes).toMatchObject([{ rule: 'task-fails', message: expect.stringContaining(`: ${text}.`), field }]);
  expect(parts).toHaveLength(1);
});

test.each([
  '- {fail: {}, when: strict}',
  '- {fail: {}, when: unknown > 1}',
  '- {fail: {}, ignore_errors: true}',
  '- {block: [{fail: {}}], rescue: []}',
  '- {fail: {}, when: "mode and \'x\' not in group_names"}',
  '- assert: {that: ansible_kernel is defined}',
  '- {command: x, register: r}\n- assert: {that: r is defined}',
  '- {command: x, register: r}\n- {when: r.rc, block: [{fail: {}}]}',
])('%j is none', (tasks) => expect(roleWith(tasks).render(inputOf()).notes).toEqual([]));

test('a check reads the inventory, and its variables with a default are fields', () => {
  const addon = roleWith('- assert: {that: [strict, retired is not defined]}');
  expect([addon.defaults, addon.undeclared]).toEqual([{ strict: false }, []]);
  expect(addon.render(inputOf({ 'hosts.ini': 'h strict=True' })).notes).toEqual([]);
});
