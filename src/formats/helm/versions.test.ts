import { expect, test } from 'vitest';
import { TemplateError } from '../../template/errors.ts';
import { chartFiles } from './fixtures/cases.ts';
import { inputWith, open, printed } from './fixtures/open.ts';

const under = (helm: 3 | 4, values = '') => ({ ...inputWith(values), settings: { helm } });

function failureOf(print: string, helm: 3 | 4, defaults = ''): TemplateError {
  try {
    open(chartFiles({ print, files: { 'values.yaml': defaults } })).render(under(helm));
  } catch (error) {
    if (error instanceof TemplateError) return error;
  }
  throw new Error('the chart did not fail as a template');
}

test.each([
  ['a new function', '{{ mustToYaml 1 }}', 3, ''],
  ['a new function before a missing value', '{{ mustToYaml (required "set a" .Values.a) }}', 3, ''],
  ['.Chart as a map', '{{ get .Chart "Name" }}', 3, ''],
  ['a null among the defaults', '{{ if not (hasKey .Values "a") }}{{ fail "no a" }}{{ end }}', 4, 'a: null'],
] as const)('an error that one version alone gives says so: %s', (_name, print, helm, defaults) => {
  const { fix, setting } = failureOf(print, helm, defaults);
  expect(fix).toContain(`Only Helm ${helm} gives this error`);
  expect(setting).toBe('helm');
});

test.each(['{{ mustToXml 1 }}', '{{ fail "no" }}'])('an error of both versions names neither: %s', (print) => {
  for (const helm of [3, 4] as const)
    expect(failureOf(print, helm)).toMatchObject({ fix: undefined, setting: undefined });
});

test('one addon follows each change of the version', () => {
  const addon = open(chartFiles({ files: { 'templates/a.yaml': 'kind: {{ kindOf .Chart }}{{ .Values.a }}' } }));
  const kinds = ([3, 4, 3] as const).map((helm) =>
    printed(addon.render(under(helm, 'a: 1\n---\na: 2')))
      .split(' ')
      .at(-1),
  );
  expect(kinds).toEqual(['struct1\n', 'map2\n', 'struct1\n']);
});

test("a chart's file may have 5 MiB, or more if .helmignore names it", () => {
  const chart = (size: number, ignored = '') =>
    open({ ...chartFiles({}), '.helmignore': ignored, big: new Uint8Array(size) });
  expect(chart(5 * 2 ** 20).name).toBe('app');
  expect(() => chart(5 * 2 ** 20 + 1)).toThrow('limit of 5 MiB');
  expect(chart(5 * 2 ** 20 + 1, 'big').name).toBe('app');
});
