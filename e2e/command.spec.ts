/** What only the built command, in a process of its own, can show. */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from '@playwright/test';
import { writeFolder } from './support/samples.ts';

/** A limit on the size of files makes a write stop short, as a disk that fills does. */
function onFullDisk(command, cwd) {
  const args = ['-c', `ulimit -f 1; "$0" "$1" ${command}`, process.execPath, resolve('dist/cli/addonsmith.js')];
  return spawnSync('sh', args, { cwd, encoding: 'utf8' });
}

test('a disk that fills ends render and bundle with status 2, and the old bundle stays', () => {
  const folder = writeFolder(test.info().outputPath(), { 'old.zip': 'old' });
  expect(onFullDisk('bundle netchecker -o old.zip', folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('old.zip: file too large'),
  });
  expect(readdirSync(folder)).toEqual(['old.zip']);
  expect(readFileSync(resolve(folder, 'old.zip'), 'utf8')).toBe('old');
  expect(onFullDisk('render netchecker > out.yaml', folder)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('cannot be written'),
  });
});

test('what the command starts on first use works, with the code cache and without it', () => {
  const chart = writeFolder(test.info().outputPath(), {
    'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0\n',
    'templates/map.yaml': `apiVersion: v1
kind: ConfigMap
metadata: {name: demo}
data: {key: {{ genPrivateKey "ecdsa" | substr 0 16 | quote }}, word: é}
`,
  });
  const run = (args, env) =>
    spawnSync(process.execPath, ['dist/cli/addonsmith.js', ...args], { env, encoding: 'utf8' }).stdout;
  const uncached = run(['render', chart], { NODE_DISABLE_COMPILE_CACHE: '1' });
  expect(uncached).toContain('{key: "-----BEGIN EC PR", word: é}');
  expect([run(['render', chart], {}), run(['render', chart], {})]).toEqual([uncached, uncached]);
  expect(readdirSync('dist/cli')).toContain('render.cache');
  for (const id of ['netchecker', 'kops-controller']) expect(run(['render', id], {})).toMatch(/^kind: /m);
});
