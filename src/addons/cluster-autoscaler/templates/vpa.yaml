{{- if (.Values.vpa).enabled -}}
apiVersion: autoscaling.k8s.io/v1
kind: VerticalPodAutoscaler
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
spec:
  targetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "autoscaler.fullname" . | quote }}
  updatePolicy:
    updateMode: {{ (.Values.vpa).updateMode | default "Auto" | quote }}
  resourcePolicy:
    containerPolicies:
      - containerName: {{ include "autoscaler.name" . | quote }}
        {{- with omit ((.Values.vpa).containerPolicy | default dict) "containerName" }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}
