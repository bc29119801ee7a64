import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { run, write } from './testing.ts';

const SPEC = `format: 2
kubeVersion: "1.34"
addons:
  metrics-server:
    source: metrics-server
    patches:
      - path: patches/replicas.yaml
        target: {kind: Deployment}
environments:
  dev: {}
  prod:
    imageMirror: mirror.example.com
    addons:
      metrics-server:
        images:
          - name: absent
            newTag: "1"
        patches:
          - target: {kind: Deployment}
            patch: |
              - op: add
                path: /spec/paused
                value: soon
          - path: patches/replicas.yaml
            target: {kind: Nothing}
`;

function project(name, operation) {
  write(
    `${name}/patches/replicas.yaml`,
    `\ufeff# More pods\r\n- op: ${operation}\r\n  path: /spec/minReadySeconds\r\n  value: 7\r\n`,
  );
  return dirname(write(`${name}/addonsmith.yaml`, SPEC));
}

test('render prints the patched manifests of an environment', async () => {
  const { status, out } = await run(['render', project('fine', 'add'), '--env', 'prod']);
  expect(status).toBe(0);
  expect(out).toMatch(/image: "?mirror\.example\.com\/metrics-server\/metrics-server/);
  expect(out).toContain('  minReadySeconds: 7\n  paused: soon\n');
});

test('check points at the line of the patch, in its own file or in the project file', async () => {
  const folder = project('lines', 'remove');
  const { status, out } = await run(['check', folder, '--env', 'prod', '--json']);
  const findings = JSON.parse(out).findings.filter(({ file }) => file?.startsWith(folder));
  expect(status).toBe(1);
  expect(findings.map(({ severity, file, line }) => `${severity} ${file.slice(folder.length)}:${line}`)).toEqual([
    'error /patches/replicas.yaml:3',
    'error /addonsmith.yaml:23',
    'warning /addonsmith.yaml:25',
    'warning /addonsmith.yaml:16',
  ]);
});

test('render prints nothing while a patch fails', async () => {
  const { status, out, err } = await run(['render', project('failing', 'remove'), '--env', 'dev']);
  expect([status, out]).toEqual([2, '']);
  expect(err).toMatch(/patches\/replicas\.yaml:3: .*\/spec\/minReadySeconds does not exist/);
});
