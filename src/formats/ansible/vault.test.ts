import { expect, test } from 'vitest';
import { inputOf, manifest, open, print, printedNames } from './testing.ts';

const SEALED = '$ANSIBLE_VAULT;1.1;AES256\n6162\n';
const VALUE = '!vault "$ANSIBLE_VAULT;1.1;AES256 6162"';
const ROLE = { 'templates/a.j2': manifest('{{ db.password }}'), 'tasks/main.yml': '- template: {src: a.j2}' };
const PLAIN = 'db: {password: plain}';

test.each([
  ['defaults/main.yml', `db: {user: a, password: ${VALUE}}`, { db: { user: 'a' } }],
  ['vars/main.yml', `db: {password: ${VALUE}}`, { db: {} }],
])('a vaulted key in %s is a required secret', (file, text, defaults) => {
  const addon = open({ ...ROLE, [file]: text });
  expect(addon.defaults).toEqual(defaults);
  expect(addon.undeclared).toMatchObject([{ path: ['db', 'password'], required: true, secret: true }]);
  expect(() => print(addon)).toThrow(expect.objectContaining({ field: ['db', 'password'] }));
  expect(addon.render(inputOf(PLAIN)).notes).toEqual([]);
});

test.each<[string, Record<string, string>, Record<string, string>]>([
  ['vars/main.yml', { 'vars/main.yml': SEALED }, {}],
  ['defaults/main/vault.yml', { 'defaults/main/vault.yml': SEALED }, {}],
  ['vars/v.yml', { 'vars/v.yml': SEALED, 'tasks/main.yml': `- include_vars: v.yml\n${ROLE['tasks/main.yml']}` }, {}],
  ['group_vars/all/v.yml', {}, { 'hosts.ini': 'h', 'group_vars/all/v.yml': SEALED }],
  ['group_vars/all/v.yml', {}, { 'group_vars/all/a.yml': 'a: 1', 'group_vars/all/v.yml': SEALED }],
])('the encrypted file %s is named, and what it may hold is asked for', (name, files, values) => {
  const addon = open({ ...ROLE, ...files });
  expect(addon.undeclared).toMatchObject([{ path: ['db', 'password'], required: true }]);
  expect(() => print(addon, inputOf(values))).toThrow(`if it is encrypted in ${name}`);
  const entered = inputOf(addon.combineValues(inputOf({ ...values, 'own.yml': PLAIN }).layers));
  expect(printedNames(addon, entered)).toEqual(['plain']);
  expect(addon.render(entered).notes).toMatchObject([
    { rule: 'vault-not-read', message: expect.stringContaining(name) },
  ]);
});

test('cipher text is never printed', () => {
  const looking = open({ 'templates/a.j2': manifest("{{ lookup('file', 'key') }}"), 'files/key': SEALED });
  expect(() => print(looking)).toThrow('files/key is encrypted');
  const { parts, notes } = open({ 'templates/a.yml.j2': SEALED }).render(inputOf());
  expect([parts, notes]).toMatchObject([[], [{ rule: 'vault-not-read' }]]);
});
