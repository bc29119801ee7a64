import { expect, test } from 'vitest';
import { sprigFuncs } from '../funcs/sprig.ts';
import { TemplateSet } from '../template-set.ts';

test.each([
  ['{{ .Values.a.b }}{{ $.Values.c | quote }}{{ .Release.Name }}', 'a.b c'],
  ['{{ (.Values.a).b }}', 'a a.b'],
  ['{{ with .Values.a }}{{ .b }}{{ else }}{{ .Values.c }}{{ end }}', 'a a.b c'],
  ['{{ $x := .Values.a | default dict }}{{ $x.b }}', 'a a.b'],
  ['{{ range $x := .Values.a }}{{ .b }}{{ $x.c }}{{ end }}', 'a'],
  ['{{ dig "a" "b" "none" .Values.AsMap }}{{ .Values | merge dict | dig "c" 1 }}', 'a.b c'],
  ['{{ index .Values "a" .Values.k "b" }}{{ (get .Values.c "d").e }}{{ hasKey .Values "f" }}', 'k a c c.d c.d.e f'],
  ['{{ define "d" }}{{ .context.Values.a }}{{ end }}{{ .Subcharts.sub.Values.b }}', 'a'],
])('%s names %s', (template, paths) => {
  const templates = new TemplateSet(sprigFuncs);
  templates.parse('t', template);
  expect(templates.valuePaths(['Values']).map((path) => path.join('.'))).toEqual(paths.split(' '));
});
