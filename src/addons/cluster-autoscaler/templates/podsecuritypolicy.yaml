{{- if include "autoscaler.usesPodSecurityPolicy" . -}}
apiVersion: policy/v1beta1
kind: PodSecurityPolicy
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
spec:
  allowPrivilegeEscalation: false
  requiredDropCapabilities: [ALL]
  {{- if .Values.hostNetwork }}
  hostNetwork: true
  hostPorts:
    - {min: 8085, max: 8085}
  {{- end }}
  volumes: [configMap, downwardAPI, emptyDir, hostPath, projected, secret]
  runAsUser:
    rule: RunAsAny
  seLinux:
    rule: RunAsAny
  {{- range list "fsGroup" "supplementalGroups" }}
  {{ . }}:
    rule: MustRunAs
    ranges:
      - {min: 1, max: 65535}
  {{- end }}
{{- end }}
