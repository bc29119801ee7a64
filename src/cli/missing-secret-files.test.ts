import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { unpackArchive } from '../data/archive.ts';
import { root, run, write } from './testing.ts';

test('check tells a clone of a bundle which files git has kept from it', async () => {
  write('chart/Chart.yaml', 'apiVersion: v2\nname: demo\nversion: 1.0.0\n');
  write(
    'chart/templates/secret.yaml',
    'apiVersion: v1\nkind: Secret\nmetadata: {name: key}\nstringData: {key: {{ randAlpha 9 | quote }}}\n',
  );
  await run(['bundle', join(root, 'chart'), '-o', join(root, 'demo.zip')]);
  for (const [path, bytes] of unpackArchive(readFileSync(join(root, 'demo.zip')))) write(`clone/${path}`, bytes);
  const missing = async () => {
    const { findings } = JSON.parse((await run(['check', join(root, 'clone'), '--json'])).out);
    return findings.filter(({ rule }) => rule === 'missing-secret-file');
  };
  expect(await missing()).toEqual([]);

  for (const path of readFileSync(join(root, 'clone/.gitignore'), 'utf8').match(/^\/.*/gm))
    rmSync(join(root, 'clone', path));
  const file = join(root, 'clone/manifests/demo/40-secret-key.yaml');
  expect(await missing()).toMatchObject([{ severity: 'warning', addon: 'demo', file }]);
});
