import { describe, expect, test } from 'vitest';
import { createEngine } from '../engine/engine.ts';
import { opened, resultOf, sourceOf } from '../engine/test-support.ts';
import { leavesOf } from '../fields/form/tree.ts';

const GUIDE = `
x-groups:
  - title: Basics
    properties:
      webhook.port: {title: Port, type: integer, maximum: 65535, x-when: values.webhook.enabled}
      mode: {title: Mode, type: string, enum: [fast, safe]}
      annotations[example.com/role]: {title: Role, type: string}
  - title: Newer
    properties:
      added.enabled: {title: Added later, type: boolean}
      hosts: {title: Hosts, type: array}
x-presets:
  - {id: both, title: Both, description: '', values: {mode: safe, added: {enabled: true}, annotations: {a: b}}}
  - {id: newer, title: Newer, description: '', values: {added: {enabled: true}}}
x-validations:
  - id: port-taken
    rule: self.webhook.port != 10250 || !versionAtLeast(\${appVersion}, '2.0.0')
    fieldPath: [webhook, port]
    suggestionExpression: '9443'
  - {id: needs-added, rule: "'enabled' in self.?added.orValue({})", fieldPath: [added, enabled]}
`;

const chart = (metadata = 'home: https://cert-manager.io\nappVersion: v2.1.0', more = {}) => ({
  'Chart.yaml': `apiVersion: v2\nname: cert-manager\nversion: 1.0.0\n${metadata}\n`,
  'values.yaml': 'webhook: {enabled: true, port: 443}\nmode: fast\nannotations: {}\nhosts: a,b\nother: 1\n',
  'templates/all.yaml':
    'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: all}\ndata:\n  all: {{ toJson .Values | quote }}\n',
  ...more,
});

const guided = () => createEngine(new Map(), new Map([['cert-manager', GUIDE]]));
const formOf = (files, engine = guided()) => engine.describe(sourceOf(engine, files)).form;
const evaluate = (values, files = chart(), engine = guided()) => resultOf(engine, opened(engine, files, { values }));
const findings = (values, files = chart()) =>
  evaluate(values, files).findings.map(({ severity, rule }) => `${severity} ${rule}`);

test.each([
  ['its home', 'home: https://cert-manager.io/', true],
  ['an earlier address', 'sources: [https://github.com/Jetstack/cert-manager]', true],
  ['its icon alone', 'icon: https://cert-manager.io/logo.png', true],
  ['no address', '', false],
  ['another publisher', 'home: https://bitnami.com', false],
  ['a publisher that also links upstream', 'home: https://cert-manager.io\nsources: [https://github.com/x/y]', false],
  ['a longer host name', 'home: https://cert-manager.io.example.com', false],
])('a chart of the same name with %s', (_name, metadata, isGuided) => {
  expect(formOf(chart(metadata)).groups[0].title === 'Basics').toBe(isGuided);
});

describe('the form', () => {
  const { groups, presets } = formOf(chart());
  const names = (fields) => leavesOf(fields).map(({ path }) => path.join(' '));

  test('starts with the settings that this version has, in the same type', () => {
    expect(groups.filter(({ folded }) => !folded).map(({ fields }) => names(fields))).toEqual([
      ['webhook port', 'mode', 'annotations example.com/role'],
    ]);
    expect(groups[0].fields[1]).toMatchObject({ label: 'Mode', default: 'fast', control: { kind: 'select' } });
  });

  test('keeps every other value, once', () => {
    const rest = names(groups.slice(1).flatMap(({ fields }) => fields));
    expect(rest.toSorted()).toEqual(['annotations', 'hosts', 'other', 'webhook', 'webhook enabled']);
  });

  test("keeps the rows for a map's other keys out of the guide's sections", () => {
    const form = formOf(chart(undefined, { 'values.yaml': 'webhook: {port: 443}\nannotations: {}\n' }));
    expect(form.groups.map(({ title, fields }) => [title, names(fields)])).toEqual([
      ['Basics', ['webhook port', 'annotations example.com/role']],
      ['More settings', ['annotations']],
      ['Other keys', ['webhook']],
    ]);
  });

  test('offers of each preset what this version has', () => {
    expect(presets).toMatchObject([{ id: 'both' }]);
    expect(presets[0].values).toEqual({ mode: 'safe', annotations: { a: 'b' } });
  });

  test('hides a setting by its condition, unless it is set', () => {
    expect(evaluate('webhook: {enabled: false}').hidden).toEqual(['webhook.port']);
    expect(evaluate('webhook: {enabled: false, port: 1}').hidden).toEqual([]);
  });
});

describe('findings', () => {
  test('a rule names its field and its line, and suggests a value', () => {
    expect(evaluate('mode: safe\nwebhook:\n  port: 10250').findings).toMatchObject([
      { severity: 'error', rule: 'port-taken', field: ['webhook', 'port'], suggestion: 9443, valuesLine: 3 },
    ]);
  });

  test("a rule sees the chart's appVersion, whatever that holds", () => {
    const version = (text) => chart(`home: https://cert-manager.io\nappVersion: ${text}`);
    expect(findings('webhook: {port: 10250}', version('1.9.0'))).toEqual([]);
    expect(findings('webhook: {port: 10250}', version(`'2.0.0" $& #'`))).toEqual(['error port-taken']);
  });

  test.each([
    ['', []],
    ['mode: newer', ['warning value-choice']],
    ['webhook: {port: 70000}', ['warning value-range']],
    ['mode: "{{ .Release.Name }}"', []],
    ['mode: null', []],
  ])('the keywords of a guide never refuse: %j', (values, want) => {
    expect(findings(values)).toEqual(want);
  });

  test("the chart's own schema refuses the same, and the output is the same", () => {
    const files = chart(undefined, { 'values.schema.json': '{"properties": {"mode": {"enum": ["fast", "slow"]}}}' });
    const plain = (values) => evaluate(values, files, createEngine(new Map()));
    expect(plain('mode: other').findings).not.toEqual([]);
    expect(evaluate('mode: other', files).findings).toEqual(plain('mode: other').findings);
    expect(evaluate('mode: slow', files).output.text).toBe(plain('mode: slow').output.text);
  });
});
