{{- include "autoscaler.requireGroups" . -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "autoscaler.fullname" . | quote }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "autoscaler.labels" (list .) | nindent 4 }}
  {{- with (.Values.deployment).annotations }}
  annotations:
    {{- include "autoscaler.pairs" . | nindent 4 }}
  {{- end }}
spec:
  {{- if hasKey .Values "replicaCount" }}
  replicas: {{ int64 .Values.replicaCount }}
  {{- end }}
  {{- if hasKey .Values "revisionHistoryLimit" }}
  revisionHistoryLimit: {{ int64 .Values.revisionHistoryLimit }}
  {{- end }}
  {{- with .Values.updateStrategy }}
  strategy:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "autoscaler.selectorLabels" (list . .Values.podLabels) | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "autoscaler.selectorLabels" (list . .Values.additionalLabels .Values.podLabels) | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- include "autoscaler.pairs" . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "autoscaler.serviceAccount" . | quote }}
      {{- with .Values.initContainers }}
      initContainers:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      containers:
        - name: {{ include "autoscaler.name" . | quote }}
          image: {{ print .Values.image.repository ":" (include "autoscaler.imageTag" .) | quote }}
          {{- with .Values.image.pullPolicy }}
          imagePullPolicy: {{ quote . }}
          {{- end }}
          command:
            - ./cluster-autoscaler
            {{- include "autoscaler.flags" . | trimPrefix "\n" | nindent 12 }}
          env:
            {{- include "autoscaler.env" . | trimPrefix "\n" | nindent 12 }}
          {{- if or .Values.envFromSecret .Values.envFromConfigMap }}
          envFrom:
            {{- with .Values.envFromSecret }}
            - secretRef:
                name: {{ quote . }}
            {{- end }}
            {{- with .Values.envFromConfigMap }}
            - configMapRef:
                name: {{ quote . }}
            {{- end }}
          {{- end }}
          ports:
            - containerPort: 8085
          livenessProbe:
            httpGet:
              path: /health-check
              port: 8085
          {{- with .Values.resources }}
          resources:
            {{- toYaml . | nindent 12 }}
          {{- else }}
          resources: {}
          {{- end }}
          {{- with .Values.containerSecurityContext }}
          securityContext:
            {{- toYaml . | nindent 12 }}
          {{- end }}
          {{- with include "autoscaler.volumeMounts" . }}
          volumeMounts:
            {{- trimPrefix "\n" . | nindent 12 }}
          {{- end }}
      {{- with include "autoscaler.volumes" . }}
      volumes:
        {{- trimPrefix "\n" . | nindent 8 }}
      {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- with .Values.securityContext }}
      securityContext:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- if .Values.hostNetwork }}
      hostNetwork: true
      {{- end }}
      {{- with .Values.dnsPolicy }}
      dnsPolicy: {{ quote . }}
      {{- end }}
      {{- with .Values.priorityClassName }}
      priorityClassName: {{ quote . }}
      {{- end }}
      {{- with .Values.nodeSelector }}
      nodeSelector:
        {{- include "autoscaler.pairs" . | nindent 8 }}
      {{- end }}
      {{- with .Values.affinity }}
      affinity:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.topologySpreadConstraints }}
      topologySpreadConstraints:
        {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- with .Values.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- else }}
      tolerations: []
      {{- end }}
