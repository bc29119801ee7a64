{{/* Any value as text. Helm holds numbers as floats, and would print a million as 1e+06. */}}
{{- define "autoscaler.text" -}}
{{- if kindIs "string" . }}{{ . }}{{ else if not (kindIs "invalid" .) }}{{ toJson . }}{{ end }}
{{- end }}

{{/* A map of labels or annotations. Values are always quoted, and keys wherever YAML could misread them. */}}
{{- define "autoscaler.pairs" -}}
{{- $separator := "" }}
{{- range $key, $value := . }}
  {{- $plain := and (regexMatch "^[A-Za-z][A-Za-z0-9_./-]*$" $key) (eq (toYaml $key) $key) }}
  {{- $separator }}{{ if $plain }}{{ $key }}{{ else }}{{ quote $key }}{{ end }}: {{ include "autoscaler.text" $value | quote }}
  {{- $separator = "\n" }}
{{- end }}
{{- end }}
