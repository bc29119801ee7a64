import { expect, test } from 'vitest';
import { newEngine, opened, resultOf } from '../engine/test-support.ts';

const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: demo\nversion: 1.0.0\n',
  'values.yaml': 'labels: {}\nmonitor: {enabled: true, labels: {}}\ningress: {enabled: true, className: ""}\n',
  'templates/given.yaml': `apiVersion: monitoring.coreos.com/v1
kind: Prometheus
metadata: {name: main, labels: {{ toJson .Values.labels }}}
spec: {serviceMonitorSelector: {matchLabels: {release: main}}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: edge}
spec: {controller: example.org/edge}
`,
  'templates/asking.yaml': `{{- if .Values.monitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: demo
  {{- with .Values.monitor.labels }}
  labels: {{ toJson . }}
  {{- end }}
{{- end }}
{{- if .Values.ingress.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: demo}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ . }}
  {{- end }}
  rules: [{host: example.org}]
{{- end }}
`,
};

test.each([
  ['', 'monitor-not-selected', ['monitor', 'labels'], { release: 'main' }],
  ['monitor: {labels: {a: b}}', 'monitor-not-selected', ['monitor', 'labels'], { a: 'b', release: 'main' }],
  ['', 'missing-ingress-class', ['ingress', 'className'], 'edge'],
  ['ingress: {className: nginx}', 'missing-ingress-class', ['ingress', 'className'], 'edge'],
])('with %j, %s leads to its field', (values, rule, field, suggestion) => {
  const engine = newEngine();
  const { findings } = resultOf(engine, opened(engine, CHART, { values }));
  expect(findings.find((finding) => finding.rule === rule)).toMatchObject({ field, suggestion });
});
