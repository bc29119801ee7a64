{{- if eq .Values.cloudProvider "kwok" -}}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Values.kwokConfigMapName | default "kwok-provider-config" | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
data:
  config: |
    apiVersion: v1alpha1
    readNodesFrom: configmap
    configmap:
      name: kwok-provider-templates
    nodegroups:
      fromNodeLabelKey: kwok-nodegroup
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kwok-provider-templates
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
data:
  templates: |
    apiVersion: v1
    kind: List
    items:
      {{- range $group, $cores := dict "small" 2 "large" 16 }}
      - apiVersion: v1
        kind: Node
        metadata:
          name: {{ $group }}
          labels:
            kwok-nodegroup: {{ $group }}
            kubernetes.io/arch: amd64
            kubernetes.io/os: linux
        status:
          capacity: {cpu: "{{ $cores }}", memory: {{ mul $cores 4 }}Gi, pods: "110"}
          allocatable: {cpu: "{{ $cores }}", memory: {{ mul $cores 4 }}Gi, pods: "110"}
          conditions:
            - {type: Ready, status: "True"}
      {{- end }}
{{- end }}
