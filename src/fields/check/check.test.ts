import { expect, test } from 'vitest';
import type { JsonObject } from '../../data/json.ts';
import type { Path } from '../../data/path.ts';
import { readValues, type YamlDialect } from '../../data/yaml/values.ts';
import { describeFields, type FieldReport } from '../describe.ts';
import { OverridesSource } from './source.ts';

function check(
  text: string,
  properties: JsonObject,
  defaults: JsonObject = {},
  dialect: YamlDialect = 'go',
  reads: Path[] = [],
): FieldReport {
  const fields = describeFields({ schema: { properties }, defaults, defaultsTexts: [], undeclared: [], dialect });
  const overrides = readValues(text, dialect);
  return fields.check({
    source: new OverridesSource([{ name: 'values.yaml', text }], dialect),
    overrides,
    values: { ...defaults, ...overrides },
    kubeMinor: 34,
    reads,
  });
}

const format = (name: string): JsonObject => ({ 'x-format': name });
const RULE = {
  id: 'short',
  rule: 'seconds(self) >= 10 && self.matches("s$")',
  suggestionExpression: 'string(kubeMinor) + "s"',
};

test.each<[JsonObject, good: string, bad: string, want: object]>([
  [format('quantity'), '0.5', '512mb', { rule: 'value-format', suggestion: '512Mi' }],
  [format('quantity'), '1e3', '1GB', { suggestion: '1Gi' }],
  [format('quantity'), '""', '0,5', { suggestion: '0.5' }],
  [{ ...format('duration'), type: 'string' }, '1h30m', '30', { suggestion: '30s' }],
  [format('image'), 'host:5000/a/b:1', 'https://a.io/b', { suggestion: 'a.io/b' }],
  [{ type: 'string' }, '"1.10"', '1.10', { rule: 'value-type', suggestion: '1.10' }],
  [{ type: 'integer', maximum: 3 }, '3', '4', { rule: 'value-range' }],
  [{ minimum: 0, exclusiveMinimum: true }, '1', '0', { message: 'a must be above 0.' }],
  [{ enum: ['Always'] }, 'Always', 'always', { rule: 'value-choice', suggestion: 'Always' }],
  [{ pattern: '^(a+)+$' }, 'aa', `${'a'.repeat(60)}b`, { rule: 'value-pattern' }],
  [{ required: ['b'] }, '{b: 0}', '{}', { rule: 'value-required', field: ['a', 'b'] }],
  [{ oneOf: [{ type: 'string' }, { type: 'integer', minimum: 1 }] }, 'x', '0', { rule: 'value-range' }],
  [format('labels'), '{a.io/b: c}', '{a b: c}', { field: ['a', 'a b'], inKey: true }],
  [{ patternProperties: { '^n': { type: 'integer' } } }, '{n1: 1, b: x}', '{n1: x}', { field: ['a', 'n1'] }],
  [
    format('tolerations'),
    '[{operator: Exists}]',
    '[{value: x}]',
    { field: ['a', 0, 'operator'], suggestion: 'Exists' },
  ],
  [{ 'x-validations': [RULE] }, '10s', '9s', { rule: 'short', suggestion: '34s' }],
])('%j takes %s and refuses %s', (a, good, bad, want) => {
  expect(check(`a: ${good}`, { a }).findings).toEqual([]);
  expect(check(`a: ${bad}`, { a }).findings).toMatchObject([{ severity: 'error', ...want }]);
});

test.each<[string, YamlDialect, object[]]>([
  ['#\nimage: {tag: 1.10}', 'go', [{ rule: 'unquoted-text', suggestion: '1.10', valuesLine: 2 }]],
  ['debug: "false"', 'python', [{ severity: 'warning', suggestion: false }]],
  ['debug: "{{ mine }}"\nmine: 1', 'python', []],
  ['image.tag: x', 'go', [{ rule: 'unknown-value', fix: expect.stringContaining('image: → tag:') }]],
  ['imgae: {}', 'go', [{ fix: 'Did you mean image?' }]],
  ['tag: x', 'go', [{ fix: 'Did you mean image.tag?' }]],
  ['image: {imageTag: x}', 'go', [{ fix: 'Did you mean image.tag?' }]],
  ['isRead: 1', 'go', []],
  ['shared: &a true\ndebug: *a', 'go', []],
])('without a schema, %j', (text, dialect, want) => {
  expect(check(text, {}, { image: { tag: '' }, debug: true }, dialect, [['isRead']]).findings).toMatchObject(want);
});

test.each<[string, YamlDialect, JsonObject, string[]]>([
  ['1.10', 'go', { type: ['string', 'number'] }, ['1.10']],
  ['on', 'go', { type: ['string', 'boolean'] }, ['on']],
  ['1.10', 'go', { type: ['number', 'string'], ...format('image-tag') }, ['1.10']],
  ['8080', 'go', { type: ['string', 'number'] }, []],
  ['on', 'go', { type: ['boolean', 'string'] }, []],
  ['0.50', 'go', { type: ['string', 'number'], ...format('quantity') }, []],
  ['2.0', 'python', { type: 'string' }, []],
])('%s, read by %s for %j, is offered quotes: %j', (text, dialect, a, suggestions) => {
  expect(check(`a: ${text}`, { a }, {}, dialect).findings).toMatchObject(
    suggestions.map((suggestion) => ({ severity: 'warning', rule: 'unquoted-text', suggestion })),
  );
});

test('a hidden field is not checked, nor is an untouched optional object', () => {
  const properties = { a: { type: 'integer', 'x-when': 'self.mode == "a"' }, b: { required: ['c'] } };
  expect(check('a: x', properties, { mode: 'b', b: {} })).toEqual({ findings: [], hidden: [['a']] });
  expect(check('a: x', properties, { mode: 'a', b: {} }).findings).toMatchObject([{ field: ['a'] }]);
});

test('a rule that is not CEL is reported', () => {
  expect(check('a: 1', { a: { 'x-when': 'self ==' } }).findings).toMatchObject([{ rule: 'invalid-rule' }]);
});

test('a limit below its request is marked at both', () => {
  const { findings } = check('a: {limits: {cpu: 1}, requests: {cpu: 1100m}}', { a: format('resources') });
  expect(findings.map(({ field }) => field?.[1])).toEqual(['requests', 'limits']);
});
