import { expect, test } from 'vitest';
import { CEL_ROWS } from '../../fixtures/cel-rules.ts';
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
