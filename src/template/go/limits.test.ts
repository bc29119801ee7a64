import { expect, test } from 'vitest';
import { Budget } from '../budget.ts';
import runaways from './fixtures/runaways.txt?raw';
import { execute } from './test-support.ts';

// A hundredth of the budget keeps this quick. The conformance suite `go-limits` gives them all of it.
test.for(runaways.trim().split('\n'))('refuses %s', { timeout: 60_000 }, (template) => {
  expect(() => execute(template, { a: 'x' }, { budget: new Budget(200_000) })).toThrow(
    expect.objectContaining({ kind: 'limit', message: expect.stringContaining('limit of'), span: expect.anything() }),
  );
});

// Until the JavaScript engine has compiled the interpreter, its stack ends at about 300 levels of this helper.
test('a helper may call itself 250 levels deep', () => {
  const template =
    '{{ define "r" }}{{ if . }}{{ include "r" (sub . 1) | trim }}x{{ end }}{{ end }}{{ include "r" 250 }}';
  expect(execute(template).output.text).toBe('x'.repeat(250));
});
