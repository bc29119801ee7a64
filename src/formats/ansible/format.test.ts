import { describe, expect, test } from 'vitest';
import { pathsOf, traceLines } from '../../template/trace.ts';
import { ansibleFormat } from './format.ts';
import { findCheckout } from './layout.ts';
import { filesOf, inputOf, manifest, open, print, printedNames } from './testing.ts';

const WEB = 'k/roles/kubernetes-apps/web';
const CHECKOUT = {
  'k/roles/kubespray_defaults/defaults/main/a.yml':
    'kube_version: "{{ newest }}"\na: shared\nb: shared\nc: shared\nd: shared',
  'k/roles/kubespray_defaults/vars/main.yml': 'newest: 1.33.2\nd: shared-vars',
  'k/roles/common/defaults/main.yml': 'b: dependency\nc: dependency',
  [`${WEB}/meta/main.yml`]: 'dependencies: [{role: common}]',
  [`${WEB}/defaults/main.yml`]: 'c: own\nd: own\nunused: 1',
  [`${WEB}/tasks/main.yml`]: '- template: {src: web.yml.j2, dest: x}',
  [`${WEB}/templates/web.yml.j2`]: manifest('{{ a }} {{ b }} {{ c }} {{ d }} {{ kube_version }}'),
  'k/roles/etcd/tasks/main.yml': '[]',
  'k/roles/etcd/templates/etcd.env.j2': 'A=1',
  'k/README.md': '',
};

describe('entries', () => {
  test.each([
    ['one template', { 'a.yml.j2': '' }, ['a.yml.j2']],
    ['a role', { 'defaults/main.yml': '', 'templates/a.j2': '' }, ['']],
    [
      'roles beside a loose template',
      { 'r/a/templates/x.j2': '', 'r/b/templates/y/z.j2': '', 'c.j2': '' },
      ['r/a', 'r/b', 'c.j2'],
    ],
    ['a role whose templates have no .j2', { 'tasks/main.yml': '', 'templates/a.yml': '' }, ['']],
    ['a role with Jinja files of other uses', { 'templates/a.j2': '', 'molecule/Dockerfile.j2': '' }, ['']],
    ['a Helm chart', { 'Chart.yaml': '', 'templates/a.yaml': '', 'files/b.j2': '' }, []],
    ["a checkout's addon roles", CHECKOUT, [WEB]],
  ])('%s', (_name, texts, paths) => {
    expect(ansibleFormat.entries(filesOf(texts)).map(({ path }) => path)).toEqual(paths);
  });

  test.each([WEB, `${WEB}/templates/web.yml.j2`, 'k/roles/etcd'])('the selection for %s still offers it', (entry) => {
    const selected = ansibleFormat.select(filesOf(CHECKOUT), entry);
    expect(ansibleFormat.entries(selected).map(({ path }) => path)).toEqual([entry]);
    expect(selected.has('k/README.md')).toBe(false);
  });

  test.each([
    ['/src/k/roles/apps/web/', { roles: '/src/k/roles', entry: 'roles/apps/web' }],
    ['/src/other/roles/web', undefined],
  ])('the checkout around %s', (path, found) => {
    expect(findCheckout(path, (folder) => folder === '/src/k/roles/kubespray_defaults/defaults')).toEqual(found);
  });
});

describe('precedence', () => {
  const addon = open(CHECKOUT);

  test('runs from the shared defaults to vars, with the target above the defaults', () => {
    expect(printedNames(addon)).toEqual(['shared dependency own shared-vars 1.34.0']);
    expect(addon.defaults).toEqual({ a: 'shared', b: 'dependency', c: 'own' });
    expect(addon.defaultKubeVersion).toBe('1.33.2');
  });

  test('a value over vars takes effect, with a warning that group_vars would not', () => {
    expect(printedNames(addon, inputOf('d: mine'))).toEqual(['shared dependency own mine 1.34.0']);
    expect(addon.render(inputOf('d: mine')).notes).toMatchObject([{ rule: 'needs-extra-vars', field: ['d'] }]);
  });

  test.each([
    ['', undefined],
    ['kube_version: "{{ newest }}"', '1.33.2'],
  ])('the version that %j names', (values, version) => {
    expect(addon.kubeVersionOf(inputOf(values).layers)).toBe(version);
  });
});

