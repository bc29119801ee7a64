iam-role-arn:
  fires:
    rbac:
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:policy/x
  clears:
    rbac:
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/x
nothing-to-scale:
  fires:
    autoDiscovery:
      clusterName: ""
  clears:
    autoDiscovery:
      clusterName: blue
image-version-skew:
  fires:
    image:
      tag: v1.30.0
unknown-expander:
  fires:
    extraArgs:
      expander: cheapest
  clears:
    extraArgs:
      expander: least-waste
expander-chain-too-new:
  fires:
    extraArgs:
      expander: most-pods,random
    image:
      tag: v1.22.0
priority-not-a-number:
  fires:
    expanderPriorities:
      high: [spot]
  clears:
    expanderPriorities:
      high: null
priority-pattern:
  fires:
    expanderPriorities:
      "50": ["*spot*"]
  clears:
    fullnameOverride: cluster-autoscaler
    autoDiscovery:
      clusterName: my-cluster
    awsRegion: us-east-1
    rbac:
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/cluster-autoscaler
    resources:
      requests:
        cpu: 100m
        memory: 600Mi
      limits:
        memory: 600Mi
    extraArgs:
      expander: priority
      balance-similar-node-groups: true
    expanderPriorities:
      "10": [.*]
      "50": [.*spot.*]
provider-too-new:
  fires:
    cloudProvider: kwok
    image:
      tag: v1.28.0
  clears:
    image:
      tag: v1.34.0
version-override-skew:
  fires:
    kubeTargetVersionOverride: 1.28.0
no-group-prefix:
  fires:
    cloudProvider: gce
  clears:
    fullnameOverride: cluster-autoscaler
    cloudProvider: gce
    autoDiscovery:
      clusterName: my-cluster
    autoscalingGroupsnamePrefix:
      - name: my-node-group
        minSize: 1
        maxSize: 10
no-node-group:
  fires:
    cloudProvider: hetzner
  clears:
    fullnameOverride: cluster-autoscaler
    cloudProvider: hetzner
    autoscalingGroups:
      - name: workers
        minSize: 1
        maxSize: 10
        instanceType: cpx32
        region: fsn1
    envFromSecret: hcloud-autoscaler
magnum-cloud-config:
  fires:
    cloudProvider: magnum
  clears:
    cloudConfigPath: /etc/kubernetes/cloud-config
magnum-cluster-name:
  fires:
    cloudProvider: magnum
    autoDiscovery:
      clusterName: ""
    autoscalingGroups:
      - name: a
        minSize: 1
        maxSize: 2
  clears:
    magnumClusterName: blue
rancher-cloud-config:
  fires:
    cloudProvider: rancher
  clears:
    cloudConfigPath: /config/cloud-config
aws-key-id:
  fires:
    awsSecretAccessKey: secret
  clears:
    awsAccessKeyID: id
aws-secret-key:
  fires:
    awsAccessKeyID: id
  clears:
    awsSecretAccessKey: secret
aws-keys-need-region:
  fires:
    awsAccessKeyID: id
    awsRegion: ""
  clears:
    awsRegion: us-east-1
azure-one-identity:
  fires:
    fullnameOverride: cluster-autoscaler
    cloudProvider: azure
    autoDiscovery:
      clusterName: my-cluster
    azureSubscriptionID: 00000000-0000-0000-0000-000000000000
    azureResourceGroup: my-node-group
    azureUseWorkloadIdentityExtension: true
    rbac:
      serviceAccount:
        annotations:
          azure.workload.identity/client-id: 00000000-0000-0000-0000-000000000000
    podLabels:
      azure.workload.identity/use: "true"
    azureUseManagedIdentityExtension: true
  clears:
    azureUseManagedIdentityExtension: false
azure-workload-label:
  fires:
    cloudProvider: azure
    azureUseWorkloadIdentityExtension: true
  clears:
    podLabels:
      azure.workload.identity/use: "true"
azure-subscription:
  fires:
    cloudProvider: azure
  clears:
    azureSubscriptionID: id
azure-resource-group:
  fires:
    cloudProvider: azure
  clears:
    azureResourceGroup: nodes
