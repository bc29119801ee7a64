{{- if (.Values.serviceMonitor).enabled -}}
{{- $monitor := .Values.serviceMonitor -}}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  namespace: {{ $monitor.namespace | default .Release.Namespace | quote }}
  labels:
    {{- include "autoscaler.labels" (list . $monitor.selector) | nindent 4 }}
  {{- with $monitor.annotations }}
  annotations:
    {{- include "autoscaler.pairs" . | nindent 4 }}
  {{- end }}
spec:
  namespaceSelector:
    matchNames:
      - {{ quote .Release.Namespace }}
  selector:
    matchLabels:
      {{- include "autoscaler.selectorLabels" (list .) | nindent 6 }}
  endpoints:
    - port: {{ (.Values.service).portName | default "" | quote }}
      {{- with $monitor.path }}
      path: {{ quote . }}
      {{- end }}
      {{- with $monitor.interval }}
      interval: {{ quote . }}
      {{- end }}
      {{- with $monitor.relabelings }}
      relabelings:
        {{- tpl (toYaml .) $ | nindent 8 }}
      {{- end }}
      {{- with $monitor.metricRelabelings }}
      metricRelabelings:
        {{- tpl (toYaml .) $ | nindent 8 }}
      {{- end }}
{{- end }}
