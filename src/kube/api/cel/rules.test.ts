import { expect, test } from 'vitest';
import { checkManifest } from '../../check.ts';
import { CEL_ROWS } from '../../fixtures/cel-rules.ts';
import { toManifest } from '../../fixtures/samples.ts';
import { judgeRules } from './rules.ts';

const withRule = (rule, keys = {}) => ({ 'x-kubernetes-validations': [{ rule, ...keys }] });

test.each(CEL_ROWS)('$rule of $self is $answer', ({ self, schema, answer }) => {
  const start = answer === 'failure' ? /^makes a rule of its CRD fail/ : /^breaks a rule/;
  const messages = judgeRules(self, schema).map(({ message }) => message);
  expect(messages).toEqual(answer === true ? [] : [expect.stringMatching(start)]);
});

test.each([
  ['a function that is not here', "'%s'.format([self]) == 'b'"],
  ['a text that doubles', `self${".replace('a', 'aaaaaaaaaa')".repeat(12)} == ''`],
])('%s is said to be unchecked', (_name, rule) => {
  expect(judgeRules('a', withRule(rule))).toMatchObject([{ isUnchecked: true }]);
});

test('a rule may compute its message, and blame a field', () => {
  const schema = withRule('self.a < 2', { messageExpression: "'a is ' + string(self.a)", fieldPath: ".a['b.c']" });
  expect(judgeRules({ a: 3 }, schema)).toMatchObject([
    { message: 'breaks a rule of its CRD: a is 3', keys: ['a', 'b.c'] },
  ]);
});

test('an update has the same functions, and a set may change its order', () => {
  const grows = withRule('!quantity(self).isLessThan(quantity(oldSelf))');
  expect(judgeRules('1Gi', grows, { old: '1G' })).toEqual([]);
  expect(judgeRules('1G', grows, { old: '1Gi' })).toMatchObject([{ isUnchecked: false }]);
  const fixed = withRule('self == oldSelf');
  expect(judgeRules([1, 2], { ...fixed, 'x-kubernetes-list-type': 'set' }, { old: [2, 1] })).toEqual([]);
  expect(judgeRules([1, 2], fixed, { old: [2, 1] })).toHaveLength(1);
});

test('every rule that one value breaks is reported', () => {
  const spec = { type: 'integer', 'x-kubernetes-validations': [{ rule: 'self > 1' }, { rule: 'self > 2' }] };
  const version = { name: 'v1', served: true, schema: { openAPIV3Schema: { type: 'object', properties: { spec } } } };
  const crd = toManifest({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'rows.example.org' },
    spec: { group: 'example.org', scope: 'Cluster', names: { kind: 'Row' }, versions: [version] },
  });
  const row = toManifest({ apiVersion: 'example.org/v1', kind: 'Row', metadata: { name: 'a' }, spec: 0 });
  expect(checkManifest(row, { minor: 34, crds: [crd] })).toMatchObject([
    { message: expect.stringContaining('self > 1') },
    { message: expect.stringContaining('self > 2') },
  ]);
});
