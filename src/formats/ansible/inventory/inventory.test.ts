import { expect, test } from 'vitest';
import { readValues } from '../../../data/yaml/values.ts';
import { inputOf, open, print } from '../testing.ts';

function flatten(template: string, files: Record<string, string>): object {
  return readValues(open({ 'a.j2': template }).combineValues(inputOf(files).layers), 'python');
}

test.each([
  [
    'ranges and ports',
    { hosts: 'z\n[web]\nw[08:10]:22\n[db]\nd-[a:b] # x' },
    { all: ['z', 'w08', 'w09', 'w10', 'd-a', 'd-b'], ungrouped: ['z'], web: ['w08', 'w09', 'w10'], db: ['d-a', 'd-b'] },
  ],
  [
    'children',
    { 'i.ini': '[top:children]\nb\na\n[a]\nx\n[b]\ny' },
    { all: ['x', 'y'], ungrouped: [], top: ['x', 'y'], b: ['y'], a: ['x'] },
  ],
  [
    'YAML',
    { 'i.yml': 'all:\n  hosts: {x: , y: }\n  children:\n    a: {hosts: {y: }}\n    b:' },
    { all: ['x', 'y'], ungrouped: ['x'], a: ['y'], b: [] },
  ],
  [
    "Kubespray's implied group",
    { 'i.ini': '[kube_control_plane]\nc\n[kube_node]\nn' },
    { all: ['c', 'n'], ungrouped: [], kube_control_plane: ['c'], kube_node: ['n'], k8s_cluster: ['c', 'n'] },
  ],
])('groups from %s', (_name, files, groups) => {
  expect(flatten('{{ groups }}', files)).toEqual({ groups });
});

test.each([
  ['x=1', 1],
  ['x=True', true],
  ['x=true', 'true'],
  ['x="a b" # c', 'a b'],
  ['x="[1, \'a\']"', [1, 'a']],
  ['x=10.0.0.1', '10.0.0.1'],
])('the INI value %s', (assignment, x) => {
  expect(flatten('{{ x }}', { 'hosts.ini': `h ${assignment}` })).toEqual({ x });
});

test('the rendering host gets its variables in the order of precedence, and only those that are reached', () => {
  const files = {
    'inv/hosts.ini':
      '[kube_node]\nn\n[kube_control_plane]\nc e=line f=line\n[kube_control_plane:vars]\na=ini\nb=ini\n[k8s_cluster:children]\nkube_control_plane',
    'inv/group_vars/all/all.yml': 'b: all\nc: all\nd: all\nansible_password: x\nhelper: 1',
    'inv/group_vars/k8s_cluster.yml': 'c: "{{ helper }}"\nd: cluster',
    'inv/group_vars/kube_control_plane': 'd: plane\ne: plane',
    'inv/group_vars/kube_node.yml': 'a: node',
    'inv/host_vars/c.yml': 'f: file\ng: file',
    'inv/patches/p.yml': '- not values',
    'inv/README.md': 'Text',
    'inv/hosts.ini.bak': '[kube_control_plane]\nold',
    mine: 'g: mine',
  };
  expect(flatten('{{ [a, b, c, d, e, f, g] }}', files)).toEqual({
    a: 'ini',
    b: 'all',
    c: '{{ helper }}',
    helper: 1,
    d: 'plane',
    e: 'line',
    f: 'file',
    g: 'mine',
  });
});

test("each host keeps its own variables, and does not get the rendering host's", () => {
  const addon = open({
    'a.j2':
      "{{ inventory_hostname }} {{ group_names }}{% for h in groups.all %} {{ hostvars[h].ip | default('none') }}/{{ hostvars[h]['zone'] }}{% endfor %}",
  });
  const input = inputOf({ 'hosts.ini': '[b]\nx ip=1 secret=s\ny ip=2\nz\n[a]\nx\n[all:vars]\nzone=eu' });
  expect(print(addon, input)).toBe("x ['a', 'b'] 1/eu 2/eu none/eu");
  expect(addon.combineValues(input.layers)).not.toContain('secret');
});

test("an inventory loses to the role's vars, and says what it left out", () => {
  const addon = open({ 'vars/main.yml': 'x: 1', 'templates/a.j2': '{{ x }}' });
  const files = { 'hosts.ini': 'h x=2', 'group_vars/all/vault.yml': '$ANSIBLE_VAULT;1.1;AES256\n61' };
  expect(addon.combineValues(inputOf(files).layers)).toMatch(
    /^# group_vars\/all\/vault.yml is encrypted.*\n# The inventory's x is left out.*\n$/,
  );
});

test.each([
  ['{% set h = hostvars[inventory_hostname] %}\n{{ h.rack_a }}', 'x'],
  ["{{ lookup('vars', 'rack_' ~ 'a') }}", 'x'],
  ["{{ vars['rack_a'] }}", '{{ other }}'],
])('%j keeps the variables that it names indirectly', (template, text) => {
  expect(print(open({ 'a.j2': template }), inputOf({ 'hosts.ini': 'h rack_a="{{ other }}" other=x' }))).toBe(text);
});

test('values that only look like an inventory stay values', () => {
  expect(flatten('{{ ingress }}', { 'values.yml': 'ingress: {hosts: {a: b}}' })).toEqual({
    ingress: { hosts: { a: 'b' } },
  });
});

test.each([
  ['[a]\nh x', 'name=value', 2],
  ['[a]\nh x="1', 'quote', 2],
  ['[a:other]', ':vars or :children', 1],
  ['h[1:999999999]', 'limit', 1],
  ['[a:children]\nb\n[b:children]\na', 'contain each other', undefined],
])('refuses %j', (text, message, line) => {
  expect(() => flatten('', { 'hosts.ini': text })).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(message),
      place: line ? { file: 'hosts.ini', line } : {},
    }),
  );
});

test("a playbook's group_vars win over the inventory's of the same rank, and a folder hides a file", () => {
  const files = {
    'prod/hosts.ini': '[g]\nh',
    'prod/group_vars/all/a.yml': 'a: inventory\nd: folder',
    'prod/group_vars/all.yml': 'd: file',
    'prod/group_vars/g.yml': 'b: inventory\nc: inventory',
    'group_vars/all.yml': 'a: playbook\nb: playbook',
    'group_vars/g.yml': 'c: playbook',
  };
  expect(print(open({ 'a.j2': '{{ a }} {{ b }} {{ c }} {{ d }}' }), inputOf(files))).toBe(
    'playbook inventory playbook folder',
  );
});

test("one host's own value is exported with a remark", () => {
  const addon = open({ 'a.j2': '{{ ip }} {{ zone }}' });
  const input = inputOf({ 'hosts.ini': '[g]\nh ip=10.0.0.1\nother\n[g:vars]\nzone=a' });
  expect(print(addon, input)).toBe('10.0.0.1 a');
  expect(addon.exportValues(input).text).toMatch(/^# ip is set for the host h alone.*\nzone: a\nip: /);
});

test('groups that no template names count as read', () => {
  const { reads } = open({ 'a.j2': '{{ groups.g }}' }).render(inputOf({ 'hosts.ini': '[g]\nh\n[other]\ni' }));
  expect(reads()).toContainEqual(['groups']);
});

test.each(['\r\n', '\r'])('lines may end in %j', (end) => {
  expect(print(open({ 'a.j2': '{{ a }}' }), inputOf({ hosts: ['[g]', 'h', '[g:vars]', 'a=x', ''].join(end) }))).toBe(
    'x',
  );
});
