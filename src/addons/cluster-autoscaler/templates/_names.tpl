{{/* Names and selector labels equal those of the public chart, so that a release of it upgrades in place. */}}

{{- define "autoscaler.name" -}}
{{ .Values.nameOverride | default (print .Values.cloudProvider "-cluster-autoscaler") | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "autoscaler.fullname" -}}
{{- $name := .Values.fullnameOverride }}
{{- if not $name }}
  {{- $name = include "autoscaler.name" . }}
  {{- if ne $name .Release.Name }}{{ $name = print .Release.Name "-" $name }}{{ end }}
{{- end }}
{{- $name | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "autoscaler.serviceAccount" -}}
{{- $account := (.Values.rbac).serviceAccount | default dict }}
{{- if $account.name }}{{ $account.name }}
{{- else if $account.create }}{{ include "autoscaler.fullname" . }}
{{- else }}default
{{- end }}
{{- end }}

{{- define "autoscaler.credentialsSecret" -}}
{{ .Values.secretKeyRefNameOverride | default (include "autoscaler.fullname" .) }}
{{- end }}

{{/* Takes the root, then maps of further labels. A later map wins, so no key is printed twice. */}}
{{- define "autoscaler.selectorLabels" -}}
{{- $root := first . }}
{{- $labels := dict "app.kubernetes.io/instance" $root.Release.Name "app.kubernetes.io/name" (include "autoscaler.name" $root) }}
{{- range rest . }}
  {{- range $key, $value := . }}{{ $_ := set $labels $key $value }}{{ end }}
{{- end }}
{{- include "autoscaler.pairs" $labels }}
{{- end }}

{{/* The labels of an object. Takes the root, then maps of further labels. */}}
{{- define "autoscaler.labels" -}}
{{- $root := first . }}
{{- $chart := dict "app.kubernetes.io/managed-by" $root.Release.Service "helm.sh/chart" (print $root.Chart.Name "-" $root.Chart.Version) }}
{{- include "autoscaler.selectorLabels" (concat (list $root $chart $root.Values.additionalLabels) (rest .)) }}
{{- end }}
