import { expect, test } from 'vitest';
import { formatPath } from '../../data/path.ts';
import { type Deps, pathsOf, traceLines } from '../trace.ts';
import { execute } from './test-support.ts';

const values = { a: 'A', b: 'B', on: true, off: false, empty: '', m: { x: 1, y: 2 }, n: { y: 3 }, l: ['p', 'q'] };

function names(deps: Deps): string[] {
  return pathsOf(deps).map(formatPath).sort();
}

/** Each line as its printed values, then the values that only decided about it behind a `?`. */
function trace(template: string): string[] {
  return traceLines(execute(template, values).output).map(({ data, control }) => {
    const printed = names(data);
    const deciding = names(control).filter((name) => !printed.includes(name));
    return [...printed, ...deciding.map((name) => `?${name}`)].join(' ');
  });
}

const PAIR = '{{ define "pair" }}1: {{ .ctx.a }}\n2: {{ .ctx.b }}\n{{ end }}';

test.each([
  ['a field names only its leaf', '{{ .m.x }}\n{{ .m.z }}', ['m.x', 'm.z']],
  ['a variable', '{{ $m := .m }}{{ $m.y }}', ['m.y']],
  ['a condition', '{{ if .on }}{{ .a }}\nx{{ end }}\ny', ['a ?on', '?on', '']],
  ['else if', '{{ if .off }}{{ else if .on }}x{{ end }}', ['?off ?on']],
  ['a branch that is not taken leaves its neighbour alone', 'x\n{{- if .off }}\ny\n{{- end }}', ['']],
  ['with', '{{ with .m }}{{ .x }}{{ end }}', ['m.x ?m']],
  ['range', '{{ range .l }}-\n{{ . }}\n{{ end }}', ['?l[0]', 'l[0]', '?l[1]', 'l[1]', '']],
  ['break', '{{ range list 1 }}{{ if $.off }}{{ break }}{{ end }}x{{ end }}\ny', ['?off', '']],
  ['an assignment that did not run', '{{ $x := 1 }}{{ if .off }}{{ $x = 2 }}{{ end }}{{ $x }}', ['?off']],
  ['default', '{{ default .a .empty }}\n{{ default .a .b }}', ['a empty', 'b']],
  ['a nil that join leaves out', '{{ join "," (list .a .m.z) }}', ['a ?m.z']],
  ['ternary', '{{ ternary .a .b .on }}', ['a ?on']],
  ['or stops early', '{{ or .off .a .b }}', ['a ?off']],
  ['a dict of the root', `${PAIR}{{ include "pair" (dict "ctx" $ "x" .m) }}`, ['a', 'b', '']],
  ['nindent and trim', `${PAIR}k:{{ include "pair" (dict "ctx" .) | trim | nindent 2 }}`, ['', 'a', 'b']],
  ['replace', `${PAIR}{{ include "pair" (dict "ctx" .) | replace ": " "" }}`, ['a', 'b', '']],
  ['printf of several lines', '{{ printf "%s\\n%s" .a .b }}', ['a', 'b']],
  ['a hash takes all lines', `${PAIR}{{ include "pair" (dict "ctx" .) | sha256sum }}`, ['a b']],
  ['an empty include', '{{ define "if" }}{{ if .off }}y{{ end }}{{ end }}{{ empty (include "if" .) }}', ['?off']],
  ['tpl', '{{ tpl (printf "%s{{ .a }}\\n%s" .b (index .l 0)) . }}', ['a b', 'l[0]']],
  ['a whole map is named once', '{{ toJson .m }}', ['m']],
  ['merge', '{{ $d := merge (dict) .m .n }}{{ $d.x }}\n{{ $d.z }}', ['m.x', 'm.z n.z']],
  ['mergeOverwrite', '{{ $d := mergeOverwrite (deepCopy .m) .n }}{{ $d.x }}\n{{ $d.y }}', ['m.x ?n.x', 'n.y']],
  [
    'set',
    '{{ $d := dict "k" .a }}{{ if .on }}{{ $_ := set $d "j" .b }}{{ end }}{{ $d.k }}\n{{ $d.j }}',
    ['a', 'b ?on'],
  ],
  [
    'append under a condition',
    '{{ $l := list .a }}{{ if .on }}{{ $l = append $l .b }}{{ end }}{{ range $l }}{{ . }}\n{{ end }}',
    ['a', 'b ?on', ''],
  ],
])('%s', (_name, template, lines) => {
  expect(trace(template)).toEqual(lines);
});

