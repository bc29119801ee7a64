import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root, run, write } from './testing.ts';

const RELEASE = `# Ours
apiVersion: v1
kind: Namespace
metadata: {name: shop}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web, namespace: shop}
spec:
  chart:
    spec: {chart: ./chart, sourceRef: {kind: GitRepository, name: flux-system}}
  values:
    password: correct-horse-battery
    service:
      port: banana # wrong
`.replaceAll('\n', '\r\n');

function writeRepository(name: string): string {
  write(`${name}/chart/Chart.yaml`, 'apiVersion: v2\nname: web\nversion: 1.0.0\n');
  write(`${name}/chart/values.yaml`, 'password: ""\nservice: {port: 80}\n');
  write(
    `${name}/chart/templates/service.yaml`,
    'apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports:\n  - port: {{ .Values.service.port }}\n',
  );
  write(`${name}/apps/web.yaml`, `\ufeff${RELEASE}`);
  return join(root, name);
}

test('in place, only the project file is written, and check points at the line of the HelmRelease', async () => {
  const folder = writeRepository('own');
  const { status, out } = await run(['import', folder, '-o', folder]);
  expect([status, out]).toEqual([0, expect.stringContaining('web.yaml: Namespace')]);
  expect(readdirSync(folder)).toEqual(['addonsmith.yaml', 'apps', 'chart']);
  expect(readFileSync(join(folder, 'apps/web.yaml'), 'utf8')).toBe(`\ufeff${RELEASE}`);
  const checked = await run(['check', folder]);
  expect(checked.out).toContain(`${join(folder, 'apps/web.yaml')}:15`);
  expect(checked.out).not.toContain('missing-namespace');
  expect(await run(['import', folder, '-o', folder])).toMatchObject({
    status: 2,
    err: expect.stringContaining('a project already'),
  });

  write('own/apps/web.yaml', RELEASE.replace('name: web', 'name: renamed'));
  expect((await run(['check', folder])).err).toMatch(/addonsmith\.yaml:\d+: .* it has no HelmRelease web/);
});

test('a bundle of a project that is in place has values files of its own', async () => {
  const folder = writeRepository('bundled');
  await run(['import', folder, '-o', folder]);
  const zip = join(root, 'bundled.zip');
  await run(['bundle', folder, '--set', 'service.port=81', '-o', zip]);
  expect((await run(['render', zip])).out).toContain('port: 81');
});

test('elsewhere, the project has copies with their comments, and no credential in a tracked file', async () => {
  const project = join(root, 'copy');
  await run(['import', writeRepository('original'), '-o', project]);
  expect(readFileSync(join(project, 'values/web/values.yaml'), 'utf8')).toBe('service:\n  port: banana # wrong\n');
  expect(readFileSync(join(project, 'addonsmith.secrets.yaml'), 'utf8')).toContain('correct-horse-battery');
  expect((await run(['render', project])).out).toContain('port: banana');
  expect((await run(['check', project])).out).toContain('missing-namespace');
});

test('standard input is imported', async () => {
  const text = 'releases:\n- {name: web, chart: "oci://registry.example.com/web", version: 1.0.0}\n';
  await run(['import', '-', '-o', join(root, 'piped')], text);
  expect(readFileSync(join(root, 'piped/addonsmith.yaml'), 'utf8')).toContain('version: 1.0.0');
});

test.each(['render', 'check'])('%s of a HelmRelease reads it as a manifest, and names import', async (command) => {
  const { status, err } = await run([command, write('plain/web.yaml', RELEASE)]);
  expect([status, err]).toEqual([0, expect.stringContaining('addonsmith import')]);
});

test.each([
  ['a path', '../outside.yaml', /kustomization\.yaml:2: the path \.\.\/outside\.yaml leaves the folder/],
  ['a link', 'link.yaml', /link\.yaml: this leads out of the folder/],
])('%s that leaves the folder is an error, and nothing is written', async (name, named, message) => {
  write(`${name}/kustomization.yaml`, `resources:\n- ${named}\n`);
  symlinkSync(write('outside.yaml', RELEASE), join(root, name, 'link.yaml'));
  const { status, err } = await run(['import', join(root, name), '-o', join(root, 'never')]);
  expect([status, err, existsSync(join(root, 'never'))]).toEqual([2, expect.stringMatching(message), false]);
});
