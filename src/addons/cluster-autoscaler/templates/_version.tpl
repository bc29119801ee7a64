{{- define "autoscaler.kubeMinor" -}}
{{ (semver (.Values.kubeTargetVersionOverride | default .Capabilities.KubeVersion.Version)).Minor }}
{{- end }}

{{/* The autoscaler simulates the scheduler of its own minor version, so the tag follows the cluster. */}}
{{- define "autoscaler.imageTag" -}}
{{- if .Values.image.tag }}
  {{- .Values.image.tag }}
{{- else }}
  {{- $newestPatch := dict
    "17" 4 "18" 3 "19" 3 "20" 3 "21" 3 "22" 3 "23" 1 "24" 3 "25" 3 "26" 8
    "27" 8 "28" 7 "29" 5 "30" 7 "31" 5 "32" 7 "33" 6 "34" 5 "35" 2 "36" 1 }}
  {{- $minor := include "autoscaler.kubeMinor" . -}}
  v1.{{ $minor }}.{{ get $newestPatch $minor | default 0 }}
{{- end }}
{{- end }}

{{/* Not empty when a PodSecurityPolicy is wanted and the cluster still has them. */}}
{{- define "autoscaler.usesPodSecurityPolicy" -}}
{{ if and (.Values.rbac).pspEnabled (lt (include "autoscaler.kubeMinor" . | int) 25) }}true{{ end }}
{{- end }}
