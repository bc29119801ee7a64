{{/* The templates in this file print list items, and start each item with a line break. */}}

{{- define "autoscaler.volumeMounts" }}
{{- if eq .Values.cloudProvider "magnum" }}
  {{- with .Values.cloudConfigPath }}
- name: cloudconfig
  mountPath: {{ quote . }}
  readOnly: true
  {{- end }}
  {{- with .Values.magnumCABundlePath }}
- name: ca-bundle
  mountPath: {{ quote . }}
  readOnly: true
  {{- end }}
{{- end }}
{{- range $name, $volume := .Values.extraVolumeSecrets }}
- name: {{ quote $name }}
  mountPath: {{ required (printf "The Secret volume %s needs a mountPath." $name) $volume.mountPath | quote }}
  readOnly: true
{{- end }}
{{- if .Values.clusterAPIKubeconfigSecret }}
- name: cluster-api-kubeconfig
  mountPath: {{ trimSuffix "/value" .Values.clusterAPIWorkloadKubeconfigPath | quote }}
{{- end }}
{{- with .Values.extraVolumeMounts }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{- define "autoscaler.volumes" }}
{{- if eq .Values.cloudProvider "magnum" }}
  {{- with .Values.cloudConfigPath }}
- name: cloudconfig
  hostPath:
    path: {{ quote . }}
  {{- end }}
  {{- with .Values.magnumCABundlePath }}
- name: ca-bundle
  hostPath:
    path: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $name, $volume := .Values.extraVolumeSecrets }}
- name: {{ quote $name }}
  secret:
    secretName: {{ $volume.name | default (include "autoscaler.fullname" $) | quote }}
    {{- with $volume.items }}
    items:
      {{- toYaml . | nindent 6 }}
    {{- end }}
{{- end }}
{{- with .Values.extraVolumes }}
{{ toYaml . }}
{{- end }}
{{- with .Values.clusterAPIKubeconfigSecret }}
- name: cluster-api-kubeconfig
  secret:
    secretName: {{ quote . }}
{{- end }}
{{- end }}
