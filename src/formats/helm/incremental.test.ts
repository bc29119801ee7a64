import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TemplateError } from '../../template/errors.ts';
import { pathsOf, traceLines } from '../../template/trace.ts';
import type { Addon, RenderInput } from '../addon.ts';
import { chartFiles } from './fixtures/cases.ts';
import { inputWith, open } from './fixtures/open.ts';

const READERS = [
  '{{ toJson .Values.a }}',
  '{{ toYaml .Values.m | quote }}',
  '{{ toJson .Values.m.a }}',
  '{{ toJson (.Values.n).a }}',
  '{{ if .Values.b }}{{ toJson .Values.m.b }}{{ end }}',
  '{{ range $key, $_ := .Values.m }}{{ $key }}{{ end }}',
  '{{ hasKey .Values.n "a" }} {{ len .Values.m }}',
  '{{ first .Values.l | toJson }}',
  '{{ toJson .mark }} {{ toJson .Release.mark }}',
  '{{ toJson .Values.global }}',
  '{{ toJson (.Values.sub).a }} {{ ((.Subcharts.sub).Template).Name }}',
  '{{ tpl (toString .Values.b) . }}',
  '{{ dig "m" "a" "none" .Values.AsMap | toJson }}',
  '{{ toYaml .Values.n | fromYaml | toJson }}',
  '{{ merge (deepCopy .Values.m) .Values.n | toJson }}',
  '{{ if .Values.a }}{{ .Capabilities.KubeVersion.Minor }}{{ end }}',
  '{{ if .Values.a }}{{ randAlpha 4 }}{{ end }}',
  '{{ if eq (toString .Values.a) "2" }}{{ required "b" .Values.b | toJson }}{{ end }}',
];
const WRITERS = [
  'set .Values "a" .Values.b',
  'set .Values.m "a" .Values.a',
  'set .Values.n "a" .Values.l',
  'set .Values "n" .Values.m',
  'set .Values "n" (dict "a" .Values.a)',
  'set .Values "n" (deepCopy .Values.m)',
  'set .Values.AsMap "b" .Values.m.b',
  'set .Values.global "a" .Values.a',
  'set .Values.m (toString .Values.a) 1',
  'unset .Values.m "a"',
  'and .Values.b (unset .Values.n "a")',
  'merge .Values.m .Values.n',
  'mergeOverwrite .Values.n .Values.m',
  'set . "mark" (dict "a" .Values.a)',
  'set . "mark" .Values.m',
  'and .mark (set .mark "b" .Values.b)',
  'set .Values "b" .Capabilities.KubeVersion.GitVersion',
  'set .Release "mark" .Values.b',
  'set . "Values" (deepCopy .Values)',
].map((call) => `{{ $_ := ${call} }}`);

const DEFAULTS = '{a: 0, b: 0, m: {a: 1}, "n": {b: 1}, l: [1], global: {a: 0}}';
const template = fc
  .array(fc.constantFrom(...READERS, ...WRITERS), { minLength: 1, maxLength: 3 })
  .map((actions) => actions.map((action) => `# ${action}\n`).join(''));
const chart = fc.tuple(fc.array(template, { minLength: 4, maxLength: 4 }), template).map(([own, sub]) => ({
  'Chart.yaml': 'dependencies: [{name: sub, version: "*", condition: sub.use}]',
  'values.yaml': DEFAULTS,
  'charts/sub/values.yaml': DEFAULTS,
  'charts/sub/templates/a.yaml': sub,
  ...Object.fromEntries(own.map((text, index) => [`templates/${index}.yaml`, text])),
}));
const edit = fc
  .tuple(
    fc.constantFrom(...'a a b b m.a m.b n.a n.b l[0] l[1] global.a global.b sub.a sub.m.a sub.use'.split(' ')),
    fc.constantFrom('0', '1', '2', 'false', 'null', '\\{{ .Values.a }}'),
  )
  .map(([key, value]) => `${key}=${value}`);

function observe(addon: Addon, input: RenderInput): unknown {
  try {
    const { parts, reads, ...rest } = addon.render(input);
    const traces = parts.map((part) => traceLines(part).map(({ data, control }) => [data, control].map(pathsOf)));
    return { ...rest, texts: parts.map(({ text }) => text), traces, reads: reads() };
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    return [error.message, error.span, error.field];
  }
}

test('a render after edits equals a fresh one, in charts that change their values too', () => {
  const property = fc.property(chart, fc.array(edit, { minLength: 6 }), (texts, edits) => {
    const files = chartFiles({ files: texts });
    const addon = open(files);
    for (let count = 0; count <= edits.length; count++) {
      const input = { ...inputWith('', edits.slice(0, count)), kubeVersion: count % 4 === 3 ? '1.30.0' : '1.34.0' };
      expect(JSON.stringify(observe(addon, input))).toBe(JSON.stringify(observe(open(files), input)));
    }
  });
  fc.assert(property, { seed: 7, numRuns: 40 });
});

test('parts that an edit does not touch keep their identity', () => {
  const addon = open(
    chartFiles({
      files: {
        'crds/a.yaml': 'kind: CustomResourceDefinition',
        'templates/a.yaml': 'a: {{ .Values.a }}',
        'templates/b.yaml': 'b: {{ .Values.b }} {{ .Values.c }}',
        'templates/c.yaml': 'c: {{ .Values.a }}{{ $_ := set .Values "c" 1 }}',
      },
    }),
  );
  const before = addon.render(inputWith('{a: 1, b: 1}')).parts;
  const after = addon.render(inputWith('{a: 2, b: 1}')).parts;
  expect(after.map((part) => before.includes(part))).toEqual([true, false, true, false]);
});

test.each([
  ['seed', { seed: new Uint8Array(32).fill(1) }],
  ['target', { kubeVersion: '1.30.0' }],
  ['release', { settings: { release: 'other', namespace: 'demo' } }],
  ['API version', { settings: { release: 'rel', namespace: 'demo', apiVersions: ['a/v1'] } }],
])('another %s renders anew', (_name, change) => {
  const text =
    'a: {{ randAlpha 9 }} {{ .Capabilities.KubeVersion }} {{ .Release.Name }} {{ .Capabilities.APIVersions.Has "a/v1" }}';
  const addon = open(chartFiles({ files: { 'templates/a.yaml': text } }));
  const before = addon.render(inputWith()).parts[0]?.text;
  expect(addon.render({ ...inputWith(), ...change }).parts[0]?.text).not.toBe(before);
});
