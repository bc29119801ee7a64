/** Values that configurators are known to damage, from the command line through to a link and a bundle. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { unpackArchive } from '../data/archive.ts';
import type { JsonObject } from '../data/json.ts';
import { decodeText } from '../data/text.ts';
import { readValues } from '../data/yaml/values.ts';
import { root, run, write } from './testing.ts';

const CONFIG_MAP =
  'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .Chart.Name }}}\ndata:\n  a: {{ toJson .Values.a | quote }}\n';
for (const [folder, name] of [
  ['outer', 'outer'],
  ['outer/charts/inner', 'inner'],
]) {
  write(`${folder}/Chart.yaml`, `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`);
  write(`${folder}/values.yaml`, 'a: {b: default}\n');
  write(`${folder}/templates/map.yaml`, CONFIG_MAP);
}
const chart = join(root, 'outer');
const role = write(
  'map.yaml.j2',
  'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: {{ a | to_json | to_json }}\n',
);

/** What each ConfigMap was given as `a`. */
async function printed(args: string[]): Promise<unknown[]> {
  const { out } = await run(['render', ...args]);
  return [...out.matchAll(/^ {2}a: (.*)/gm)].map(([, quoted = '']) => JSON.parse(JSON.parse(quoted)));
}

/** The source with its values as it is, through a link and through a bundle, and the bundle's values file. */
async function travel(source: string, values: JsonObject): Promise<{ results: unknown[][]; exported: string }> {
  const args = [source, '-f', write('given.json', JSON.stringify(values))];
  const zip = join(root, 'bundle.zip');
  await run(['bundle', ...args, '-o', zip]);
  const link = await run(['link', ...args]);
  const files = [...unpackArchive(new Uint8Array(readFileSync(zip)))];
  return {
    results: [await printed(args), await printed([link.out]), await printed([zip])],
    exported: files.map(([path, bytes]) => (/^values\/.*\/values\.yaml$/.test(path) ? decodeText(bytes) : '')).join(''),
  };
}

describe.each([
  ['a chart', chart, 'go'],
  ['a role', role, 'python'],
] as const)('%s', (_name, source, dialect) => {
  test.each<[string, JsonObject]>([
    ['false, zero and empty text', { b: false, c: 0, d: '' }],
    ['text that looks like another type', { b: '700800900', c: '0755', d: '1e3', e: '1.10', f: 'on', g: 'no' }],
    ['a key with dots', { b: 1, 'a.io/b': 'c' }],
    ['text of several lines', { b: 'one\ntwo\n', c: 'one\ntwo', d: ' one\r\ntwo\n\n' }],
  ])('keeps %s', async (_what, a) => {
    const { results, exported } = await travel(source, { a });
    expect(results.map((maps) => maps.at(-1))).toEqual([a, a, a]);
    expect(readValues(exported, dialect)).toEqual({ a });
  });
});

test.each<[string, JsonObject, unknown[]]>([
  ['null deletes a default', { a: { b: null } }, [{ b: 'default' }, {}]],
  ["null deletes a subchart's default", { inner: { a: { b: null } } }, [{}, { b: 'default' }]],
  ['what is unset keeps its default', {}, [{ b: 'default' }, { b: 'default' }]],
])('%s', async (_name, values, maps) => {
  const { results, exported } = await travel(chart, values);
  expect(results).toEqual([maps, maps, maps]);
  expect(readValues(exported, 'go')).toEqual(values);
});

describe.each([
  ['cluster-autoscaler', ['--set', 'autoDiscovery.clusterName=a'], 'awsRegion: eu-north-1\n'],
  ['netchecker', [], 'agent_report_interval: 7\n'],
  ['kops-controller', [], 'region: eu-north-1\n'],
])('%s', (id, args, text) => {
  const render = (content: string | Uint8Array): ReturnType<typeof run> =>
    run(['render', id, ...args, '-f', write('saved.yaml', content)]);

  test.each([
    ['a BOM and CRLF', `\ufeff${text.replace('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['document markers', `---\n${text}...\n`],
    ['the title of helm get values', `USER-SUPPLIED VALUES:\n${text}`],
  ])('reads values with %s', async (_name, content) => {
    const clean = await render(text);
    expect(clean.out).not.toBe((await render('')).out);
    expect(await render(content)).toEqual(clean);
  });

  test.each(['', '# Nothing yet\n', '---\n', 'USER-SUPPLIED VALUES:\nnull\n'])(
    'gives its defaults for %j',
    async (empty) => {
      expect(await render(empty)).toEqual({ ...(await run(['render', id, ...args])), status: 0 });
    },
  );

  test('names a tab and its line', async () => {
    expect(await render('a:\n\tb: 1\n')).toMatchObject({
      status: 2,
      err: expect.stringMatching(/saved\.yaml:2:.*tab/),
    });
  });
});

test('a top-level key with dots is offered the path that was meant', async () => {
  const { out } = await run(['check', 'cluster-autoscaler', '-f', '-'], 'autoDiscovery.clusterName: a\n');
  expect(out).toMatch(/warning \[unknown-value\].*autoDiscovery: → clusterName:/s);
});
