# values.schema.json describes every value.

cloudProvider: aws
cloudConfigPath: ""

autoDiscovery:
  clusterName: ""
  namespace: ""
  labels: []
  roles:
    - worker
  tags:
    - k8s.io/cluster-autoscaler/enabled
    - k8s.io/cluster-autoscaler/{{ .Values.autoDiscovery.clusterName }}
autoscalingGroups: []
autoscalingGroupsnamePrefix: []

awsRegion: us-east-1
awsAccessKeyID: ""
awsSecretAccessKey: ""

azureSubscriptionID: ""
azureResourceGroup: ""
azureUseWorkloadIdentityExtension: false
azureUseManagedIdentityExtension: false
azureTenantID: ""
azureClientID: ""
azureClientSecret: ""
azureVMType: vmss
azureEnableForceDelete: false

clusterAPIMode: incluster-incluster
clusterAPIKubeconfigSecret: ""
clusterAPIWorkloadKubeconfigPath: /etc/kubernetes/value
clusterAPICloudConfigPath: /etc/kubernetes/mgmt-kubeconfig
clusterAPIConfigMapsNamespace: ""

magnumClusterName: ""
magnumCABundlePath: /etc/kubernetes/ca-bundle.crt

kwokConfigMapName: kwok-provider-config

secretKeyRefNameOverride: ""

extraArgs:
  logtostderr: true
  stderrthreshold: info
  v: 4
expanderPriorities: {}
priorityConfigMapAnnotations: {}

image:
  repository: registry.k8s.io/autoscaling/cluster-autoscaler
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []
kubeTargetVersionOverride: ""

replicaCount: 1
resources: {}
podDisruptionBudget:
  maxUnavailable: 1
updateStrategy: {}
revisionHistoryLimit: 10
vpa:
  enabled: false
  updateMode: Auto
  containerPolicy: {}

priorityClassName: system-cluster-critical
nodeSelector: {}
tolerations: []
affinity: {}
topologySpreadConstraints: []
hostNetwork: false
dnsPolicy: ClusterFirst

extraEnv: {}
extraEnvSecrets: {}
extraEnvConfigMaps: {}
envFromSecret: ""
envFromConfigMap: ""
extraVolumeSecrets: {}
extraVolumes: []
extraVolumeMounts: []
initContainers: []

rbac:
  create: true
  clusterScoped: true
  pspEnabled: false
  additionalRules: []
  serviceAccount:
    create: true
    name: ""
    annotations: {}
    automountServiceAccountToken: true
securityContext: {}
containerSecurityContext: {}

service:
  create: true
  type: ClusterIP
  servicePort: 8085
  portName: http
  clusterIP: ""
  externalIPs: []
  loadBalancerIP: ""
  loadBalancerSourceRanges: []
  labels: {}
  annotations: {}
serviceMonitor:
  enabled: false
  namespace: monitoring
  interval: 10s
  path: /metrics
  selector:
    release: prometheus-operator
  annotations: {}
  relabelings: []
  metricRelabelings: []
prometheusRule:
  enabled: false
  namespace: monitoring
  interval: ""
  additionalLabels: {}
  rules: []

nameOverride: ""
fullnameOverride: ""
additionalLabels: {}
podLabels: {}
podAnnotations: {}
deployment:
  annotations: {}
extraObjects: []
