import { expect, test } from 'vitest';
import { EMPTY, newEngine, opened, sourceOf, withAddon } from '../../engine/test-support.ts';
import { withSharedCrds } from '../../project/edit.ts';
import { resolve } from '../../project/resolve.ts';
import { REVIEW_RULES } from './rules.ts';

const DIGEST = `sha256:${'ab'.repeat(32)}`;
const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0\n',
  'values.yaml': `global: {registry: example.org}
image: {tag: v1, digest: "${DIGEST}"}
mode: single
replicas: 1
login: {user: admin, existingSecret: ""}
metrics: {enabled: false, monitor: {enabled: false, interval: 30s}}
limits: {cpu: 1}
args: [--keep]
hosts: []
config: {}
unused: 1
`,
  'templates/all.yaml': `apiVersion: v1
kind: ConfigMap
metadata:
  name: demo
  annotations:
    checksum/values: {{ toYaml .Values | sha256sum }}
data:
  image: {{ .Values.global.registry }}/app:{{ .Values.image.tag }}{{ with .Values.image.digest }}@{{ . }}{{ end }}
  user: {{ .Values.login.existingSecret | default .Values.login.user }}
  limits: {{ toJson .Values.limits | quote }}
  args: {{ join " " .Values.args | quote }}
  hosts: "{{ range .Values.hosts }}{{ .name }} {{ end }}"
  {{- if eq .Values.mode "ha" }}
  replicas: {{ .Values.replicas | quote }}
  {{- end }}
  {{- if ne .Values.verbose false }}
  verbose: "yes"
  {{- end }}
  {{- range $key, $value := .Values.config }}
  {{ $key | quote }}: {{ $value | quote }}
  {{- end }}
{{- if and .Values.metrics.enabled .Values.metrics.monitor.enabled (.Capabilities.APIVersions.Has "example.org/v1") }}
---
apiVersion: example.org/v1
kind: Monitor
metadata: {name: demo}
interval: {{ .Values.metrics.monitor.interval }}
{{- end }}
`,
};
const MONITOR = 'metrics: {enabled: true, monitor: {enabled: true}}';

const engine = newEngine();
const review = (values, change = {}, files = CHART) =>
  engine.review(resolve(opened(engine, files, { values, ...change })))[0];

const ROWS = [
  [
    'ineffective-value',
    'replicas: 3',
    { message: 'replicas has no effect while mode is "single".', cure: [{ path: ['mode'], value: 'ha' }] },
  ],
  [
    'ineffective-value',
    'login: {user: me, existingSecret: s}',
    { message: 'login.user has no effect while login.existingSecret is set.' },
  ],
  [
    'ineffective-value',
    'metrics: {monitor: {interval: 1m}}',
    { cure: [{ value: true }, { value: true }, { api: 'example.org/v1' }] },
  ],
  ['ineffective-value', 'unused: 2', { severity: 'warning', field: ['unused'], valuesLine: 1 }],
  ['ineffective-value', 'hosts: [{name: a, prot: 80}]', { field: ['hosts', 0, 'prot'] }],
  ['ineffective-value', 'verbose: true', { severity: 'info' }],
  ['unknown-value', 'global: {registy: a}', { fix: 'Did you mean global.registry?' }],
  ['missing-api', MONITOR, { field: ['metrics', 'monitor', 'enabled'], cure: [{ api: 'example.org/v1' }] }],
  ['digest-defeats-tag', 'image: {tag: v2}', { cure: [{ path: ['image', 'digest'], value: '' }] }],
  ['duplicate-value', 'config: {a: b}\nconfig: {c: d}', { valuesLine: 2 }],
  ['empty-map', 'limits: {}', { suggestion: null }],
  ['replaced-list', 'args: [--mine]', { severity: 'info', message: expect.stringContaining('--keep') }],
  ['unquoted-text', 'config: {mode: 0755}', { suggestion: '0755' }],
  ['unquoted-text', 'config: {on: push}', { inKey: true }],
  [
    'printed-collection',
    'config: {a: {b: c}}',
    { field: ['config', 'a'], fix: expect.stringContaining('the key a.b,') },
  ],
  ['printed-collection', 'config: {a: [b, c]}', { field: ['config', 'a'] }],
];

test.each(ROWS)('%s: %s', (rule, values, finding) => {
  expect(review(values)).toMatchObject([{ rule, ...finding }]);
  expect(review(values, { ignore: [rule] })).toEqual([]);
});

test('every rule has a row', () => {
  const covered = [...ROWS.map(([rule]) => rule), 'crds-not-shared'];
  expect(REVIEW_RULES.filter(({ id }) => !covered.includes(id))).toEqual([]);
});

test.each([
  '',
  'unused: 1',
  'mode: ha\nreplicas: 3',
  'image: {tag: v2, digest: ""}',
  'limits: null',
  'args: [--keep, --mine]',
  'args: []',
  'config: {mode: "0755", count: 3, text: "map[a:b]"}',
  'verbose: false',
  'unused: &a 2\nconfig: {a: *a}',
])('no finding for %j', (values) => {
  expect(review(values)).toEqual([]);
});

const chartOf = (values, template) => ({
  'Chart.yaml': CHART['Chart.yaml'],
  'values.yaml': values,
  'templates/a.yaml': template,
});
const object = (name, data = '') =>
  `\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\ndata: {${data}}\n`;

test('an API that is sought with `has` is named too', () => {
  const template = `{{ if and .Values.extra (has "example.org/v1/Monitor" .Capabilities.APIVersions) }}${object('a')}{{ end }}`;
  expect(review('extra: true', {}, chartOf('extra: false', template))).toMatchObject([
    { rule: 'missing-api', cure: [{ api: 'example.org/v1/Monitor' }] },
  ]);
});

