import { expect, test } from 'vitest';
import { credentialSpans } from './spans.ts';

test.each(['00:11:22:aa:33:44', '2001:470:1f0b:abc:1::/80', 'arn:aws:iam::111122223333:role/reader'])(
  '%s is no line of a password file',
  (text) => expect(credentialSpans(text)).toEqual([]),
);

test('the password of such a line is its last field', () => {
  expect(credentialSpans('db:5432:*:app:hunter2')).toEqual([{ start: 14, end: 21 }]);
});
