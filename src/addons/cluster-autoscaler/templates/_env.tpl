{{/* The templates in this file print list items, and start each item with a line break. */}}

{{- define "autoscaler.env" }}
- name: POD_NAMESPACE
  valueFrom:
    fieldRef:
      fieldPath: metadata.namespace
- name: SERVICE_ACCOUNT
  valueFrom:
    fieldRef:
      fieldPath: spec.serviceAccountName
{{- if eq .Values.cloudProvider "aws" }}{{ include "autoscaler.env.aws" . }}
{{- else if eq .Values.cloudProvider "azure" }}{{ include "autoscaler.env.azure" . }}
{{- else if eq .Values.cloudProvider "exoscale" }}
  {{- include "autoscaler.env.credential" (list . "EXOSCALE_API_KEY" "api-key") }}
  {{- include "autoscaler.env.credential" (list . "EXOSCALE_API_SECRET" "api-secret") }}
  {{- include "autoscaler.env.credential" (list . "EXOSCALE_ZONE" "api-zone") }}
{{- else if eq .Values.cloudProvider "kwok" }}
- name: KWOK_PROVIDER_CONFIGMAP
  value: {{ .Values.kwokConfigMapName | default "kwok-provider-config" | quote }}
{{- end }}
{{- range $name, $value := .Values.extraEnv }}
- name: {{ quote $name }}
  value: {{ include "autoscaler.text" $value | quote }}
{{- end }}
{{- range $name, $source := .Values.extraEnvConfigMaps }}
- name: {{ quote $name }}
  valueFrom:
    configMapKeyRef:
      name: {{ $source.name | default (include "autoscaler.fullname" $) | quote }}
      key: {{ required (printf "The variable %s needs the key to read from its ConfigMap." $name) $source.key | quote }}
{{- end }}
{{- range $name, $source := .Values.extraEnvSecrets }}
- name: {{ quote $name }}
  valueFrom:
    secretKeyRef:
      name: {{ $source.name | default (include "autoscaler.fullname" $) | quote }}
      key: {{ required (printf "The variable %s needs the key to read from its Secret." $name) $source.key | quote }}
{{- end }}
{{- end }}

{{/* Takes the root, the variable, and its key in the credentials Secret. */}}
{{- define "autoscaler.env.credential" }}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef:
      name: {{ include "autoscaler.credentialsSecret" (first .) | quote }}
      key: {{ index . 2 }}
{{- end }}

{{- define "autoscaler.env.aws" }}
{{- if .Values.awsRegion }}
- name: AWS_REGION
  value: {{ quote .Values.awsRegion }}
  {{- if .Values.awsAccessKeyID }}
    {{- include "autoscaler.env.credential" (list . "AWS_ACCESS_KEY_ID" "AwsAccessKeyId") }}
  {{- end }}
  {{- if .Values.awsSecretAccessKey }}
    {{- include "autoscaler.env.credential" (list . "AWS_SECRET_ACCESS_KEY" "AwsSecretAccessKey") }}
  {{- end }}
{{- end }}
{{- end }}

{{- define "autoscaler.env.azure" }}
{{- include "autoscaler.env.credential" (list . "ARM_SUBSCRIPTION_ID" "SubscriptionID") }}
{{- include "autoscaler.env.credential" (list . "ARM_RESOURCE_GROUP" "ResourceGroup") }}
{{- include "autoscaler.env.credential" (list . "ARM_VM_TYPE" "VMType") }}
- name: AZURE_ENABLE_FORCE_DELETE
  value: {{ .Values.azureEnableForceDelete | default false | quote }}
{{- if .Values.azureUseWorkloadIdentityExtension }}
- name: ARM_USE_WORKLOAD_IDENTITY_EXTENSION
  value: "true"
{{- else if .Values.azureUseManagedIdentityExtension }}
- name: ARM_USE_MANAGED_IDENTITY_EXTENSION
  value: "true"
{{- else }}
  {{- include "autoscaler.env.credential" (list . "ARM_TENANT_ID" "TenantID") }}
  {{- include "autoscaler.env.credential" (list . "ARM_CLIENT_ID" "ClientID") }}
  {{- include "autoscaler.env.credential" (list . "ARM_CLIENT_SECRET" "ClientSecret") }}
{{- end }}
{{- end }}
