import { expect, test } from 'vitest';
import type { JsonObject } from '../data/json.ts';
import { formatPath } from '../data/path.ts';
import { readValues } from '../data/yaml/values.ts';
import { describeFields } from './describe.ts';
import type { Form } from './field.ts';
import { leavesOf } from './form/tree.ts';

function formOf(text: string, schema?: JsonObject): Form {
  const defaultsTexts = [{ prefix: [], text }];
  return describeFields({ schema, defaults: readValues(text, 'go'), defaultsTexts, undeclared: [], dialect: 'go' })
    .form;
}
const fieldsOf = (form: Form) => leavesOf(form.groups.flatMap((group) => group.fields));
const layoutOf = (form: Form) =>
  form.groups.map((group) => [group.title, ...leavesOf(group.fields).map(({ path }) => formatPath(path))]);

test.each<[string, object]>([
  [
    '# -- (int) How many.\n# @default -- `two`\na:',
    { help: 'How many.', placeholder: 'two', control: { kind: 'number' } },
  ],
  ['## @param a [array] Some items\n##\na:', { help: 'Some items', control: { kind: 'yaml' } }],
  ['# Old.\n# old: 1\n# The one\n# we mean.\na: 1', { help: 'The one we mean.' }],
  ['# Items. For example:\n# - x\na: [x]', { help: 'Items.', control: { kind: 'list', item: { kind: 'text' } } }],
  ['a: "#" # Why.', { help: 'Why.' }],
  ['tlsCertIPs: true', { label: 'TLS cert IPs', control: { kind: 'switch' } }],
  ['podLabels: {}', { control: { kind: 'map' } }],
  ['files: {app.ini: {a: 1}, other: 2}', { control: { kind: 'yaml' } }],
  ['app: {app.ini: {a: 1}, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1, j: 1}', { path: ['app', 'app.ini', 'a'] }],
  ['resources: {}', { control: { kind: 'resources' } }],
  ['tolerations: []', { control: { kind: 'rows' } }],
  ['image: {pullPolicy: Always}', { path: ['image', 'pullPolicy'], control: { kind: 'select' } }],
  ['size: 8Gi', { control: { kind: 'number', format: 'quantity' } }],
  ['adminPassword: ""', { secret: true }],
  ['role_a_b: 1\nrole_c: 1\nrole_d: 1', { label: 'A b' }],
])('the field of %j', (text, want) => {
  expect(fieldsOf(formOf(text))[0]).toMatchObject(want);
});

test.each<[string, JsonObject, object]>([
  ['a reference', { $ref: '#/$defs/flag' }, { kind: 'switch' }],
  ['another document', { $ref: 'https://example.com/a.json' }, { kind: 'scalar' }],
  ['a cycle', { $ref: '#/properties/a' }, { kind: 'scalar' }],
  ['constants', { oneOf: [{ const: 1, title: 'One' }] }, { kind: 'select', choices: [{ value: 1, label: 'One' }] }],
  [
    'shapes',
    { oneOf: [{ $ref: '#/$defs/flag' }, { type: 'array' }] },
    { kind: 'variants', variants: [{ initial: false }, { initial: [] }] },
  ],
  [
    'rows',
    { type: 'array', items: { allOf: [{ properties: { b: {} } }, { properties: { c: {} } }] } },
    { kind: 'rows', fields: [{ path: ['b'] }, { path: ['c'] }] },
  ],
  ['endless recursion', { $ref: '#' }, { kind: 'yaml' }],
])('the control for %s', (_name, a, want) => {
  expect(fieldsOf(formOf('', { properties: { a }, $defs: { flag: { type: 'boolean' } } }))[0]?.control).toMatchObject(
    want,
  );
});

test('a curated schema decides the fields and their sections', () => {
  const flags = {
    type: 'object',
    'x-group': 'b',
    additionalProperties: true,
    properties: { v: { 'x-group': 'a' }, w: {} },
  };
  const schema = {
    'x-groups': [
      { id: 'a', title: 'A' },
      { id: 'b', title: 'B' },
    ],
    properties: { flags },
  };
  expect(layoutOf(formOf('internal: 1', schema))).toEqual([
    ['A', 'flags.v'],
    ['B', 'flags.w', 'flags'],
  ]);
});

test('common fields come first, and each field stands once', () => {
  const text =
    'metrics: {a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1, i: 1}\nimage: {tag: x}\nreplicas: 1\naffinity: {}\ntolerations: []';
  expect(layoutOf(formOf(text))).toEqual([
    ['Main settings', 'replicas', 'image.tag'],
    ['Metrics', ...[...'abcdefghi'].map((key) => `metrics.${key}`)],
    ['Scheduling', 'affinity', 'tolerations'],
  ]);
});

test("a chart's own settings come before its subcharts'", () => {
  const members = '{replicas: 1, a: 1, b: 1, c: 1, d: 1, e: 1, f: 1, g: 1, h: 1}';
  const text = `db: ${members.replace('}', ', i: 1}')}\nserver: ${members}`;
  const defaultsTexts = [
    { prefix: [], text },
    { prefix: ['db'], text: '' },
  ];
  const { form } = describeFields({ defaults: readValues(text, 'go'), defaultsTexts, undeclared: [], dialect: 'go' });
  expect(layoutOf(form).map(([, first]) => first)).toEqual(['server.replicas', 'server.a', 'db.replicas']);
});
