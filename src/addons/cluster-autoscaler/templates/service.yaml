{{- if (.Values.service).create -}}
{{- $service := .Values.service -}}
apiVersion: v1
kind: Service
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list . $service.labels) | nindent 4 }}
  {{- with $service.annotations }}
  annotations:
    {{- include "autoscaler.pairs" . | nindent 4 }}
  {{- end }}
spec:
  type: {{ $service.type | default "ClusterIP" | quote }}
  {{- with $service.clusterIP }}
  clusterIP: {{ quote . }}
  {{- end }}
  {{- with $service.externalIPs }}
  externalIPs:
    {{- range . }}
    - {{ quote . }}
    {{- end }}
  {{- end }}
  {{- with $service.loadBalancerIP }}
  loadBalancerIP: {{ quote . }}
  {{- end }}
  {{- with $service.loadBalancerSourceRanges }}
  loadBalancerSourceRanges:
    {{- range . }}
    - {{ quote . }}
    {{- end }}
  {{- end }}
  selector:
    {{- include "autoscaler.selectorLabels" (list .) | nindent 4 }}
  ports:
    - name: {{ $service.portName | default "" | quote }}
      protocol: TCP
      port: {{ int64 $service.servicePort }}
      targetPort: 8085
{{- end }}
