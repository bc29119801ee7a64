import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { CHARTS } from '../interop/export/testing.ts';
import { root, run, write } from './testing.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');

/** Each addon is the chart web, from the project's own folder. */
function project(name, keys, more = '') {
  for (const [path, text] of Object.entries(CHARTS.web)) write(`${name}/web/${path}`, text);
  const addons = keys.map((key) => `  ${key}: {source: ./web}\n`).join('');
  const folder = dirname(write(`${name}/addonsmith.yaml`, `format: 2\nkubeVersion: "1.34"\naddons:\n${addons}${more}`));
  const out = join(root, `${name}-out`);
  return { out, exportIt: (...args) => run(['export', folder, '--to', 'flux', '-o', out, ...args]) };
}

test('exporting again removes the files of an addon that is gone, and none of the user', async () => {
  const { out, exportIt } = project('again', ['a', 'b', 'c']);
  write('again-out/README.md', 'Mine.\n');
  expect((await exportIt()).status).toBe(0);
  expect((await exportIt()).err).toContain('is up to date');
  write('again-out/mine.yaml', 'Mine.\n');
  appendFileSync(join(out, 'manifests/c/kustomization.yaml'), '# Edited.\n');

  project('again', ['a']);
  const { status, err } = await exportIt();
  expect(status).toBe(0);
  expect(existsSync(join(out, 'manifests/b'))).toBe(false);
  expect(err).toMatch(/manifests\/c\/kustomization.yaml is no longer part of the export. It stays/);
  expect([read(out, 'mine.yaml'), read(out, 'README.md')]).toEqual(['Mine.\n', 'Mine.\n']);
  expect(read(out, 'kustomization.yaml')).not.toContain('manifests/b');
});

test('a file that the user wrote or edited is not replaced, while one with other line ends is', async () => {
  const { out, exportIt } = project('edited', ['a']);
  await exportIt();
  const written = read(out, 'kustomization.yaml');
  project('edited', ['a', 'b']);
  write('edited-out/kustomization.yaml', `${written}  - mine.yaml\n`);
  expect(await exportIt()).toMatchObject({
    status: 2,
    err: expect.stringMatching(/nothing was written.*kustomization.yaml/),
  });
  expect(existsSync(join(out, 'manifests/b'))).toBe(false);
  write('edited-out/kustomization.yaml', written.replaceAll('\n', '\r\n'));
  expect((await exportIt()).status).toBe(0);
  expect(read(out, 'kustomization.yaml')).toContain('manifests/b');
});

test('--env leaves the other environments alone, and --addon refuses to remove the other addons', async () => {
  const { out, exportIt } = project('narrow', ['a', 'b'], 'environments: {staging: {}, prod: {}}\n');
  await exportIt();
  const ledger = read(out, '.addonsmith-export');
  expect((await exportIt('--env', 'prod')).status).toBe(0);
  expect(read(out, '.addonsmith-export')).toBe(ledger);
  expect(await exportIt('--addon', 'a')).toMatchObject({
    status: 2,
    err: expect.stringContaining('Leave out --addon'),
  });
  expect(read(out, 'staging/kustomization.yaml')).toContain('manifests/b');
});

test('a file of credentials is ignored by git and private, and the ledger has no digest of it', async () => {
  const { out, exportIt } = project('secret', ['a']);
  write('secret-out/.gitignore', 'mine');
  await exportIt('--set', 'auth.password=Xk29-fjq8-LLm3');
  expect(read(out, '.gitignore')).toBe('mine\n/secrets/a.yaml\n');
  expect(statSync(join(out, 'secrets/a.yaml')).mode & 0o777).toBe(0o600);
  expect(read(out, '.addonsmith-export')).toMatch(/^secret +secrets\/a.yaml$/m);
});

test('neither a ledger nor a symbolic link leads out of the folder', async () => {
  const { out, exportIt } = project('escape', ['a']);
  const outside = write('secrets/outside.yaml', 'Mine.\n');
  write('escape-out/.addonsmith-export', 'secret  ../secrets/outside.yaml\n');
  expect((await exportIt()).status).toBe(2);
  write('escape-out/.addonsmith-export', '');
  symlinkSync(dirname(outside), join(out, 'manifests'));
  expect((await exportIt()).status).toBe(2);
  expect([read(outside), existsSync(join(root, 'secrets/a'))]).toEqual(['Mine.\n', false]);
});

test("Argo CD's manifests need --git-url, and their path is that in the checkout", async () => {
  mkdirSync(join(root, 'checkout/.git'), { recursive: true });
  const out = join(root, 'checkout/clusters/addons');
  const command = ['export', 'metrics-server', '--to', 'argocd', '-o', out];
  expect(await run(command)).toMatchObject({
    status: 2,
    err: expect.stringMatching(/not a Helm chart.* --git-url\n$/),
  });
  expect(existsSync(out)).toBe(false);
  expect((await run([...command, '--git-url', 'https://git.example.com/a.git'])).status).toBe(0);
  expect(read(out, 'metrics-server.yaml')).toContain('path: clusters/addons/manifests/metrics-server\n');
});

test('a project with an error is not exported', async () => {
  const { out, exportIt } = project('wrong', ['a']);
  expect((await exportIt('--set', 'replicas=many')).status).toBe(1);
  expect(existsSync(out)).toBe(false);
});
