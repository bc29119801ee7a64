import { expect, test } from 'vitest';
import { formatPath } from '../../data/path.ts';
import { filesOf } from '../../formats/helm/fixtures/open.ts';
import { LoadedAddon } from '../../sources/library.ts';
import { findWaits } from './waits.ts';

const CHART = 'apiVersion: v2\nname: app\nversion: 1.0.0\n';

function waitsOf(texts, path = ['x']) {
  const { uses, addon } = new LoadedAddon(filesOf({ 'Chart.yaml': CHART, ...texts }), '', 'app', new Map());
  return findWaits(uses, addon.defaults, path).map((wait) => `${formatPath(wait.path)} ${wait.value ?? wait.needs}`);
}

const X = 'x: {{ .Values.x }}';

test.each([
  ['a switch', `{{ if .Values.off }}${X}{{ end }}`, ['off true']],
  ['nothing that is on', `{{ if and .Values.live .Values.off }}${X}{{ end }}`, ['off true']],
  [
    'both of two',
    `{{ if .Values.off }}{{ if .Values.a.enabled }}${X}{{ end }}{{ end }}`,
    ['off true', 'a.enabled true'],
  ],
  ['the simpler of two', `{{ if or .Values.name .Values.off }}${X}{{ end }}`, ['off true']],
  ['the other branch', `{{ if .Values.live }}{{ else }}${X}{{ end }}`, ['live false']],
  ['a choice', `{{ if eq .Values.mode "b" }}${X}{{ end }}`, ['mode b']],
  ['another choice', `{{ if ne .Values.mode "a" }}${X}{{ end }}`, ['mode changing']],
  ['a text', '{{ with .Values.name }}x: {{ $.Values.x }}{{ end }}', ['name filling']],
  ['the value that replaces it', 'x: {{ .Values.mode | default .Values.x }}', ['mode emptying']],
  [
    'a variable',
    `{{ $on := false }}{{ if .Values.off }}{{ $on = true }}{{ end }}{{ if $on }}${X}{{ end }}`,
    ['off true'],
  ],
  [
    'a helper',
    `{{ define "on" }}{{ if .v.off }}true{{ end }}{{ end }}{{ if eq (include "on" (dict "v" .Values)) "true" }}${X}{{ end }}`,
    ['off true'],
  ],
  ['no switch where two conditions exclude each other', `{{ if and .Values.off false }}${X}{{ end }}`, []],
  ['no switch where no template names it', '{{ if .Values.off }}a: 1{{ end }}', []],
])('a value waits for %s', (_name, template, want) => {
  const values = '{"off": false, live: true, name: "", mode: a, x: 1}';
  expect(waitsOf({ 'values.yaml': values, 'templates/a.yaml': template })).toEqual(want);
});

test('a value of a subchart waits for its condition', () => {
  const texts = {
    'Chart.yaml': `${CHART}dependencies: [{name: db, version: 1.0.0, condition: useDb}]`,
    'values.yaml': 'useDb: false',
    'charts/db/Chart.yaml': CHART.replace('app', 'db'),
    'charts/db/templates/a.yaml': X,
  };
  expect(waitsOf(texts, ['db', 'x'])).toEqual(['useDb true']);
});

test('of two switches, a value waits for the one beside it', () => {
  const host = 'host: {{ .Values.web.host }}';
  const texts = {
    'templates/a.yaml': `{{ if .Values.grpc.enabled }}${host}{{ end }}{{ if .Values.web.enabled }}${host}{{ end }}`,
  };
  expect(waitsOf(texts, ['web', 'host'])).toEqual(['web.enabled true']);
});

test('a value in a loop waits for the switch of its own entry', () => {
  const texts = {
    'values.yaml': 'routes: {a: {enabled: true, x: 1}, b: {enabled: false, x: 1}}',
    'templates/a.yaml': '{{ range .Values.routes }}{{ if .enabled }}x: {{ .x }}{{ end }}{{ end }}',
  };
  expect(waitsOf(texts, ['routes', 'b', 'x'])).toEqual(['routes.b.enabled true']);
});

test.each([
  [
    'a map that holds itself',
    '{{ $a := dict }}{{ $_ := merge $a (dict "a" $a) (merge (dict) $a) }}{{ toYaml $a }}{{ $a.b }}',
  ],
  ['a text that doubles', `{{ $a := .Values.a }}${'{{ $a = print $a $a }}'.repeat(60)}{{ $a }}`],
  ['a constant that doubles', `{{ $a := "a" }}${'{{ $a = print $a $a }}'.repeat(60)}{{ $a }}`],
  ['recursion', '{{ define "r" }}{{ include "r" . }}{{ include "r" . }}{{ end }}{{ include "r" . }}'],
  ['a syntax error', '{{ if }}'],
])('%s in one file spoils nothing of another', (_name, template) => {
  const texts = { 'templates/a.yaml': template, 'templates/b.yaml': `{{ if .Values.enabled }}${X}{{ end }}` };
  expect(waitsOf(texts)).toEqual(['enabled true']);
});