azure-tenant:
  fires:
    cloudProvider: azure
  clears:
    azureTenantID: id
azure-client:
  fires:
    cloudProvider: azure
  clears:
    azureClientID: id
azure-client-secret:
  fires:
    cloudProvider: azure
  clears:
    azureClientSecret: secret
clusterapi-kubeconfig:
  fires:
    cloudProvider: clusterapi
    clusterAPIMode: kubeconfig-incluster
  clears:
    clusterAPIKubeconfigSecret: blue-kubeconfig
hetzner-token:
  fires:
    cloudProvider: hetzner
  clears:
    envFromSecret: hcloud
priorities-missing:
  fires:
    extraArgs:
      expander: priority
  clears:
    fullnameOverride: cluster-autoscaler
    autoDiscovery:
      clusterName: my-cluster
    awsRegion: us-east-1
    rbac:
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/cluster-autoscaler
    resources:
      requests:
        cpu: 100m
        memory: 600Mi
      limits:
        memory: 600Mi
    extraArgs:
      expander: priority
      balance-similar-node-groups: true
    expanderPriorities:
      "10": [.*]
      "50": [.*spot.*]
priorities-unused:
  fires:
    expanderPriorities:
      "10": [.*]
  clears:
    extraArgs:
      expander: priority
monitor-needs-service:
  fires:
    serviceMonitor:
      enabled: true
    service:
      create: false
  clears:
    service:
      create: true
pod-security-policy-removed:
  fires:
    rbac:
      pspEnabled: true
  clears:
    rbac:
      pspEnabled: false
group-size-range:
  fires:
    autoscalingGroups:
      - name: a
        minSize: 3
        maxSize: 2
  clears:
    autoscalingGroups:
      - name: a
        minSize: 1
        maxSize: 2
hetzner-group-type:
  fires:
    cloudProvider: hetzner
    autoscalingGroups:
      - name: a
        minSize: 1
        maxSize: 2
  clears:
    fullnameOverride: cluster-autoscaler
    cloudProvider: hetzner
    autoscalingGroups:
      - name: workers
        minSize: 1
        maxSize: 10
        instanceType: cpx32
        region: fsn1
    envFromSecret: hcloud-autoscaler
hetzner-group-region:
  fires:
    cloudProvider: hetzner
    autoscalingGroups:
      - name: a
        minSize: 1
        maxSize: 2
  clears:
    fullnameOverride: cluster-autoscaler
    cloudProvider: hetzner
    autoscalingGroups:
      - name: workers
        minSize: 1
        maxSize: 10
        instanceType: cpx32
        region: fsn1
    envFromSecret: hcloud-autoscaler
group-name:
  fires:
    autoscalingGroups:
      - name: "a "
        minSize: 1
        maxSize: 2
  clears:
    autoscalingGroups:
      - name: a
        minSize: 1
        maxSize: 2
expander-order:
  fires:
    extraArgs:
      expander: random,most-pods
  clears:
    extraArgs:
      expander: most-pods,random
flag-range:
  fires:
    extraArgs:
      cores-total: 1000
  clears:
    extraArgs:
      cores-total: 0:1000
flag-nodes:
  fires:
    extraArgs:
      nodes: 5:1:workers
  clears:
    extraArgs:
      nodes: 1:5:workers
azure-vm-type:
  fires:
    cloudProvider: azure
    azureVMType: scaleset
azure-id:
  fires:
    azureSubscriptionID: Production
  clears:
    fullnameOverride: cluster-autoscaler
    cloudProvider: azure
    autoDiscovery:
      clusterName: my-cluster
    azureSubscriptionID: 00000000-0000-0000-0000-000000000000
    azureResourceGroup: my-node-group
    azureUseWorkloadIdentityExtension: true
    rbac:
      serviceAccount:
        annotations:
          azure.workload.identity/client-id: 00000000-0000-0000-0000-000000000000
    podLabels:
      azure.workload.identity/use: "true"
prometheus-duration:
  fires:
    serviceMonitor:
      enabled: true
      interval: 1.5m
  clears:
    serviceMonitor:
      interval: 1m30s
