import { expect, test } from 'vitest';
import { readTyped, showTyped } from './typed-text.ts';

test.each([
  ['text', '700800900', '700800900'],
  ['text', '', undefined],
  ['number', '0', 0],
  ['number', '0.50', 0.5],
  ['number', '', undefined],
  ['number', '512Mi', '512Mi'],
  ['number', '0755', '0755'],
  ['number', '99999999999999999999', '99999999999999999999'],
  ['scalar', 'false', false],
  ['scalar', 'null', null],
  ['scalar', '1.10', '1.10'],
  ['scalar', '"3"', '3'],
  ['scalar', '""', ''],
  ['scalar', '"quoted"', '"quoted"'],
])('a %s control reads %j as %j', (kind, text, value) => {
  expect(readTyped(kind, text)).toBe(value);
});

test.each(['true', '3', '"3"', 'text', true, 3])('%j keeps its type through a control of unknown type', (value) => {
  expect(readTyped('scalar', showTyped('scalar', value))).toBe(value);
});
