import { expect, test } from 'vitest';
import { filesOf } from '../formats/helm/fixtures/open.ts';
import { LoadedAddon } from '../sources/library.ts';
import { inferForm } from './inference.ts';

const CHART = 'apiVersion: v2\nname: app\nversion: 1.0.0\n';
const load = (texts) => new LoadedAddon(filesOf({ 'Chart.yaml': CHART, ...texts }), '', 'app', new Map());
const infer = (values, template, texts = {}, others = []) =>
  inferForm(load({ 'values.yaml': values, 'templates/a.yaml': template, ...texts }), others, '1.34.0');

/** A control in a few words. A struct is named by its first key. */
function sketch(control) {
  if (!control) return 'its own';
  const { kind, choices, item, value, fields, format, suggestions } = control;
  const detail = choices?.map((choice) => choice.value).sort() ?? format ?? suggestions ?? fields?.[0].path[0];
  return item || value ? `${kind} of ${sketch(item ?? value)}` : [kind, detail].filter(Boolean).join(' ');
}

const object = (apiVersion, kind) => (spec) => `apiVersion: ${apiVersion}\nkind: ${kind}\nspec:\n  ${spec}\n`;
const [service, pod, widget] = [object('v1', 'Service'), object('v1', 'Pod'), object('example.org/v1', 'Widget')];
const container = (lines) => pod(`containers:\n    - name: a\n      ${lines}`);
const X = '{{ .Values.x }}';
const SERVICE_TYPES = 'select ClusterIP,ExternalName,LoadBalancer,NodePort';
const WALK = `{{ define "walk" }}{{ range . }}{{ if kindIs "map" . }}{{ include "walk" . }}{{ else }}{{ . }}{{ end }}{{ end }}{{ end }}`;

test.each([
  ['an enum', 'ClusterIP', service(`type: ${X}`), SERVICE_TYPES],
  ['an enum, through functions', 'null', service('type: {{ .Values.x | default "ClusterIP" | quote }}'), SERVICE_TYPES],
  [
    'an enum, through a helper',
    'ClusterIP',
    `{{ define "t" }}{{ .v }}{{ end }}\n${service('type: {{ include "t" (dict "v" .Values.x) }}')}`,
    SERVICE_TYPES,
  ],
  [
    'the enums of two kinds',
    'RollingUpdate',
    `${object('apps/v1', 'Deployment')(`strategy:\n    type: ${X}`)}---\n${object('apps/v1', 'DaemonSet')(`updateStrategy:\n    type: ${X}`)}`,
    'select OnDelete,Recreate,RollingUpdate',
  ],
  ['a part of an enum', 'Node', service(`type: ${X}Port`), 'its own'],
  ['a block of text', 'ClusterIP', service(`externalName: |\n    type: ${X}`), 'its own'],
  ['a port', '""', service(`ports:\n    - nodePort: ${X}`), 'number port'],
  ['a port that tpl needs as text', '""', service('ports:\n    - port: {{ tpl .Values.x . }}'), 'text port'],
  ['a quantity', 'null', pod(`volumes:\n    - emptyDir:\n        sizeLimit: ${X}`), 'number quantity'],
  ['a flag', 'null', pod(`hostNetwork: ${X}`), 'switch'],
  ['a flag that tpl needs as text', 'null', pod('hostNetwork: {{ tpl .Values.x . }}'), 'select false,true'],
  ['comparisons', 'a', '{{ if eq .Values.x "b" }}{{ else if has .Values.x (list "c") }}{{ end }}', 'select a,b,c'],
  ['a table', 'a', '{{ if hasKey (dict "a" 1 "b" 2) .Values.x }}{{ end }}', 'select a,b'],
  ['one special text', '""', `{{ if ne .Values.x "-" }}a: ${X}{{ end }}`, 'text -'],
  ['a comparison with its default alone', 'a', `{{ if ne .Values.x "a" }}a: ${X}{{ end }}`, 'its own'],
  [
    'a type, behind with',
    '{}',
    pod('{{- with .Values.x }}\n  affinity: {{- toYaml . | nindent 4 }}\n  {{- end }}'),
    'struct nodeAffinity',
  ],
  [
    "a list, behind the template's own items",
    '[]',
    container('env:\n        - name: A\n        {{- toYaml .Values.x | nindent 8 }}'),
    'list of struct name',
  ],
  [
    'arguments',
    '[]',
    container('args:\n      {{- range .Values.x }}\n      - {{ . }}\n      {{- end }}'),
    'list of text',
  ],
  [
    'the fields of a loop',
    '[]',
    object('networking.k8s.io/v1', 'Ingress')('rules:\n  {{- range .Values.x }}\n  - host: {{ .host }}\n  {{- end }}'),
    'list of struct host',
  ],
  [
    'a map that it was set into',
    '{}',
    `{{ range set .Values.all "a" .Values.x }}\n${service('type: {{ .type }}')}{{ end }}`,
    'struct type',
  ],
  [
    'a file that builds a list in many branches',
    'ClusterIP',
    `{{ $l := list }}${'{{ if .Values.on }}{{ $l = append $l .Values.a }}{{ end }}'.repeat(40)}{{ toYaml $l }}
${service(`type: ${X}`)}`,
    SERVICE_TYPES,
  ],
  [
    'a file with a very long line',
    'ClusterIP',
    `a: ${`${'b'.repeat(500)}{{ .Values.a }}`.repeat(1000)}\n${service(`type: ${X}`)}`,
    SERVICE_TYPES,
  ],
  ['a joined list', '[]', 'a: {{ join "," .Values.x }}', 'list of scalar'],
  ['a joined value that may be a text', 'null', 'a: {{ join "," .Values.x }}', 'its own'],
  ['a helper that walks any depth', '{}', `${WALK}{{ include "walk" .Values.x }}`, 'its own'],
  ['an unknown kind', '{}', widget('a: {{ toJson .Values.x }}'), 'its own'],
])('a value that lands in %s', (_name, given, template, want) => {
  expect(sketch(infer(`x: ${given}`, template).controls.get('x'))).toBe(want);
});

