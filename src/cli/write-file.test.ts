/** `bundle -o` and the file that it replaces. */
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { DEMO_CHART } from '../engine/test-support.ts';
import { root, run, write } from './testing.ts';

for (const [path, text] of Object.entries(DEMO_CHART)) write(`demo/${path}`, text);
const chart = join(root, 'demo');
const values = write('values.yaml', 'replicas: 2\n');
symlinkSync(values, join(root, 'linked.zip'));

test.each([
  ['a values file', ['-f', values], values],
  ['a link to one', ['-f', values], join(root, 'linked.zip')],
  ['a file of --set-file', ['--set-file', `note=${values}`], values],
  ["one of the chart's files", [], join(chart, 'values.yaml')],
])('%s is not replaced', async (_name, args, output) => {
  const before = readFileSync(output);
  expect(await run(['bundle', chart, ...args, '-o', output])).toMatchObject({
    status: 2,
    err: expect.stringContaining('would replace it'),
  });
  expect(readFileSync(output)).toEqual(before);
});

test('a bundle is not replaced by one that is made from it, but is by a later one of the folder that it lies in', async () => {
  const zip = join(chart, 'out.zip');
  expect((await run(['bundle', chart, '-o', zip])).status).toBe(0);
  expect((await run(['bundle', zip, '-o', zip])).status).toBe(2);
  expect((await run(['bundle', chart, '-o', zip])).status).toBe(0);
});

test.each([
  ['a secret', 'login.phrase=hunter2', 0o600],
  ['no secret', 'login.keep=false', 0o664],
])('a bundle with %s replaces a file in one step, with the right mode', async (name, assignment, mode) => {
  const target = write(`${name}/old.zip`, 'old');
  const [held, link] = [join(dirname(target), 'held'), join(dirname(target), 'link.zip')];
  chmodSync(target, 0o664);
  linkSync(target, held);
  symlinkSync(target, link);
  await run(['bundle', chart, '--set', assignment, '-o', link]);
  expect(readFileSync(target, 'latin1')).toMatch(/^PK/);
  expect(statSync(target).mode & 0o777).toBe(mode);
  expect(readFileSync(held, 'utf8')).toBe('old');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(readdirSync(dirname(target)).sort()).toEqual(['held', 'link.zip', 'old.zip']);
});