test('a switch waits for the value beside it, not for a distant one that gives it an effect on the side', () => {
  const template = `{{ if and .Values.inner.enabled .Values.inner.name }}${object('a')}{{ end }}
{{ if not .Values.outer.enabled }}{{ if .Values.inner.enabled }}${object('b')}{{ end }}{{ end }}`;
  const chart = chartOf('{outer: {enabled: true}, inner: {enabled: false, name: ""}}', template);
  expect(review('inner: {enabled: true}', {}, chart)).toMatchObject([
    { message: 'inner.enabled has no effect while inner.name is not set.' },
  ]);
});

test('a value waits for a number that is compared through a variable', () => {
  const closed = '{{ if false }}{{ end }}\n'.repeat(5);
  const template = `{{ $count := .Values.pods.count }}
${closed}{{ if gt (int $count) 1 }}
${closed}${object('a', 'least: {{ quote .Values.budget.least }}')}{{ end }}`;
  expect(review('budget: {least: 2}', {}, chartOf('{pods: {count: 1}, budget: {least: 1}}', template))).toMatchObject([
    { cure: [{ path: ['pods', 'count'], value: 2 }] },
  ]);
});

test("a slip in an item's key is found where the trace shows only the list around it", () => {
  const data = 'a: "{{ len .Values.servers }}{{ range .Values.servers }}{{ .port }}{{ .plugins }}{{ end }}"';
  expect(review('servers: [{port: 53, plugin: a}]', {}, chartOf('servers: []', object('a', data)))).toMatchObject([
    { field: ['servers', 0, 'plugin'], fix: 'Did you mean servers[0].plugins?' },
  ]);
});

test('a word that rules a value out is named, and its default is offered', () => {
  const template = `{{ if ne .Values.level "all" }}${object('a', 'a: {{ quote .Values.only }}')}{{ end }}`;
  expect(review('{level: all, only: b}', {}, chartOf('{level: some, only: a}', template))).toMatchObject([
    { message: 'only has no effect while level is "all".', cure: [{ path: ['level'], value: 'some' }] },
  ]);
});

test('a list of sample hosts may be replaced', () => {
  const chart = chartOf('hosts: [app.example.com]', object('a', 'a: {{ first .Values.hosts }}'));
  expect(review('hosts: [app.internal]', {}, chart)).toEqual([]);
});

test('a key under the name that other charts give it is offered the name here', () => {
  const chart = chartOf(
    '{fallback: {replicas: 1}, replicaCount: 1}',
    object('a', 'a: {{ quote .Values.replicaCount }}'),
  );
  const [{ findings }] = engine.evaluate(resolve(opened(engine, chart, { values: 'replicas: 3' })));
  expect(findings).toContainEqual(expect.objectContaining({ fix: 'Did you mean replicaCount?' }));
});

test('a cure goes back to the default of a choice, and does not empty it', () => {
  const values = 'dnsmasq_autoscaler_mode: ladder\ndnsmasq_min_replicas: 9';
  const [findings] = engine.review(resolve(withAddon(engine, EMPTY, 'dnsmasq-autoscaler', { values })));
  expect(findings).toMatchObject([{ cure: [{ path: ['dnsmasq_autoscaler_mode'], value: 'linear' }] }]);
});

test('a named API lets the object through', () => {
  expect(review(MONITOR, { apiVersions: ['example.org/v1'] })).toEqual([]);
});

test('a project that keeps CRDs apart is told what sharing would bring', () => {
  const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: monitors.example.org},
    spec: {group: example.org, names: {kind: Monitor}, versions: [{name: v1, served: true}]}}`;
  const project = withAddon(engine, opened(engine, CHART, { values: MONITOR }), sourceOf(engine, { 'crd.yaml': crd }));
  expect(engine.review(resolve(project))[0]).toEqual([]);
  expect(engine.review(resolve(withSharedCrds(project, false)))[0]).toMatchObject([
    { rule: 'missing-api', cure: [{ shareCrds: true }] },
    { rule: 'crds-not-shared' },
  ]);
});

const jinja = (line) => ({ 'a.yml.j2': `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: ${line}\n` });

test("Python's form of a list is reported where it becomes text", () => {
  expect(review('ranges: [a, b]', {}, jinja('"{{ ranges }}"'))).toMatchObject([{ rule: 'printed-collection' }]);
  expect(review('ranges: [a, b]', {}, jinja('{{ ranges }}'))).toEqual([]);
});

test("a role's variable says which switch it waits for", () => {
  const files = jinja('"{% if secure %}{{ port }}{% endif %}"');
  expect(review('secure: false\nport: 8443', {}, files)).toMatchObject([{ cure: [{ path: ['secure'], value: true }] }]);
});

test.each(['"{% for one in ranges %}{{ one }} {% endfor %}"', '"{{ ranges | join(\',\') }}"'])(
  '%s wants a list',
  (line) => {
    const findings = (values) => engine.evaluate(resolve(opened(engine, jinja(line), { values })))[0].findings;
    expect(findings('ranges: a,b')).toContainEqual(
      expect.objectContaining({ rule: 'text-as-list', suggestion: ['a', 'b'] }),
    );
    expect(findings('ranges: [ab]')).toEqual([]);
  },
);

test('a review leaves the next result as a fresh engine gives it', () => {
  const values = 'mode: ha\nreplicas: 4';
  review('replicas: 3');
  const fresh = newEngine();
  const textOf = (one) => one.evaluate(resolve(opened(one, CHART, { values })))[0].output.text;
  expect(textOf(engine)).toBe(textOf(fresh));
});
