{{- $azure := eq .Values.cloudProvider "azure" }}
{{- $aws := and (eq .Values.cloudProvider "aws") .Values.awsAccessKeyID .Values.awsSecretAccessKey }}
{{- if and (or $azure $aws) (not .Values.secretKeyRefNameOverride) -}}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
type: Opaque
data:
  {{- if $azure }}
  SubscriptionID: {{ .Values.azureSubscriptionID | default "" | b64enc | quote }}
  ResourceGroup: {{ .Values.azureResourceGroup | default "" | b64enc | quote }}
  VMType: {{ .Values.azureVMType | default "" | b64enc | quote }}
  {{- if not (or .Values.azureUseWorkloadIdentityExtension .Values.azureUseManagedIdentityExtension) }}
  TenantID: {{ .Values.azureTenantID | default "" | b64enc | quote }}
  ClientID: {{ .Values.azureClientID | default "" | b64enc | quote }}
  ClientSecret: {{ .Values.azureClientSecret | default "" | b64enc | quote }}
  {{- end }}
  {{- else }}
  AwsAccessKeyId: {{ b64enc .Values.awsAccessKeyID | quote }}
  AwsSecretAccessKey: {{ b64enc .Values.awsSecretAccessKey | quote }}
  {{- end }}
{{- end }}
