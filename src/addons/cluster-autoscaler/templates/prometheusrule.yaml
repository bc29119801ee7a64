{{- if (.Values.prometheusRule).enabled -}}
{{- $alerts := .Values.prometheusRule -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  namespace: {{ $alerts.namespace | default .Release.Namespace | quote }}
  labels:
    {{- include "autoscaler.labels" (list . $alerts.additionalLabels) | nindent 4 }}
spec:
  groups:
    - name: {{ include "autoscaler.fullname" . | quote }}
      {{- with $alerts.interval }}
      interval: {{ quote . }}
      {{- end }}
      {{- with $alerts.rules }}
      rules:
        {{- tpl (toYaml .) $ | nindent 8 }}
      {{- else }}
      rules: []
      {{- end }}
{{- end }}
