{{- if .Values.podDisruptionBudget -}}
{{- $budget := .Values.podDisruptionBudget -}}
apiVersion: policy/{{ if ge (include "autoscaler.kubeMinor" . | int) 21 }}v1{{ else }}v1beta1{{ end }}
kind: PodDisruptionBudget
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
spec:
  {{- /* A PodDisruptionBudget allows only one of its two limits, but Helm merges the default in with the user's. */}}
  {{- if hasKey $budget "minAvailable" }}{{ $budget = omit $budget "maxUnavailable" }}{{ end }}
  {{- toYaml $budget | nindent 2 }}
  selector:
    matchLabels:
      {{- include "autoscaler.selectorLabels" (list .) | nindent 6 }}
{{- end }}
