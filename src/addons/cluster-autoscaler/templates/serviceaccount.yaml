{{- if and (.Values.rbac).create ((.Values.rbac).serviceAccount).create -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "autoscaler.serviceAccount" . | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
  {{- with ((.Values.rbac).serviceAccount).annotations }}
  annotations:
    {{- include "autoscaler.pairs" . | nindent 4 }}
  {{- end }}
automountServiceAccountToken: {{ ne (toString ((.Values.rbac).serviceAccount).automountServiceAccountToken) "false" }}
{{- end }}