test('a line knows its template line through include', () => {
  const { output } = execute(
    '{{ define "d" }}\nx\n{{ .a }}{{ end }}\nk:{{ include "d" . | trim | nindent 2 }}',
    values,
  );
  expect(traceLines(output).map(({ line }) => line)).toEqual([0, 4, 2, 3]);
});

test.each([
  ['a nil pointer', 'x\n  {{ .m.z.w }}', { field: ['m', 'z'], span: { file: 't', line: 2, column: 6 } }],
  ['a wrong type', '{{ upper .m.x }}', { kind: 'bad-argument', field: ['m', 'x'] }],
  ['a failing function', '{{ semverCompare ">1" .a }}', { field: ['a'] }],
  ['fail', '{{ if .on }}{{ if not .empty }}{{ fail "no" }}{{ end }}{{ end }}', { message: 'no', field: ['empty'] }],
  ['an unknown function', '\n {{ nope }}', { kind: 'unknown-function', span: { file: 't', line: 2, column: 5 } }],
  ['a fault under tpl', '\n{{ tpl "{{ .q.r }}" . }}', { field: ['q'], span: { file: 't', line: 2, column: 4 } }],
  ['a text that tpl cannot parse', '{{ tpl (print "{{" .a) . }}', { field: ['a'], span: { line: 1, column: 4 } }],
])('%s points to its place and field', (_name, template, error) => {
  expect(() => execute(template, values)).toThrow(expect.objectContaining({ ...error, ...spanOf(error) }));
});

function spanOf({ span }: { span?: object }): object {
  return span ? { span: expect.objectContaining(span) } : {};
}

test.each([
  ['{{ .m.x }}', 'm.x m', 'm.y a'],
  ['{{ if .m }}{{ end }}', 'm.z', 'a'],
  ['{{ toJson (dict "k" .m) }}', 'm.x m.z', 'n'],
  ['{{ $_ := dict "root" (deepCopy .) }}{{ hasKey . "a" }}', 'a', 'b m.x'],
])('%s reads %s and not %s', (template, read, unread) => {
  const { reads } = execute(template, values);
  const affecting = (paths: string): string[] => paths.split(' ').filter((path) => reads.affectedBy(path.split('.')));
  expect([affecting(read).join(' '), affecting(unread)]).toEqual([read, []]);
});

test.each([
  ['{{ set .m "x" 5 }}', ['x']],
  ['{{ unset .m "x" }}{{ unset .m "z" }}', ['x']],
  ['{{ merge .n .m }}', ['x']],
  ['{{ set (merge (dict) .).m "z" 1 }}', ['z']],
  ['{{ set (deepCopy .m) "x" 5 }}{{ merge (dict) .m }}', []],
])('%s changes the shared keys %j', (template, keys) => {
  expect(execute(template, values).mutations.map(({ key }) => key)).toEqual(keys);
});

test('a float that prints with an exponent is reported with its field', () => {
  const found: unknown[] = [];
  const onExponent = (text: string, field: unknown): void => void found.push([text, field]);
  execute(
    '{{ .a }} {{ quote .b }} {{ int .a | quote }} {{ toJson .a }} {{ .c }}',
    { a: 3e6, b: 1e7, c: 5 },
    { onExponent },
  );
  expect(found).toEqual([
    ['3e+06', ['a']],
    ['1e+07', ['b']],
  ]);
});

test.each([
  ['default', '{{ .z.y }}', '<no value>'],
  ['zero', '{{ .z.y }}', /nil pointer/],
  ['error', '{{ .z }}', /map has no entry for key "z"/],
] as const)('missingkey=%s', (missingKey, template, outcome) => {
  const print = (): string => execute(template, values, { missingKey }).output.text;
  if (typeof outcome === 'string') expect(print()).toBe(outcome);
  else expect(print).toThrow(outcome);
});
