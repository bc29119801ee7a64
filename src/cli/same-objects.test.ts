import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { loadAll } from 'js-yaml';
import { expect, test } from 'vitest';
import { unpackArchive } from '../data/archive.ts';
import { decodeText } from '../data/text.ts';
import { newEngine } from '../engine/test-support.ts';
import { resolve } from '../project/resolve.ts';
import { root, run, write } from './testing.ts';

// The template tells integers from floats, as `gt` and the printing of large numbers do. With `stop`, it fails with
// what it saw, which is the only way to learn what `check` rendered.
const SEEN = '{{- $seen := list .Values (typeOf .Values.a) (typeOf .Values.b.c) (toString .Values.a) | toJson }}';
write('chart/Chart.yaml', 'apiVersion: v2\nname: app\nversion: 1.0.0\n');
write('chart/values.yaml', 'a: 1\nb: {c: x, d: [1]}\n');
write(
  'chart/templates/map.yaml',
  `${SEEN}
{{- if eq .Release.Namespace "stop" }}{{ fail (printf "<%s>" (b64enc $seen)) }}{{ end }}
apiVersion: v1
kind: ConfigMap
metadata: {name: app, namespace: default}
data: {seen: {{ quote $seen }}}
`,
);
const chart = join(root, 'chart');

const key = fc.constantFrom('a', 'b.c', 'b.e');
const scalar = fc.constantFrom('3', '3000000', '1.5', 'true', 'null', 'on', '"007"', '"x y"');
const json = scalar.filter((text) => text !== 'on');
const valuesFile = fc
  .tuple(scalar, scalar, fc.boolean())
  .map(([a, c, both]) => `a: ${a}\n${both ? `b: {c: ${c}}\n` : ''}`);
const flag = fc.oneof(
  fc.tuple(fc.constantFrom('--set', '--set-string', '--set-literal'), key, scalar),
  fc.tuple(fc.constant('--set-json'), key, json),
);

test("the page's engine, render, check, bundle and a link give the same objects", async () => {
  const property = fc.asyncProperty(
    fc.array(valuesFile, { maxLength: 3 }),
    fc.array(flag, { maxLength: 4 }),
    async (files, flags) => {
      const args = [
        chart,
        ...files.flatMap((text, index) => ['-f', write(`values-${index}.yaml`, text)]),
        ...flags.flatMap(([option, name, value]) => [option, `${name}=${value}`]),
      ];
      const objectsIn = (text: string): unknown[] => loadAll(text).filter(Boolean);
      const rendered = objectsIn((await run(['render', ...args])).out);
      expect(rendered).toHaveLength(1);

      const { findings } = JSON.parse((await run(['check', ...args, '-n', 'stop', '--json'])).out);
      const seen = atob(/<([\w+/=]+)>/.exec(JSON.stringify(findings))?.[1] ?? '');
      expect(rendered).toMatchObject([{ data: { seen } }]);

      const zip = join(root, 'bundle.zip');
      expect((await run(['bundle', ...args, '-o', zip])).status).toBe(0);
      const bundled = unpackArchive(readFileSync(zip));
      const manifests = [...bundled].filter(([path]) => path.startsWith('manifests/'));
      expect(manifests.flatMap(([, bytes]) => objectsIn(decodeText(bytes)))).toEqual(rendered);

      const link = (await run(['link', ...args])).out;
      for (const source of [link, zip]) expect(objectsIn((await run(['render', source])).out)).toEqual(rendered);
      for (const saved of [
        { kind: 'link', link },
        { kind: 'folder', files: bundled },
      ] as const) {
        const engine = newEngine();
        const [result] = engine.evaluate(resolve(engine.restore(saved).project));
        expect(objectsIn(result?.output?.text ?? '')).toEqual(rendered);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
