{{- if and (.Values.rbac).create (.Values.rbac).clusterScoped -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
rules:
  # What the scheduler would look at
  - apiGroups: [""]
    resources: [configmaps, namespaces, persistentvolumeclaims, persistentvolumes, pods, replicationcontrollers, services]
    verbs: [get, list, watch]
  - apiGroups: [apps]
    resources: [daemonsets, replicasets, statefulsets]
    verbs: [get, list, watch]
  - apiGroups: [batch]
    resources: [cronjobs, jobs]
    verbs: [get, list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [csidrivers, csinodes, csistoragecapacities, storageclasses, volumeattachments]
    verbs: [get, list, watch]
  {{- if ge (include "autoscaler.kubeMinor" . | int) 32 }}
  - apiGroups: [resource.k8s.io]
    resources: [deviceclasses, resourceclaims, resourceslices]
    verbs: [get, list, watch]
  {{- end }}
  # Draining nodes, and reporting on it
  - apiGroups: [""]
    resources: [nodes]
    verbs: [get, list, watch, patch, update{{ if eq .Values.cloudProvider "kwok" }}, create, delete{{ end }}]
  - apiGroups: [""]
    resources: [pods/eviction]
    verbs: [create]
  - apiGroups: [""]
    resources: [pods/status]
    verbs: [update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  # Electing a leader
  - apiGroups: [""]
    resources: [endpoints]
    verbs: [create]
  - apiGroups: [""]
    resources: [endpoints]
    resourceNames: [{{ include "autoscaler.lockName" . | quote }}]
    verbs: [get, update]
  {{- include "autoscaler.scopedRules" . | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ include "autoscaler.fullname" . | quote }}
subjects:
  - kind: ServiceAccount
    name: {{ include "autoscaler.serviceAccount" . | quote }}
    namespace: {{ quote .Release.Namespace }}
{{- end }}
