import { expect, test } from 'vitest';
import { manifest, open } from '../testing.ts';

test.each([
  ['{{ a }}', [{ path: ['a'], required: true }]],
  ['{{ a | default(3) }}', [{ path: ['a'], required: false, help: 'Unset, the template uses 3.' }]],
  [
    '{% if a %}{{ b }}{% endif %}',
    [
      { path: ['a'], required: true, type: 'boolean' },
      { path: ['b'], required: false },
    ],
  ],
  ['{% if a %}{{ a }}{% endif %}', [{ path: ['a'], type: undefined }]],
  ['{% for x in a %}{{ x.y }}{% endfor %}', [{ path: ['a'], type: 'array' }]],
  ['{{ a.b }}{{ a.c[0].d }}', [{ path: ['a', 'b'] }, { path: ['a', 'c'], type: 'array' }]],
  ['{{ a.b }}{{ a | to_json }}', [{ path: ['a'], type: 'object' }]],
  ['{{ ansible_default_ipv4.address }}', [{ path: ['ansible_default_ipv4', 'address'], required: true }]],
  ["{{ groups['etcd'] | length }}", [{ path: ['groups', 'etcd'], type: 'array', required: true }]],
  ["{{ lookup('env', 'HOME') }}", [{ path: ['lookup_env', 'HOME'], required: false }]],
  ['{{ kube_version }}{{ ansible_managed }}{{ role_name }}', [{ path: ['kube_version'], required: false }]],
  ['{{ a', []],
])('%s asks for its variables', (template, undeclared) => {
  expect(open({ 'a.j2': template }).undeclared).toMatchObject(undeclared);
});

test("a role's form holds what its templates and their conditions reach", () => {
  const addon = open({
    'defaults/main.yml': 'a: "{{ b }}"\nb: "{{ fact }}"\nwanted: false\nunused: 1\nsealed: !vault |\n  61',
    'vars/main.yml': 'fixed: 1',
    'tasks/main.yml':
      '- {template: {src: a.j2}, vars: {own: 1}}\n- {template: {src: b.j2}, when: wanted}\n- {command: x, when: other}',
    'templates/a.j2': manifest('{{ [a, own, fixed, sealed] }}'),
    'templates/b.j2': manifest('{{ optional }}'),
  });
  expect(addon.defaults).toEqual({ a: '{{ b }}', b: '{{ fact }}', wanted: false });
  expect(addon.undeclared).toMatchObject([
    { path: ['sealed'], required: true, secret: true },
    { path: ['fact'], required: true },
    { path: ['optional'], required: false },
  ]);
});

test('a key that a default map lacks is asked for', () => {
  const addon = open({
    'defaults/main.yml': 'm: {a: 1}',
    'templates/a.j2': manifest('{{ m.a }}{{ m.b }}{{ m.keys() | list }}'),
  });
  expect(addon.undeclared).toMatchObject([{ path: ['m', 'b'], required: true }]);
});

test('argument_specs describe the variables', () => {
  const addon = open({
    'templates/a.j2': '{{ [mode, users] }}',
    'meta/argument_specs.yml': `
argument_specs:
  main:
    short_description: A demo.
    options:
      mode: {choices: [a, b], required: true, description: [One., Two.]}
      users: {type: list, elements: dict, options: {id: {type: int}, key: {type: path, no_log: true}}}
      unused: {type: bool, required: true}`,
  });
  expect(addon.description).toBe('A demo.');
  expect(addon.schema).toEqual({
    type: 'object',
    required: ['mode'],
    properties: {
      mode: { type: ['string', 'number'], enum: ['a', 'b'], description: 'One. Two.' },
      users: {
        type: 'array',
        items: { type: 'object', properties: { id: { type: 'integer' }, key: { type: 'string', 'x-secret': true } } },
      },
    },
  });
});
