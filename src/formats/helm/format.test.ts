import fc from 'fast-check';
import { gzipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../data/input-error.ts';
import { layersOf } from '../../data/layer.ts';
import { formatPath } from '../../data/path.ts';
import { type Deps, pathsOf, traceLines } from '../../template/trace.ts';
import type { Addon, Part } from '../addon.ts';
import { helmInstallCommand } from './command.ts';
import { chartFiles } from './fixtures/cases.ts';
import { filesOf, inputWith, open, printed } from './fixtures/open.ts';
import { helmFormat } from './format.ts';
import { applySet } from './values/set.ts';

const chart = (files: Record<string, string>): Addon => open(chartFiles({ files }));
const named = (deps: Deps): string => pathsOf(deps).map(formatPath).join(' ');

async function archiveOf(files: Record<string, string>): Promise<Uint8Array> {
  const entries = Object.entries(files).map(([name, body]) => ({ header: { name, size: body.length }, body }));
  return gzipSync(await packTar(entries));
}

describe('opening', () => {
  test.each([
    ['a chart', ['Chart.yaml', 'charts/a/Chart.yaml', 'templates/a.yaml'], ['']],
    ['a repository', ['x/b/Chart.yaml', 'x/a/Chart.yaml', 'x/a/charts/c/Chart.yaml'], ['x/a', 'x/b']],
    ['loose templates', ['a.yaml', '_helpers.tpl', 'values.yaml', 'b.yaml.j2'], ['a.yaml']],
  ])('finds the entries of %s', (_name, paths, want) => {
    const files = filesOf(Object.fromEntries(paths.map((path) => [path, '{{ .Values.a }}'])));
    expect(helmFormat.entries(files).map(({ path }) => path)).toEqual(want);
  });

  test('leaves manifests with other Go templates alone', () => {
    expect(helmFormat.entries(filesOf({ 'a.yaml': 'summary: "{{ .Labels.job }} {{ .Value }}"' }))).toEqual([]);
  });

  const READ = '{{ .Files.Get "x" }}';
  const SUBCHART = { 'charts/s/Chart.yaml': 'name: s\nversion: 1.0.0', 'charts/s/README.md': '' };
  test.each([
    ['no template reads files', { 'crds/a.yaml': '', ...SUBCHART }, ['.env', 'charts/s/README.md', 'ci/a.yaml']],
    ['a template does', { 'templates/a.yaml': READ }, []],
    ['a value may', { 'templates/a.yaml': '{{ tpl .Values.a . }}', 'conf/a.txt': '' }, ['.env', 'ci/a.yaml']],
    ['a default does', { 'values.yaml': `a: '${READ}'` }, []],
    ['.helmignore hides one', { 'templates/a.yaml': READ, '.helmignore': '.env' }, ['.env']],
    ['a subchart reads its own', { ...SUBCHART, 'charts/s/templates/a.yaml': READ }, ['.env', 'ci/a.yaml']],
    ["a subchart's helper does", { ...SUBCHART, 'charts/s/templates/_a.tpl': `{{ define "a" }}${READ}{{ end }}` }, []],
  ])('leaves out stray files when %s', (_name, own, want) => {
    const files = filesOf({ 'Chart.yaml': 'name: a\nversion: 1.0.0', '.env': '', 'ci/a.yaml': '', ...own });
    const selected = helmFormat.select(files, '');
    expect([...files.keys()].filter((path) => !selected.has(path)).sort()).toEqual(want);
  });

  test("selects only the entry's files", () => {
    expect([...helmFormat.select(filesOf({ 'a/Chart.yaml': '', 'ab/Chart.yaml': '' }), 'a').keys()]).toEqual([
      'a/Chart.yaml',
    ]);
  });

  test('reads a subchart from its archive', async () => {
    const archive = await archiveOf({ 'sub/Chart.yaml': 'name: sub\nversion: 1.0.0', 'sub/templates/a.yaml': 'a: 1' });
    const addon = open({ ...chartFiles({}), 'charts/sub-1.0.0.tgz': archive });
    expect(printed(addon.render(inputWith()))).toBe('---\n# Source: app/charts/sub/templates/a.yaml\na: 1\n');
  });

  test.each([
    ['a damaged subchart', { 'charts/a.tgz': 'text' }, { file: 'charts/a.tgz' }],
    ['broken defaults', { 'values.yaml': 'a: 1\n\tb: 2' }, { file: 'values.yaml', line: 2 }],
  ])('names the place of %s', (_name, files, place) => {
    expect(() => open({ ...chartFiles({}), ...files })).toThrow(
      expect.objectContaining({ place: expect.objectContaining(place) }),
    );
  });

  test.each([
    ['a long .helmignore', { '.helmignore': 'a\n'.repeat(60_000) }, 'limit of 100000 characters'],
    [
      'deep subcharts',
      Object.fromEntries(Array.from({ length: 22 }, (_, n) => [`${'charts/s/'.repeat(n)}a`, ''])),
      'limit of 20 levels',
    ],
  ])('refuses %s', (_name, files, message) => {
    expect(() => chart(files)).toThrow(message);
  });

  test('refuses aliases that multiply past the limit', () => {
    const aliases = Array.from({ length: 11 }, (_, n) => `- {name: s, version: "*", alias: a${n}}`).join('\n');
    const files = Object.fromEntries(
      [0, 1, 2].map((depth) => [`${'charts/s/'.repeat(depth)}Chart.yaml`, `dependencies:\n${aliases}`]),
    );
    expect(() => chart({ ...files, 'charts/s/charts/s/charts/s/values.yaml': '' })).toThrow('limit of 1000 subcharts');
  });
});

describe('what a form needs', () => {
  const addon = chart({
    'Chart.yaml': 'dependencies: [{name: sub, version: "*", alias: db, condition: db.use}]',
    'values.yaml': '{db: {use: false, port: 2}, text: x, global: {zone: a}}',
    'templates/a.yaml': '{{ .Values.text.nonsense }}{{ if .Values.extra }}{{ $.Values.extra.size }}{{ end }}',
    'charts/sub/values.yaml': '{port: 1, user: u, global: {zone: b, own: c}}',
    'charts/sub/templates/a.yaml':
      '{{ .Values.user }}{{ .Values.password }}{{ .Values.global.registry }}{{ .Values.global.zone }}',
  });

  test('defaults hold a subchart that is off, and each global once', () => {
    expect(addon.defaults).toEqual({
      db: { use: false, port: 2, user: 'u', global: { own: 'c' } },
      text: 'x',
      global: { zone: 'a' },
    });
    expect(addon.defaultsTexts.map(({ prefix }) => prefix)).toEqual([[], ['db']]);
    expect(addon.templates.map(({ name }) => name)).toEqual(['app/templates/a.yaml', 'app/charts/db/templates/a.yaml']);
  });

  test('undeclared values are the deepest chains that the defaults lack', () => {
    expect(addon.undeclared.map(({ path }) => formatPath(path)).sort()).toEqual([
      'db.password',
      'extra.size',
      'global.registry',
    ]);
  });
});

describe('a rendering', () => {
  test.each([
    [{}, 'app default'],
    [{ 'Chart.yaml': 'name: My_App\nversion: 1.0.0' }, 'my-app default'],
    [{ 'values.schema.json': '{"x-namespace": "kube-system"}' }, 'app kube-system'],
  ])('has a default release and namespace', (files, want) => {
    const addon = chart({ ...files, 'templates/a.yaml': '# {{ .Release.Name }} {{ .Release.Namespace }}' });
    expect(printed(addon.render({ ...inputWith(), settings: {} }))).toContain(`# ${want}\n`);
  });

  test('tells manifests, CRDs, tests and notes apart', () => {
    const { parts } = chart({
      'crds/a.yaml': 'kind: CustomResourceDefinition',
      'templates/NOTES.txt': 'Hello',
      'templates/a.yaml': 'kind: Pod\nmetadata: {annotations: {helm.sh/hook: test}}\n---\nkind: Service',
    }).render(inputWith());
    expect(parts.map((part) => [part.file, part.printed, part.use])).toEqual([
      ['app/crds/a.yaml', false, 'manifest'],
      ['app/templates/a.yaml', true, 'manifest'],
      ['app/templates/a.yaml', true, 'test'],
      ['app/templates/NOTES.txt', false, 'text'],
    ]);
  });

  test("traces each line to the top chart's values", () => {
    const rendering = chart({
      'Chart.yaml': 'dependencies: [{name: sub, version: "*", condition: use}]',
      'charts/sub/values.yaml': '{m: {a: 1, l: [x]}, p: 1, q: 2}',
      'charts/sub/templates/_h.tpl': '{{ define "h" }}p: {{ .Values.p }}\nq: {{ .Values.q }}{{ end }}',
      'charts/sub/templates/a.yaml':
        'g: {{ .Values.global.g }}\n{{ toYaml .Values.m }}\n{{ include "h" . | fromYaml | toYaml }}',
    }).render(inputWith('global: {g: 1}'));
    const lines = traceLines(rendering.parts[0] as Part).slice(1, -1);
    expect(lines.map(({ data }) => named(data))).toEqual([
      '',
      'global.g sub.global.g',
      'sub.m.a',
      'sub.m.l',
      'sub.m.l[0]',
      'sub.p',
      'sub.q',
    ]);
    expect(named(lines[0]?.control)).toBe('use');
    expect(rendering.reads().map(formatPath)).toEqual(expect.arrayContaining(['use', 'global.g', 'sub.m']));
  });

  test.each([
    ['required', '{{ required "x" .Values.a.b }}', '{a: {}}', ['sub', 'a', 'b']],
    ['fail', '{{ if not .Values.a }}{{ fail "x" }}{{ end }}', '{}', ['sub', 'a']],
    ['broken YAML', 'a: 1\nb: "{{ .Values.b }}"', "{b: 'x\"y'}", ['sub', 'b']],
  ])('%s points to its field', (_name, template, values, field) => {
    const addon = chart({ 'charts/sub/templates/a.yaml': template });
    expect(() => addon.render(inputWith(`sub: ${values}`))).toThrow(expect.objectContaining({ field }));
  });

  test.each([
    [
      '{{ lookup "v1" "Secret" "" "" | len }}',
      { rule: 'helm-lookup', template: { file: 'app/templates/a.yaml', line: 1 } },
    ],
    ['{{ quote .Values.big }}', { rule: 'helm-exponent', field: ['big'], suggestion: '3000000' }],
    ['{{ randAlpha 8 }}', { rule: 'helm-generated' }],
  ])('notes %s', (action, note) => {
    expect(chart({ 'templates/a.yaml': `a: ${action}` }).render(inputWith('big: 3000000')).notes).toMatchObject([note]);
  });

  test('does not blame a field for the exponent of a number that was computed from it', () => {
    const addon = chart({
      'templates/a.yaml': 'a: {{ trimSuffix "M" .Values.size | mulf 1e6 }} {{ mulf .Values.n 1e6 }}',
    });
    expect(addon.render(inputWith('{size: 512M, n: 3}')).notes).toEqual([]);
  });

  test('has no note for a number that prints in full', () => {
    const addon = chart({ 'templates/a.yaml': 'a: {{ toYaml .Values.big }} {{ int .Values.big }}' });
    expect(addon.render(inputWith('big: 3000000')).notes).toEqual([]);
  });

  test.each([
    ['documents without end', '{{ repeat 500000 "---\\na: 1\\n" }}'],
    ['a value that holds itself', '{{ $_ := set .Values "a" .Values }}{{ toYaml .Values }}'],
    [
      'a deep value left behind',
      '{{ $m := dict }}{{ range until 9999 }}{{ $m = dict "a" $m }}{{ end }}{{ $_ := set . "a" $m }}',
    ],
  ])('stops at a limit for %s', (_name, template) => {
    expect(() => chart({ 'templates/a.yaml': template }).render(inputWith())).toThrow(
      expect.objectContaining({ kind: 'limit' }),
    );
  });

  test('keeps the spelling of a number when values are combined', () => {
    const values = layersOf([{ name: 'a.yaml', text: 'tag: 1.10' }], ['x=1']);
    expect(chart({}).combineValues(values)).toContain('tag: 1.10\n');
  });

  test('refuses a release name that Helm refuses', () => {
    expect(() => chart({}).render({ ...inputWith(), settings: { release: 'My App' } })).toThrow('invalid release name');
  });
});

describe('a template without its chart', () => {
  const template = '{{ if .Values.a.on1 }}name: {{ include "app.name" . }}{{ else }}size: {{ .Values.b }}{{ end }}';

  test('renders, and offers its values', () => {
    const addon = open({ 'My_Pod.yaml': template }, 'My_Pod.yaml');
    const rendering = addon.render(inputWith('b: 2'));
    expect(addon.undeclared.map(({ path }) => path)).toEqual([['a', 'on1'], ['b']]);
    expect(printed(rendering)).toBe('---\n# Source: my-pod/templates/My_Pod.yaml\nsize: 2\n');
    expect(rendering.notes).toMatchObject([{ rule: 'helm-missing-helper' }]);
  });

  test.each(['include', 'template'])('says that %s needs the chart', (word) => {
    const addon = open({ 'a.yaml': template.replace('include', word) }, 'a.yaml');
    expect(() => addon.render(inputWith('a: {on1: true}'))).toThrow(
      'needs its chart, which defines the helper "app.name"',
    );
  });

  test('uses the helpers and values beside it', () => {
    const files = {
      'a.yaml': template,
      '_h.tpl': '{{ define "app.name" }}x{{ end }}',
      'values.yaml': 'a: {on1: true}',
    };
    expect(printed(open(files, 'a.yaml').render(inputWith()))).toContain('name: x');
  });
});

describe('overrides', () => {
  test.each([
    ['one file', ['# note\r\na:   1'], [], '# note\r\na:   1'],
    ['the output of helm get values', ['USER-SUPPLIED VALUES:\na: 1\n'], [], 'a: 1\n'],
    ['that output without values', ['USER-SUPPLIED VALUES:\nnull\n'], [], ''],
    ['files and --set', ['a: {b: 1, c: 1}', 'a: {b: null}'], ['d=on'], 'a:\n  b: null\n  c: 1\nd: "on"\n'],
  ])('combines %s', (_name, texts, set, want) => {
    expect(
      chart({}).combineValues(
        layersOf(
          texts.map((text) => ({ name: 'v.yaml', text })),
          set,
        ),
      ),
    ).toBe(want);
  });

  test('any --set gives values or an input error', () => {
    const argument = fc.string({
      unit: fc.constantFrom(...'ab.=,[]{}\\01-', '[0]', '[65536]', '__proto__'),
      maxLength: 20,
    });
    const property = fc.property(argument, (text) => {
      try {
        applySet(text, new Map());
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    fc.assert(property, { seed: 3, numRuns: Number(process.env.ADDONSMITH_FUZZ_RUNS ?? 3000) });
  }, 600_000);
});

test.each([
  [{ valuesFile: 'a b.yaml' }, "r ./c --namespace n --values 'a b.yaml' --create-namespace"],
  [{ chart: "$(x)'", version: '1.0.0' }, "r '$(x)'\\''' --version 1.0.0 --namespace n --create-namespace"],
  [{ chart: '--post-renderer=x' }, '--namespace n --create-namespace -- r --post-renderer=x'],
])('the install command keeps %j as text', (change, want) => {
  expect(helmInstallCommand({ release: 'r', chart: './c', namespace: 'n', ...change })).toBe(
    `helm upgrade --install ${want}`,
  );
});