const CRD = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.org
  names:
    kind: Widget
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
            spec:
              type: object
              properties:
                mode: {type: string, enum: [fast, slow]}
                every: {type: string, format: duration}
`;

test.each([
  ['its own chart', { 'crds/widget.yaml': CRD }, []],
  ['another addon', {}, [load({ 'templates/crd.yaml': `{{ if true }}\n${CRD}{{ end }}\n` }).addon]],
])('a custom resource gets its types from the CRD in %s', (_name, texts, others) => {
  const { controls } = infer('{x: fast, z: 1m}', widget(`mode: ${X}\n  every: {{ .Values.z }}`), texts, others);
  expect([...controls.values()].map(sketch)).toEqual(['select fast,slow', 'text duration']);
});

test('an inferred select takes other values too', () => {
  expect(infer('x: ClusterIP', service(`type: ${X}`)).controls.get('x').open).toBe(true);
});

test("a control that the chart's schema chose stays", () => {
  const texts = { 'values.schema.json': '{"properties": {"x": {"type": "string", "examples": ["NodePort"]}}}' };
  expect(infer('x: ClusterIP', service(`type: ${X}`), texts).controls.has('x')).toBe(false);
});

test('the values editor completes the keys and choices of an inferred type', () => {
  const { editorSchema } = infer('x: []', pod('topologySpreadConstraints: {{ toJson .Values.x }}'));
  expect(editorSchema.properties.x.items.properties.whenUnsatisfiable.examples).toContain('ScheduleAnyway');
});

test('a schema that says nothing of the items leaves a list to be inferred', () => {
  const schema = JSON.stringify({ properties: { env: { type: ['array', 'string'], items: {} } } });
  const inferred = infer('env: []', container('env: {{ toJson .Values.env }}'), { 'values.schema.json': schema });
  expect(sketch(inferred.controls.get('env'))).toBe('list of struct name');
});
