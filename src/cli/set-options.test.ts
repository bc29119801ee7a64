import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { root, run, write } from './testing.ts';

function chartWith(name: string, body: string, values = ''): string {
  write(`${name}/Chart.yaml`, 'apiVersion: v2\nname: app\nversion: 1.0.0\n');
  write(`${name}/values.yaml`, values);
  write(`${name}/templates/map.yaml`, `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app}\n${body}\n`);
  return join(root, name);
}

const chart = chartWith('chart', 'data:\n  a: {{ toJson .Values.a | quote }}');
const role = write('map.yaml.j2', 'data:\n  a: {{ a | to_json | to_json }}\n');
const file = write('text.txt', 'one, {{ two }}\\\n');

describe.each([
  ['a chart', chart],
  ['a role', role],
])('%s', (_name, source) => {
  test.each([
    [['--set-string', 'a=true'], 'true'],
    [['--set-json', 'a={"b": [1.5, null, "x,y"], "c": 1e3}'], { b: [1.5, null, 'x,y'], c: 1000 }],
    [['--set-literal', 'a={{ x }},y\\'], '{{ x }},y\\'],
    [['--set-file', `a.b=${file}`], { b: 'one, {{ two }}\\\n' }],
    [['--set-literal', 'a=literal', '--set-file', `a=${file}`, '--set', 'a=1'], 'literal'],
    [['--set', 'a=1', '--set-json', 'a=2'], 1],
  ])('takes %j', async (args, wanted) => {
    const { out } = await run(['render', source, ...args]);
    expect(JSON.parse(JSON.parse(/ a: (.*)/.exec(out)?.[1] ?? ''))).toEqual(wanted);
  });

  test.each([
    [['--set-json', 'a=text'], /--set-json.* not JSON/],
    [['--set-file', 'a'], /KEY=FILE/],
    [['--set-file', `a=${root}/absent`], /absent: no such file/],
    [['--set-file', 'a=-', '-f', '-'], /only once/],
    [['-f', write('ansi.yaml', Buffer.from('# Mine\na: Zoë\n', 'latin1'))], /ansi\.yaml:2: .*Windows-1252/],
  ])('refuses %j', async (args, message) => {
    expect(await run(['render', source, ...args])).toEqual({ status: 2, out: '', err: expect.stringMatching(message) });
  });
});

test.each([
  ['a boolean in a map of texts', 'data: {{ toYaml .Values.a | nindent 2 }}', '', 'a.example\\.org=true'],
  ['a number that the template prints bare', 'data:\n  a: {{ .Values.a }}', '', 'a=8080'],
  ['a number where the defaults have text', 'data:\n  a: {{ toJson .Values.a }}', 'a: latest', 'a=123'],
])('the fix for %s works on the command line', async (name, body, values, assignment) => {
  const source = chartWith(name, body, values);
  const check = async (args: string[]): Promise<{ fix: string }[]> =>
    JSON.parse((await run(['check', source, '--json', ...args])).out).findings;
  const [finding] = await check(['--set', assignment]);
  const [, advised] = /^Give it as (.*) instead\.$/.exec(finding?.fix ?? '') ?? [];
  const words = execFileSync('sh', ['-c', `printf '%s\\n' ${advised}`], { encoding: 'utf8' });
  expect(await check(words.trim().split('\n'))).toEqual([]);
});

test('a key that --set split at its dots is advised whole', async () => {
  const source = chartWith('split', 'data: {{ toYaml .Values.a | nindent 2 }}', '');
  const { out } = await run(['check', source, '--set', 'a.example.org=x']);
  expect(out).toContain("--set 'a.example\\.org=x'");
});

test('the fix for an argument in the project file works there', async () => {
  chartWith('arguments/chart', 'data: {{ toYaml .Values.a | nindent 2 }}', '');
  const check = async (layer: string): Promise<{ fix: string }[]> => {
    const spec = `format: 2\nkubeVersion: "1.34"\naddons: {a: {source: ./chart, values: [${layer}]}}\n`;
    return JSON.parse((await run(['check', write('arguments/addonsmith.yaml', spec), '--json'])).out).findings;
  };
  const [finding] = await check('{set: [a.b=true]}');
  expect(finding?.fix).toBe('Give it as {setString: ["a.b=true"]} instead.');
  expect(await check('{setString: ["a.b=true"]}')).toEqual([]);
});

describe("Helm's choice of documents", () => {
  const source = chartWith('choice', 'data:\n  a: "{{ .Capabilities.APIVersions.Has "x.io/v1" }}"');
  const hook = (name: string, event: string): string =>
    `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}, annotations: {helm.sh/hook: ${event}}}\nwrong: 1\n`;
  write('choice/templates/hook.yaml', hook('hook', 'pre-install'));
  write('choice/templates/test.yaml', hook('test', 'test'));
  write('choice/crds/a.yaml', '# None yet\n');

  test.each([
    [['--no-hooks'], ['templates/map']],
    [
      ['--skip-tests', '--include-crds'],
      ['crds/a', 'templates/map', 'templates/hook'],
    ],
    [
      ['-s', 'templates/t*', '--show-only', 'templates/map.yaml'],
      ['templates/test', 'templates/map'],
    ],
  ])('render %j', async (args, files) => {
    expect((await run(['render', source, ...args])).out.match(/(?<=Source: app\/).*(?=\.yaml)/g)).toEqual(files);
  });

  test('check looks at what is chosen', async () => {
    expect((await run(['check', source])).status).toBe(1);
    expect((await run(['check', source, '--no-hooks'])).status).toBe(0);
  });

  test('--api-versions takes a list', async () => {
    expect((await run(['render', source, '-a', 'y.io/v1,x.io/v1'])).out).toContain('a: "true"');
  });

  test.each([
    [source, 1, 'could not find template absent.yaml'],
    [role, 2, 'applies to a Helm chart'],
  ])('--show-only of what is not there fails', async (from, status, message) => {
    expect(await run(['render', from, '-s', 'absent.yaml'])).toEqual({
      status,
      out: '',
      err: expect.stringContaining(message),
    });
  });
});