describe('kube_version', () => {
  test.each([
    ["{{ kube_version is version('v1.11', '>=') }} {{ kube_version }}", [], 'True v1.34.0'],
    ["{{ kube_version is version('1.11', '>=') }} {{ kube_version }}", [], 'True 1.34.0'],
    ["{{ kube_version is version('v1.11', '>=') }} {{ kube_version }}", ['kube_version=1.10'], 'False v1.10'],
  ])('%s with --set %j', (template, set, text) => {
    expect(print(open({ 'a.j2': template }), inputOf('', { set }))).toBe(text);
  });

  test("a table that lacks the target is the target's fault", () => {
    const addon = open({ 'a.j2': '{{ tags[kube_version[:4]] }}' });
    expect(() => print(addon, inputOf("tags: {'1.33': a}"))).toThrow('does not know Kubernetes 1.34');
  });

  test("follows the spelling of the role's default", () => {
    const addon = open({
      'defaults/main.yml': 'kube_version: v1.20.1',
      'templates/a.j2': manifest('{{ kube_version }}'),
    });
    expect(printedNames(addon)).toEqual(['v1.34.0']);
  });
});

describe('output', () => {
  const role = {
    'templates/a.yml.j2': manifest('a', 'Deployment').trimEnd(),
    'templates/b.yml.j2': `${manifest('b', 'Service')}---\n${manifest('c', 'Namespace')}`,
    'templates/empty.yml.j2': `{% if false %}${manifest('d')}{% endif %}`,
    'templates/run.sh.j2': 'echo {{ greeting }}\n',
  };

  test('a role prints its manifests in apply order, each below its source', () => {
    expect(print(open(role))).toBe(
      `---\n# Source: demo/templates/b.yml.j2\n${role['templates/b.yml.j2']}---\n# Source: demo/templates/a.yml.j2\n${manifest('a', 'Deployment')}`,
    );
  });

  test('another file is only shown, and its failure is only a note', () => {
    const addon = open(role);
    expect(addon.render(inputOf('greeting: hi')).parts.at(-1)).toMatchObject({
      text: 'echo hi\n',
      use: 'text',
      printed: false,
    });
    expect(addon.render(inputOf()).notes).toMatchObject([{ rule: 'text-not-rendered', field: ['greeting'] }]);
  });

  test('a YAML template with nothing but an expression fails as a manifest does', () => {
    expect(() => print(open({ 'templates/a.yml.j2': '{{ objects | to_yaml }}' }))).toThrow(
      expect.objectContaining({ field: ['objects'] }),
    );
  });

  test('one template prints its bytes and nothing else, whatever it is', () => {
    expect(print(open({ 'a.j2': 'x={{ x }}' }), inputOf('x: 1.0'))).toBe('x=1.0');
  });

  test("a line depends on its task's condition", () => {
    const addon = open({
      'tasks/main.yml': '- {template: src=a.j2 dest=a, when: wanted}',
      'templates/a.j2': manifest('a'),
    });
    const [part] = addon.render(inputOf('wanted: true')).parts;
    expect(part && pathsOf(traceLines(part)[2]?.control)).toEqual([['wanted']]);
  });

  test.each([
    ['defaults/main.yml', 'a: [', { file: 'defaults/main.yml' }],
    ['tasks/main.yml', '- a\nb: 1', { file: 'tasks/main.yml', line: 2 }],
    ['values.schema.json', '{', { file: 'values.schema.json' }],
  ])('a broken %s is named', (name, text, place) => {
    expect(() => open({ [name]: text, 'templates/a.j2': '' })).toThrow(
      expect.objectContaining({ place: expect.objectContaining(place) }),
    );
  });
});

test('a byte order mark is printed as Ansible does, but not between the manifests of a role', () => {
  const template = `\ufeff${manifest("{{ x }}{{ lookup('file', 'f') | b64encode }}")}`;
  const files = { 'templates/a.j2': template, 'files/f': '\ufeff', 'defaults/main.yml': '\ufeffx: a' };
  expect(print(open(files, 'templates/a.j2'))).toBe(`\ufeff${manifest('a77u/')}`);
  expect(print(open(files))).toBe(`---\n# Source: demo/templates/a.j2\n${manifest('a77u/')}`);
});
