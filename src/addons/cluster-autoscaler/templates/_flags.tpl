{{/* The templates in this file print list items, and start each item with a line break. */}}

{{- define "autoscaler.flags" }}
- {{ print "--cloud-provider=" .Values.cloudProvider | quote }}
{{- if and (eq .Values.cloudProvider "clusterapi") (eq .Values.clusterAPIMode "kubeconfig-incluster") }}
- {{ print "--namespace=" (.Values.clusterAPIConfigMapsNamespace | default "kube-system") | quote }}
{{- else }}
- {{ print "--namespace=" .Release.Namespace | quote }}
{{- end }}
{{- range .Values.autoscalingGroups }}
  {{- $group := .name }}
  {{- if eq $.Values.cloudProvider "hetzner" }}
    {{- $group = printf "%s:%s:%s" (.instanceType | default "") (.region | default "") .name }}
  {{- end }}
- {{ printf "--nodes=%d:%d:%s" (int64 .minSize) (int64 .maxSize) $group | quote }}
{{- end }}
{{- if eq .Values.cloudProvider "aws" }}{{ include "autoscaler.flags.aws" . }}
{{- else if eq .Values.cloudProvider "azure" }}{{ include "autoscaler.flags.azure" . }}
{{- else if eq .Values.cloudProvider "clusterapi" }}{{ include "autoscaler.flags.clusterapi" . }}
{{- else if eq .Values.cloudProvider "gce" }}{{ include "autoscaler.flags.gce" . }}
{{- else if eq .Values.cloudProvider "magnum" }}{{ include "autoscaler.flags.magnum" . }}
{{- else if eq .Values.cloudProvider "oci" }}{{ include "autoscaler.flags.oci" . }}
{{- else if eq .Values.cloudProvider "rancher" }}{{ include "autoscaler.flags.cloudConfig" . }}
{{- end }}
{{- range $key, $value := .Values.extraArgs }}
  {{- /* A key may end in an underscore and a suffix, so that one flag can be given several times. */}}
  {{- $flag := print "--" (splitList "_" $key | first) }}
  {{- if kindIs "invalid" $value }}
- {{ quote $flag }}
  {{- else }}
- {{ print $flag "=" (include "autoscaler.text" $value) | quote }}
  {{- end }}
{{- end }}
{{- end }}

{{- define "autoscaler.flags.cloudConfig" }}
{{- with .Values.cloudConfigPath }}
- {{ print "--cloud-config=" . | quote }}
{{- end }}
{{- end }}

{{- define "autoscaler.flags.aws" }}
{{- if (.Values.autoDiscovery).clusterName }}
- {{ print "--node-group-auto-discovery=asg:tag=" (tpl (join "," (.Values.autoDiscovery).tags) .) | quote }}
{{- end }}
{{- include "autoscaler.flags.cloudConfig" . }}
{{- end }}

{{- define "autoscaler.flags.azure" }}
{{- with (.Values.autoDiscovery).clusterName }}
- {{ print "--node-group-auto-discovery=label:cluster-autoscaler-enabled=true,cluster-autoscaler-name=" (tpl . $) | quote }}
{{- end }}
{{- end }}

{{- define "autoscaler.flags.clusterapi" }}
{{- $terms := list }}
{{- with (.Values.autoDiscovery).clusterName }}{{ $terms = append $terms (print "clusterName=" (tpl . $)) }}{{ end }}
{{- with (.Values.autoDiscovery).namespace }}{{ $terms = append $terms (print "namespace=" .) }}{{ end }}
{{- range (.Values.autoDiscovery).labels }}
  {{- range $key, $value := . }}{{ $terms = append $terms (print $key "=" (include "autoscaler.text" $value)) }}{{ end }}
{{- end }}
{{- with $terms }}
- {{ print "--node-group-auto-discovery=clusterapi:" (join "," .) | quote }}
{{- end }}
{{- $mode := .Values.clusterAPIMode }}
{{- if not (hasPrefix "incluster-" $mode) }}
- {{ print "--kubeconfig=" .Values.clusterAPIWorkloadKubeconfigPath | quote }}
{{- end }}
{{- if eq $mode "kubeconfig-incluster" }}
- "--clusterapi-cloud-config-authoritative"
{{- else if eq $mode "incluster-kubeconfig" "kubeconfig-kubeconfig" }}
- {{ print "--cloud-config=" .Values.clusterAPICloudConfigPath | quote }}
{{- end }}
{{- end }}

{{- define "autoscaler.flags.gce" }}
{{- range .Values.autoscalingGroupsnamePrefix }}
- {{ printf "--node-group-auto-discovery=mig:namePrefix=%s,min=%d,max=%d" .name (int64 .minSize) (int64 .maxSize) | quote }}
{{- end }}
{{- end }}

{{- define "autoscaler.flags.magnum" }}
{{- with (.Values.autoDiscovery).clusterName }}
- {{ print "--cluster-name=" (tpl . $) | quote }}
- {{ print "--node-group-auto-discovery=magnum:role=" (tpl (join "," ($.Values.autoDiscovery).roles) $) | quote }}
{{- else }}
- {{ print "--cluster-name=" (tpl (.Values.magnumClusterName | default "") .) | quote }}
{{- end }}
{{- include "autoscaler.flags.cloudConfig" . }}
{{- end }}

{{- define "autoscaler.flags.oci" }}
{{- if .Values.cloudConfigPath }}
{{- include "autoscaler.flags.cloudConfig" . }}
- "--balance-similar-node-groups"
{{- end }}
{{- end }}

{{/* Stops an installation that would have no node group to scale. Some providers find their groups unaided. */}}
{{- define "autoscaler.requireGroups" }}
{{- $found := or .Values.autoscalingGroups .Values.autoscalingGroupsnamePrefix (.Values.autoDiscovery).namespace (.Values.autoDiscovery).labels }}
{{- range $key, $_ := .Values.extraArgs }}
  {{- if has (splitList "_" $key | first) (list "nodes" "node-group-auto-discovery") }}{{ $found = true }}{{ end }}
{{- end }}
{{- if not (or $found (has .Values.cloudProvider (list "exoscale" "kwok" "rancher"))) }}
  {{- $_ := required "There is nothing to scale: set autoDiscovery.clusterName, or list autoscalingGroups." (.Values.autoDiscovery).clusterName }}
{{- end }}
{{- end }}
