{{- if (.Values.rbac).create -}}
{{- $flags := .Values.extraArgs | default dict -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [{{ get $flags "status-config-map-name" | default "cluster-autoscaler-status" | quote }}]
    verbs: [get, update, delete]
  {{- if include "autoscaler.usesPriorities" . }}
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [cluster-autoscaler-priority-expander]
    verbs: [get]
  {{- end }}
  {{- if hasPrefix "configmaps" (get $flags "leader-elect-resource-lock" | toString) }}
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [{{ include "autoscaler.lockName" . | quote }}]
    verbs: [get, update]
  {{- end }}
  {{- if not (.Values.rbac).clusterScoped }}
  {{- include "autoscaler.scopedRules" . | nindent 2 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ include "autoscaler.fullname" . | quote }}
subjects:
  - kind: ServiceAccount
    name: {{ include "autoscaler.serviceAccount" . | quote }}
    namespace: {{ quote .Release.Namespace }}
{{- end }}
