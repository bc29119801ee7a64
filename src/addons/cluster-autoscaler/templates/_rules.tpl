{{/* RBAC rules that go into the ClusterRole, or into the Role where rbac.clusterScoped is off. */}}
{{- define "autoscaler.scopedRules" -}}
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [create]
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  resourceNames: [{{ include "autoscaler.lockName" . | quote }}]
  verbs: [get, update]
{{- if and (eq .Values.cloudProvider "clusterapi") (hasSuffix "-incluster" .Values.clusterAPIMode) }}
- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments, machinepools, machines, machinesets]
  verbs: [get, list, watch, update]
- apiGroups: [cluster.x-k8s.io]
  resources: [machinedeployments/scale, machinepools/scale, machinesets/scale]
  verbs: [get, patch, update]
{{- end }}
{{- if include "autoscaler.usesPodSecurityPolicy" . }}
- apiGroups: [policy]
  resources: [podsecuritypolicies]
  resourceNames: [{{ include "autoscaler.fullname" . | quote }}]
  verbs: [use]
{{- end }}
{{- with (.Values.rbac).additionalRules }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- define "autoscaler.lockName" -}}
{{ get (.Values.extraArgs | default dict) "leader-elect-resource-name" | default "cluster-autoscaler" }}
{{- end }}

{{/* Not empty when the priority expander is among the expanders. */}}
{{- define "autoscaler.usesPriorities" -}}
{{ if has "priority" (splitList "," ((.Values.extraArgs).expander | default "")) }}true{{ end }}
{{- end }}
