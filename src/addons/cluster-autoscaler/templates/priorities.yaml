{{- if and (include "autoscaler.usesPriorities" .) .Values.expanderPriorities -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: cluster-autoscaler-priority-expander
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
  {{- with .Values.priorityConfigMapAnnotations }}
  annotations:
    {{- include "autoscaler.pairs" . | nindent 4 }}
  {{- end }}
data:
  {{- if kindIs "string" .Values.expanderPriorities }}
  priorities: {{ quote .Values.expanderPriorities }}
  {{- else }}
  priorities: |-
    {{- range $priority, $patterns := .Values.expanderPriorities }}
    {{ atoi $priority }}:
      {{- range $patterns }}
      - {{ quote . }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
