import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { basename, dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from 'vitest';
import { unpackArchive } from '../data/archive.ts';
import { DEMO_CHART, newEngine, toFiles } from '../engine/test-support.ts';
import { zipFiles } from '../interop/bundle/layout.ts';
import { parseKubeVersion } from '../kube/versions.ts';
import { BUILTINS } from '../sources/builtins.ts';
import { runCli } from './program.ts';
import { readFiles } from './read-files.ts';
import { root, run, write } from './testing.ts';

for (const [path, text] of Object.entries(DEMO_CHART)) write(`demo/${path}`, text);
const chart = join(root, 'demo');
const template = write('version.yml.j2', 'version: {{ kube_version }}\n');
const BAD_PORT = 'apiVersion: v1\nkind: Service\nmetadata:\n  name: a\nspec:\n  ports:\n    - port: 70000\n';

describe('render', () => {
  const two = write('two.yaml', 'replicas: 2\nimage: a\n');
  const three = write('three.yaml', Buffer.from('\ufeffreplicas: 3\r\n', 'utf16le'));
  const named = write('named.yaml', 'minor: 30\nkube_version: "1.{{ minor }}.2"\n');

  test.each([
    ['a later file wins', [chart, '-f', two, '-f', three], /replicas: 3\n.*image: a\n/s],
    ['--set wins over files', [chart, '--set', 'replicas=4', '-f', two], /replicas: 4\n/],
    ['a chart by its Chart.yaml', [join(chart, 'Chart.yaml')], /replicas: 1\n/],
    ['--release', [chart, '--release', 'mine'], /name: mine\n/],
    [
      'an archive',
      [write('demo.zip', zipFiles(toFiles(DEMO_CHART)))],
      /^---\n# Source: demo\/templates\/secret.yaml\n/,
    ],
    ['the newest version by default', [template], /^version: v?1\.37\.0\n$/],
    ['the version in the values', [template, '-f', named], /^version: 1\.30\.2\n$/],
    ['--kube-version over the values', [template, '-f', named, '--kube-version', 'v1.31'], /^version: v?1\.31\.0\n$/],
    [
      '--upgrade',
      [
        write('role.yaml', 'apiVersion: rbac.authorization.k8s.io/v1beta1\nkind: Role\nmetadata: {name: a}\n'),
        '--upgrade',
      ],
      /io\/v1\n/,
    ],
    [
      'a kOps template, named after its folder',
      [write('demo.addons.k8s.io/k8s-1.16.yaml.template', 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n')],
      /name: demo\.addons\.k8s\.io\n/,
    ],
    ['what a check would refuse', [chart, '--set', 'pull=Sometimes'], /Sometimes/],
  ])('%s', async (_name, args, wanted) => {
    expect(await run(['render', ...args])).toEqual({ status: 0, out: expect.stringMatching(wanted), err: '' });
  });

  test('applies no preset', async () => {
    const presets = '{"x-presets": [{"id": "a", "title": "A", "description": "", "values": {"replicas": 9}}]}';
    let out = '';
    const builtins = new Map([['mine', toFiles({ ...DEMO_CHART, 'values.schema.json': presets })]]);
    await runCli(['render', 'mine'], {
      stdin: () => Readable.from([]),
      stdout: (data) => (out += data),
      stderr: () => {},
      builtins,
      appFolder: '',
    });
    expect(out).toContain('replicas: 1\n');
  });

  test('says that -n does not move a kOps addon', async () => {
    expect(await run(['render', 'kops-controller', '-n', 'mine'])).toEqual({
      ...(await run(['render', 'kops-controller'])),
      err: expect.stringContaining('-n applies only'),
    });
  });

  test('prints plain manifests as they are', async () => {
    expect((await run(['render', '-'], BAD_PORT)).out).toBe(BAD_PORT);
  });
});

test.each([
  [['render', chart, '--set', 'stop=not today'], 1, 'demo/templates/deployment.yaml:1:'],
  [['rendr', chart], 2, 'Did you mean render?'],
  [['lst'], 2, 'Did you mean list?'],
  [['render'], 2, 'SOURCE'],
  [['render', chart, '--nonsense'], 2, 'unknown option'],
  [['render', 'nonsense'], 2, 'no file, folder or built-in'],
  [['render', chart, '-f', join(root, 'absent.yaml')], 2, 'absent.yaml: no such file'],
  [['check', chart, '-f', write('broken.yaml', 'a: 1\nb: [')], 2, 'broken.yaml:2'],
  [['check', chart, '--kube-version', 'latest'], 2, 'not a Kubernetes version'],
  [['check', '-', '-f', '-'], 2, 'only once'],
  [['render', write('damaged.tgz', 'nonsense')], 2, 'damaged.tgz: this is not'],
  [['render', 'https://example.com/#v1.abc'], 2, 'incomplete'],
  [['render', 'oci://example.com/chart', '--offline'], 2, 'not in the cache'],
  [['bundle', chart], 2, '--output'],
  [['bundle', chart, '-o', join(root, 'absent/a.zip')], 2, 'no such file'],
  [['link', chart, '--base', 'example.com'], 2, '--base'],
  [['serve', '--port', 'http'], 2, '--port'],
])('%j ends with %i', async (args, status, message) => {
  expect(await run(args)).toEqual({ status, out: '', err: expect.stringContaining(message) });
});

test('list prints the built-ins', async () => {
  const listed = JSON.parse((await run(['list', '--json'])).out);
  expect(listed).toMatchObject([...BUILTINS.keys()].map((id) => ({ id, title: expect.any(String) })));
  expect((await run(['list'])).out.match(/^\S+/gm)).toEqual([...BUILTINS.keys()]);
});

describe('check', () => {
  const findingsOf = async (args: string[]): Promise<unknown> =>
    JSON.parse((await run(['check', '--json', ...args])).out).findings;
  const texts = {
    addon: expect.any(String),
    environment: null,
    rule: expect.any(String),
    message: expect.any(String),
    fix: expect.any(String),
  };

  test('names the file and the line of plain manifests', async () => {
    const file = write('plain/service.yaml', BAD_PORT);
    const wanted = { ...texts, severity: 'error', file, line: 7, field: null };
    expect(await findingsOf([file])).toContainEqual(wanted);
    write('plain/a.yaml', 'apiVersion: v1\nkind: Namespace\nmetadata: {name: a}');
    expect(await findingsOf([dirname(file)])).toContainEqual(wanted);
  });

  test('names the template line and the field of an output finding', async () => {
    expect(await findingsOf([chart, '--set', 'pull=Sometimes'])).toEqual([
      { ...texts, severity: 'error', file: 'demo/templates/deployment.yaml', line: 18, field: 'pull' },
    ]);
  });

  test('names the values file that holds a wrong key, among several', async () => {
    const file = write('typo.yaml', '# Mine\nreplcas: 2\n');
    expect(await findingsOf([chart, '-f', file, '-f', write('fine.yaml', 'run: true')])).toMatchObject([
      { file, line: 2 },
    ]);
  });

  test.each([
    ['nothing wrong', [chart], '', 0, /^No findings\.\n$/],
    ['a warning', [chart, '--set', 'run=false'], '', 0, /^warning \[no-workload\]: .*\n1 warning\.\n$/s],
    ['a template that is no manifest', [template], '', 0, /^warning \[only-text\]/],
    ['a bare 1.30', ['netchecker', '-f', '-'], 'kube_version: 1.30', 0, /\[unquoted-text\].*"1\.30"/s],
    ['an error', ['-'], BAD_PORT, 1, /^error .*at: +stdin:7\n {2}fix: /s],
    ['an object without a kind', ['-'], 'a: b\n', 1, /no apiVersion/],
    ['empty input', ['-'], '', 1, /nothing-rendered/],
  ])('with %s', async (_name, args, input, status, out) => {
    expect(await run(['check', ...args], input)).toEqual({ status, out: expect.stringMatching(out), err: '' });
  });
});

describe('what leaves', () => {
  const options = ['--set', 'replicas=2', '--release', 'mine', '-n', 'tools'];

  test('a bundle renders as its source does', async () => {
    const zip = join(root, 'bundle.zip');
    const args = [chart, ...options, '--set', 'login.phrase=hunter2'];
    expect(await run(['bundle', ...args, '-o', zip])).toEqual({
      status: 0,
      out: '',
      err: expect.stringContaining('hold a secret'),
    });
    expect(await run(['render', zip])).toEqual(await run(['render', ...args]));
  });

  test("neither a link nor a bundle names a path of the user's machine", async () => {
    const args = [chart, '-f', write('private-folder/mine.yaml', 'replicas: 2\n')];
    const zip = join(root, 'paths.zip');
    await run(['bundle', ...args, '-o', zip]);
    const bundled = [...unpackArchive(readFileSync(zip))].map(([path, bytes]) => path + Buffer.from(bytes));
    const { project } = newEngine().restore({ kind: 'link', link: (await run(['link', ...args])).out });
    const carried = JSON.stringify([bundled, project.spec, [...project.files], [...project.sources]]);
    expect(carried).toContain('replicas: 2');
    expect(carried).not.toContain('private-folder');
    expect(carried).not.toContain(basename(root));
  });

  test('a bundle with an error is not written', async () => {
    const zip = join(root, 'refused.zip');
    expect(await run(['bundle', chart, '--set', 'pull=Sometimes', '-o', zip])).toMatchObject({
      status: 1,
      err: expect.stringContaining('Sometimes'),
    });
    expect(existsSync(zip)).toBe(false);
  });

  test.each([
    [[], '1.29.0'],
    [['--set', 'other=1'], '1.29.0'],
    [['--set', 'kube_version=1.31.2'], '1.31.2'],
  ])('a link for 1.29 with %j has the target %s', async (args, version) => {
    const link = await run(['link', 'metrics-server', '--kube-version', '1.29']);
    const relinked = await run(['link', link.out, ...args]);
    const { kubeVersion } = newEngine().restore({ kind: 'link', link: relinked.out }).project.spec;
    expect(parseKubeVersion(kubeVersion)?.full).toBe(version);
  });

  test('a link renders as its source does, less its secrets', async () => {
    const link = await run(['link', chart, ...options, '--set', 'login.phrase=hunter2']);
    expect(link).toEqual({
      status: 0,
      out: expect.stringMatching(/^http:\/\/127\.0\.0\.1:4173\/#v\d\.\S+\n$/),
      err: expect.stringContaining('login.phrase'),
    });
    expect((await run(['render', link.out])).out).toBe((await run(['render', chart, ...options])).out);
  });
});

describe('serve', () => {
  let url: URL;
  beforeAll(async () => {
    write('app/index.html', '<title>App</title>');
    url = new URL((await run([chart, '--port', '0'])).out);
  });
  const get = (path: string, host = url.host, method = 'GET'): Promise<IncomingMessage> =>
    new Promise((resolve) =>
      request({ host: url.hostname, port: url.port, path, method, headers: { host }, agent: false }, resolve).end(),
    );

  test('gives the app, and the source as a bundle', async () => {
    expect(url.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\?open=source\.zip$/);
    expect(String(await buffer(await get(url.pathname + url.search)))).toContain('App');
    const bytes = new Uint8Array(await buffer(await get('/source.zip')));
    expect(newEngine().restore({ kind: 'folder', files: unpackArchive(bytes) }).sources).toMatchObject([
      { files: toFiles(DEMO_CHART) },
    ]);
  });

  test.each([
    ['/../demo/values.yaml', undefined, 'GET', 404],
    ['/%2e%2e/demo/values.yaml', undefined, 'GET', 404],
    ['/source.zip', 'localhost.example.com', 'GET', 403],
    ['/', undefined, 'POST', 405],
  ])('refuses %s for the host %s by %s', async (path, host, method, status) => {
    expect((await get(path, host, method)).resume().statusCode).toBe(status);
  });

  test('says that a port is in use', async () => {
    expect(await run(['serve', '--port', url.port])).toMatchObject({
      status: 2,
      err: expect.stringContaining('is in use'),
    });
  });
});

test('readFiles follows links, and skips loops, broken links and .git', () => {
  const folder = dirname(write('linked/a.txt', 'a'));
  write('linked/.git/HEAD', '');
  symlinkSync(template, join(folder, 'b.txt'));
  symlinkSync(folder, join(folder, 'loop'));
  symlinkSync(join(root, 'absent'), join(folder, 'broken'));
  expect([...readFiles(folder).keys()]).toEqual(['a.txt', 'b.txt']);
});
