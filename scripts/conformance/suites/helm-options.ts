import { equal } from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { render } from '../command.ts';
import { helmProgram, mayDropKey, withEachHelm } from '../helm/versions.ts';
import { corpusPath, type Suite } from '../suite.ts';

const map = (name: string, hook = ''): string =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n${hook && `  annotations: {helm.sh/hook: "${hook}"}\n`}`;
const chart = (name: string): string => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n`;

const FILES: Record<string, string | Uint8Array> = {
  'values/Chart.yaml': chart('values'),
  'values/values.yaml': 'a: {kept: 1}\n',
  'values/templates/seen.yaml': `${map('seen')}data:
  values: {{ toJson .Values | quote }}
  type: {{ typeOf .Values.a | quote }}
  bytes: {{ .Values.a | toString | b64enc | quote }}
  api: "{{ .Capabilities.APIVersions.Has "x.io/v1" }} {{ .Capabilities.APIVersions.Has "y.io/v1/Thing" }}"
`,
  'parts/Chart.yaml': chart('parts'),
  'parts/templates/two.yaml': `${map('one')}---\n${map('two')}\n\n`,
  'parts/templates/empty.yaml': '',
  'parts/templates/NOTES.txt': 'Hello',
  'parts/templates/hook.yaml': map('hook', 'pre-install'),
  'parts/templates/tests/test.yaml': map('test', 'test'),
  'parts/templates/tests/both.yaml': map('both', 'post-install,test-success'),
  'parts/crds/a.yaml': `---\n${map('a')}`,
  'parts/crds/b.yaml': `${map('b')}---\n${map('c').trim()}`,
  'parts/charts/sub/Chart.yaml': chart('sub'),
  'parts/charts/sub/crds/d.yaml': `${map('d')}\n\n`,
  'parts/charts/sub/templates/map.yaml': map('sub'),
  'hooks/Chart.yaml': chart('hooks'),
  'hooks/templates/hook.yaml': map('hook', 'pre-install'),
  'hooks/crds/a.yaml': `${map('a')}\n\n`,
  'text.txt': '\ufeffone, {two}\\\r\n"three"\n',
  'binary.dat': Uint8Array.of(0xff, 0xfe, 0, 0xc3, 0x28, 0x80),
};

const VALUE_ROWS = [
  ['--set-string', 'a=1,b={true,null},c[1].d=0'],
  ['--set-json', 'a=3000000, b = [1, {"c": null}] ,c=,d="x,y"'],
  ['--set-json', 'a={"b":1}', '--set-json', 'a.c[1]=true'],
  ['--set-literal', 'a=x,y={1}\\', '--set-literal', 'b\\.c,d[0].e='],
  ['--set-file', 'a=FOLDER/text.txt,b.c={FOLDER/text.txt,FOLDER/text.txt}'],
  ['--set-file', 'a=FOLDER/binary.dat'],
  ['--set-file', 'a=FOLDER/absent'],
  ['--set-file', 'a='],
  ['--set-literal', 'a=1', '--set-file', 'a=FOLDER/text.txt,b=FOLDER/text.txt', '--set-string', 'b=1,c=2'],
  ['--set-string', 'a=1', '--set', 'a=2,b=2', '--set-json', 'a=3,b=3,c=3'],
  ['--set-json', ' {"a": {"b": 3000000}, "c": "1"}', '--set-json', '{"a": {"kept": null}}', '--set-json', 'a.d=1'],
  ['--api-versions', 'x.io/v1'],
  ['-a', 'x.io/v1,z.io/v1', '-a', 'y.io/v1/Thing'],
];
const PART_ROWS = [
  ['--no-hooks'],
  ['--skip-tests'],
  ['--include-crds'],
  ['--include-crds', '--no-hooks'],
  ['-s', 'templates/hook.yaml'],
  ['-s', 'templates/hook.yaml', '--no-hooks'],
  ['-s', 'templates/two.yaml', '-s', 'templates/*'],
  ['-s', 'templates/tests/*', '-s', 'charts/sub/templates/map.yaml'],
  ['-s', 'crds/*', '--include-crds'],
  ['-s', 'crds/*'],
  ['-s', 'templates/empty.yaml'],
  ['-s', 'templates/NOTES.txt'],
  ['-s', 'templates/['],
];
const PUBLIC_ROWS = [['--include-crds', '--skip-tests'], ['--no-hooks'], ['-s', 'templates/*']];
const PUBLIC_CHARTS = ['traefik', 'longhorn'];

const words = (...choices: string[]): fc.Arbitrary<string> => fc.constantFrom(...choices);
const ASSIGNMENT = fc
  .tuple(
    words('a', 'a.b', 'b[1]', 'b[0].c', 'b[0][1]', 'a\\.b', 'a.', ''),
    words('=', '=', '=', ''),
    words('', '1', '-0.5e2', 'null', 'x', '"x,\\"y"', '{}', '{a,1}', '[1, "]"]', '{"k": [2]}', ' true ', '1 2', '[1'),
  )
  .map((parts) => parts.join(''));
const GENERATED = fc.tuple(
  words('--set-string', '--set-json', '--set-json', '--set-literal'),
  fc.array(ASSIGNMENT, { minLength: 1, maxLength: 2 }).map((assignments) => assignments.join(',')),
);

export const suite: Suite = {
  name: "addonsmith render: Helm's options give Helm's bytes",
  tools: ['helm'],
  run: (whole) =>
    withEachHelm(whole, async (version, report) => {
      const folder = mkdtempSync(join(tmpdir(), 'addonsmith-options-'));
      const compare = (name: string, source: string, row: string[]): Promise<void> =>
        report.check(`${name} ${row.join(' ')}`, async () => {
          const args = [
            source,
            '-n',
            'demo',
            '--kube-version',
            '1.34.0',
            ...row.map((word) => word.replaceAll('FOLDER', folder)),
          ];
          const helm = spawnSync(helmProgram(version), ['template', 'rel', ...args], {
            encoding: 'utf8',
            maxBuffer: 1e8,
          });
          const ours = await render([...args, '--release', 'rel', '--helm', String(version)]);
          equal(ours.status === 0, helm.status === 0, helm.stderr + ours.err);
          equal(ours.out, helm.stdout);
        });
      try {
        for (const [path, content] of Object.entries(FILES)) {
          mkdirSync(dirname(join(folder, path)), { recursive: true });
          writeFileSync(join(folder, path), content);
        }
        for (const row of [...VALUE_ROWS, ...fc.sample(GENERATED, { seed: 1, numRuns: 150 })]) {
          if (row.some((word) => mayDropKey(version, word))) continue;
          await compare('values', join(folder, 'values'), row);
        }
        for (const name of ['parts', 'hooks'])
          for (const row of PART_ROWS) await compare(name, join(folder, name), row);
        for (const name of PUBLIC_CHARTS) {
          const source = corpusPath('catalog', name);
          if (source) for (const row of PUBLIC_ROWS) await compare(name, source, row);
          else report.skip(name, 'needs the corpus');
        }
      } finally {
        rmSync(folder, { recursive: true });
      }
    }),
};
