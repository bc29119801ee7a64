x-groups:
  - title: Node groups
    properties:
      cloudProvider:
        title: Provider
        description: Where the nodes run.
        type: string
        examples:
          - aws
          - azure
          - gce
          - clusterapi
          - hetzner
          - magnum
          - oci
          - rancher
          - civo
          - exoscale
          - kwok
      autoDiscovery.clusterName:
        title: Cluster name
        description: Groups that are tagged with it are found by themselves.
        type: string
      autoscalingGroups:
        title: Listed groups
        description: In place of discovery, each with its bounds.
        type: array
        items:
          type: object
          properties:
            name:
              type: string
            minSize:
              title: Minimum
              type: integer
              minimum: 0
            maxSize:
              title: Maximum
              type: integer
              minimum: 0
            instanceType:
              title: Server type (Hetzner)
              type: string
            region:
              title: Location (Hetzner)
              type: string
          x-validations:
            - id: group-size-range
              rule: self.minSize <= self.maxSize
              fieldPath: [minSize]
              message: The group's minimum is above its maximum.
              messageExpression: >-
                'The minimum of ' + self.name + ', ' + string(self.minSize) + ', is above its maximum of ' + string(self.maxSize)
                + '.'
              fix: Lower the minimum or raise the maximum.
            - id: hetzner-group-type
              rule: values.cloudProvider != 'hetzner' || (has(self.instanceType) && self.instanceType != '')
              fieldPath: [instanceType]
              message: A Hetzner group needs a server type.
              fix: Enter a type, such as cpx32.
            - id: hetzner-group-region
              rule: values.cloudProvider != 'hetzner' || (has(self.region) && self.region != '')
              fieldPath: [region]
              message: A Hetzner group needs a location.
              fix: Enter a location, such as fsn1.
            - id: group-name
              rule: self.name == self.name.trim() && (values.cloudProvider == 'aws' || !self.name.contains(' '))
              fieldPath: [name]
              message: No node group has a name with a space there.
              fix: Remove the spaces.
      autoscalingGroupsnamePrefix:
        title: Groups by prefix
        description: Managed instance groups whose names start with this.
        type: array
        x-when: values.cloudProvider == 'gce'
        items:
          type: object
          properties:
            name:
              title: Prefix
              type: string
            minSize:
              title: Minimum
              type: integer
              minimum: 0
            maxSize:
              title: Maximum
              type: integer
              minimum: 0
          x-validations:
            - id: group-size-range
              rule: self.minSize <= self.maxSize
              fieldPath: [minSize]
              message: The group's minimum is above its maximum.
              messageExpression: >-
                'The minimum of ' + self.name + ', ' + string(self.minSize) + ', is above its maximum of ' + string(self.maxSize)
                + '.'
              fix: Lower the minimum or raise the maximum.
      image.tag:
        title: Version
        description: Its minor version must be the cluster's, because it simulates that scheduler.
        type: string
        x-format: image-tag
  - title: Signing in
    properties:
      awsRegion:
        title: Region
        description: The cluster's region.
        type: string
        examples: [us-east-1, eu-west-1]
        x-when: values.cloudProvider == 'aws'
      rbac.serviceAccount.annotations[eks.amazonaws.com/role-arn]:
        title: IAM role
        description: The role that the service account assumes. Leave it empty with EKS Pod Identity.
        type: string
      rbac.serviceAccount.name:
        title: Service account name
        description: The name that the cloud identity trusts.
        type: string
        x-format: dns-subdomain
        x-placeholder: From the release
      azureSubscriptionID:
        title: Subscription
        description: The ID of the one that holds the nodes.
        type: string
        x-when: values.cloudProvider == 'azure'
      azureResourceGroup:
        title: Resource group
        description: The one that holds the scale sets.
        type: string
        x-when: values.cloudProvider == 'azure'
      azureUseWorkloadIdentityExtension:
        title: Workload identity
        description: Signs in with a federated identity.
        type: boolean
        x-when: values.cloudProvider == 'azure'
      envFromSecret:
        title: Secret with credentials
        description: Its keys become environment variables, such as HCLOUD_TOKEN.
        type: string
        x-format: dns-subdomain
        x-secret: false
  - title: Scaling
    properties:
      extraArgs[expander]:
        title: Choose a group by
        description: Several, separated by commas, break each other's ties.
        type: string
        examples: [least-waste, priority, most-pods, "priority,least-waste"]
      expanderPriorities:
        title: Priorities
        description: "For the priority expander: numbers, each with patterns of group names. The highest wins."
        type: [object, string]
        x-format: yaml
      extraArgs[balance-similar-node-groups]:
        title: Balance similar groups
        description: Keeps groups in different zones the same size.
        type: [boolean, string]
        default: false
      extraArgs[scale-down-unneeded-time]:
        title: Remove idle nodes after
        description: How long a node must be unneeded.
        type: string
        x-format: duration
        x-placeholder: 10m
      extraArgs[scale-down-utilization-threshold]:
        title: Idle below
        description: The share of a node that its pods request.
        type: [number, string]
        minimum: 0
        maximum: 1
        x-placeholder: "0.5"
      extraArgs[skip-nodes-with-local-storage]:
        title: Keep nodes with local storage
        description: A pod with an emptyDir then holds its node.
        type: [boolean, string]
        default: true
      resources:
        title: Resources
        description: Memory grows with the number of pods and instance types.
        type: object
        x-format: resources

x-presets:
  - id: eks
    title: Amazon EKS with an IAM role
    description: Finds Auto Scaling groups by their tags, and signs in through a role for the service account.
    values:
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
  - id: eks-priorities
    title: Amazon EKS, spot groups first
    description: Tries groups with "spot" in their name before the others.
    values:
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
  - id: azure-workload-identity
    title: Azure with workload identity
    description: Finds scale sets by their tags, and signs in with a federated identity.
    values:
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
  - id: gce
    title: Google Compute Engine
    description: Scales the managed instance groups whose names start with a prefix.
    values:
      fullnameOverride: cluster-autoscaler
      cloudProvider: gce
      autoDiscovery:
        clusterName: my-cluster
      autoscalingGroupsnamePrefix:
        - name: my-node-group
          minSize: 1
          maxSize: 10
  - id: clusterapi
    title: Cluster API, self-managed
    description: Runs in a cluster that holds its own Cluster API objects.
    values:
      fullnameOverride: cluster-autoscaler
      cloudProvider: clusterapi
      autoDiscovery:
        clusterName: my-cluster
  - id: hetzner
    title: Hetzner Cloud
    description: Your Secret hcloud-autoscaler supplies HCLOUD_TOKEN and HCLOUD_CLUSTER_CONFIG.
    values:
      fullnameOverride: cluster-autoscaler
      cloudProvider: hetzner
      autoscalingGroups:
        - name: workers
          minSize: 1
          maxSize: 10
          instanceType: cpx32
          region: fsn1
      envFromSecret: hcloud-autoscaler

x-validations:
  - id: iam-role-arn
    rule: >-
      self.rbac.serviceAccount.annotations[?'eks.amazonaws.com/role-arn'].orValue('').matches('^(arn:aws[a-z-]*:iam::[0-9]{12}:role/[^
      ]+)?$')
    fieldPath: [rbac, serviceAccount, annotations, eks.amazonaws.com/role-arn]
    message: This is not the ARN of an IAM role.
    fix: Copy the role's ARN, such as arn:aws:iam::111122223333:role/my-role.
  - id: nothing-to-scale
    rule: >-
      self.autoDiscovery.?clusterName.orValue('') != '' || self.autoDiscovery.?namespace.orValue('') != '' ||
      size(self.autoDiscovery.?labels.orValue([])) > 0 || size(self.autoscalingGroups) > 0
    fieldPath: [autoDiscovery, clusterName]
    message: There is nothing to scale, so the chart leaves out the autoscaler itself.
    fix: Enter the cluster's name so that its node groups are discovered, or list the node groups.
  - id: image-version-skew
    rule: minorOf(self.image.tag) == kubeMinor
    fieldPath: [image, tag]
    severity: warning
    message: This release simulates the scheduler of another Kubernetes version than the cluster's.
    fix: Use a release with the cluster's minor version.
    suggestionExpression: "'v1.' + string(kubeMinor) + '.0'"
  - id: unknown-expander
    rule: >-
      self.extraArgs['expander'].split(',').all(name, name in ['least-waste', 'priority', 'most-pods', 'least-nodes',
      'random', 'price', 'grpc'])
    fieldPath: [extraArgs, expander]
    message: The autoscaler has no such expander.
    fix: >-
      Use least-waste, priority, most-pods, least-nodes, random, price or grpc, with commas and no spaces between
      them.
  - id: expander-chain-too-new
    rule: "!self.extraArgs['expander'].contains(',') || versionAtLeast(self.image.tag, '1.23.0')"
    fieldPath: [extraArgs, expander]
    message: Several expanders need autoscaler 1.23 or later.
    fix: Keep one expander.
    suggestionExpression: self.extraArgs['expander'].split(',')[0]
  - id: priority-not-a-number
    rule: self.expanderPriorities.all(priority, priority.matches('^-?[0-9]+$'))
    fieldPath: [expanderPriorities]
    message: A priority must be a whole number.
    fix: Use numbers such as 10 and 50 as the keys.
  - id: priority-pattern
    rule: >-
      self.expanderPriorities.all(priority, self.expanderPriorities[priority].all(pattern, !pattern.startsWith('*')))
    fieldPath: [expanderPriorities]
    message: A pattern starts with *, which the autoscaler cannot read.
    fix: Write .* for any text, as in .*spot.*
  - id: provider-too-new
    rule: >-
      minorOf(self.image.tag) >= {'exoscale': 20, 'hetzner': 21, 'oci': 24, 'rancher': 25, 'kwok': 29}[?self.cloudProvider].orValue(0)
    fieldPath: [cloudProvider]
    message: This release of the autoscaler does not have this provider.
    fix: Use a newer release.
  - id: version-override-skew
    rule: self.kubeTargetVersionOverride == '' || minorOf(self.kubeTargetVersionOverride) == kubeMinor
    fieldPath: [kubeTargetVersionOverride]
    severity: warning
    message: The APIs follow this version, which is not the cluster's.
    fix: Leave it empty to follow the cluster.
    suggestionExpression: "''"
  - id: expander-order
    rule: >-
      !self.extraArgs['expander'].matches('(^|,)random,') && self.extraArgs['expander'].split(',').all(name, self.extraArgs['expander'].split(',').exists_one(other,
      other == name))
    fieldPath: [extraArgs, expander]
    message: The autoscaler does not start with an expander twice, or with one behind random.
    fix: Name each expander once, and random last.
  - id: flag-range
    rule: >-
      self.extraArgs.all(flag, !flag.matches('^(cores|memory)-total(_|$)') || (string(self.extraArgs[flag]).matches('^[0-9]+:[0-9]+$')
      && int(self.extraArgs[flag].split(':')[0]) <= int(self.extraArgs[flag].split(':')[1])))
    fieldPath: [extraArgs]
    message: cores-total and memory-total take a minimum and a maximum that is no smaller.
    fix: Write it like "0:1000", in quotes.
  - id: flag-nodes
    rule: >-
      self.extraArgs.all(flag, !flag.matches('^nodes(_|$)') || (string(self.extraArgs[flag]).matches('^[0-9]+:[0-9]+:.')
      && int(self.extraArgs[flag].split(':')[0]) <= int(self.extraArgs[flag].split(':')[1])))
    fieldPath: [extraArgs]
    message: The flag nodes takes a minimum, a maximum that is no smaller, and a group.
    fix: Write it like 1:10:workers.
  - id: azure-vm-type
    rule: >-
      self.cloudProvider != 'azure' || self.azureVMType.lowerAscii() in ['', 'vmss', 'vmssflex', 'standard', 'aks']
    fieldPath: [azureVMType]
    message: The autoscaler has no such kind of node group.
    fix: Use vmss or standard.
    suggestionExpression: "'vmss'"
  - id: azure-id
    rule: self.azureSubscriptionID.matches('^([0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12})?$')
    fieldPath: [azureSubscriptionID]
    severity: warning
    message: This does not look like an ID of Azure.
    fix: Copy the ID, which has 32 hexadecimal digits in five groups.
  - id: prometheus-duration
    rule: >-
      !self.serviceMonitor.enabled || self.serviceMonitor.interval.matches('^(0|([0-9]+[ywd])*([0-9]+h)?([0-9]+m)?([0-9]+s)?([0-9]+ms)?)$')
    fieldPath: [serviceMonitor, interval]
    message: Prometheus takes only whole numbers with h, m, s or ms, from the largest unit down.
    fix: Write it like 30s or 1m30s.
  - id: no-group-prefix
    rule: >-
      self.cloudProvider != 'gce' || size(self.autoscalingGroupsnamePrefix) > 0 || (has(self.autoscalingGroups)
      && size(self.autoscalingGroups) > 0) || self.extraArgs.exists(flag, flag.split('_')[0] in ['nodes', 'node-group-auto-discovery'])
      || size(self.?customArgs.orValue([])) > 0
    fieldPath: [autoscalingGroupsnamePrefix]
    message: There is nothing to scale.
    fix: Add the name prefix of your managed instance groups, or list the groups.
  - id: no-node-group
    rule: >-
      !(self.cloudProvider in ['hetzner', 'oci']) || (has(self.autoscalingGroups) && size(self.autoscalingGroups)
      > 0) || self.extraArgs.exists(flag, flag.split('_')[0] in ['nodes', 'node-group-auto-discovery']) || size(self.?customArgs.orValue([]))
      > 0
    fieldPath: [autoscalingGroups]
    message: There is nothing to scale.
    fix: Add at least one node group.
  - id: magnum-cloud-config
    rule: self.cloudProvider != 'magnum' || (has(self.cloudConfigPath) && self.cloudConfigPath != '')
    fieldPath: [cloudConfigPath]
    message: Magnum needs a cloud config file to sign in.
    fix: Enter its path on the node, usually /etc/kubernetes/cloud-config.
    suggestionExpression: "'/etc/kubernetes/cloud-config'"
  - id: magnum-cluster-name
    rule: >-
      self.cloudProvider != 'magnum' || self.autoDiscovery.?clusterName.orValue('') != '' || size(self.autoscalingGroups)
      == 0 || self.magnumClusterName != ''
    fieldPath: [magnumClusterName]
    message: Magnum needs to know which cluster the listed groups belong to.
    fix: Enter the cluster's name or ID.
  - id: rancher-cloud-config
    rule: >-
      self.cloudProvider != 'rancher' || self.cloudConfigPath != '' || 'cloud-config' in self.extraArgs || size(self.?customArgs.orValue([]))
      > 0
    fieldPath: [cloudConfigPath]
    message: The Rancher provider needs a cloud config file with Rancher's address and token.
    fix: Enter its path, and mount it there under Secret volumes.
  - id: aws-key-id
    rule: >-
      self.cloudProvider != 'aws' || self.secretKeyRefNameOverride != '' || self.awsSecretAccessKey == '' || self.awsAccessKeyID
      != ''
    fieldPath: [awsAccessKeyID]
    message: The secret access key has no key ID.
    fix: Enter both halves of the key, or neither.
  - id: aws-secret-key
    rule: >-
      self.cloudProvider != 'aws' || self.secretKeyRefNameOverride != '' || self.awsAccessKeyID == '' || self.awsSecretAccessKey
      != ''
    fieldPath: [awsSecretAccessKey]
    message: The access key ID has no secret access key.
    fix: Enter both halves of the key, or neither.
  - id: aws-keys-need-region
    rule: self.cloudProvider != 'aws' || self.awsRegion != '' || self.awsAccessKeyID == ''
    fieldPath: [awsRegion]
    severity: warning
    message: Without a region, the access key is not passed to the autoscaler.
    fix: Enter the cluster's region.
  - id: azure-one-identity
    rule: >-
      self.cloudProvider != 'azure' || !(self.azureUseWorkloadIdentityExtension && self.azureUseManagedIdentityExtension)
    fieldPath: [azureUseManagedIdentityExtension]
    severity: warning
    message: Workload identity is on too, and takes precedence.
    fix: Switch one of the two off.
    suggestionExpression: "false"
  - id: azure-workload-label
    rule: >-
      self.cloudProvider != 'azure' || !self.azureUseWorkloadIdentityExtension || 'azure.workload.identity/use'
      in self.podLabels || 'azure.workload.identity/use' in self.additionalLabels
    fieldPath: [podLabels]
    severity: warning
    message: Azure gives a token only to pods that ask for one with a label.
    fix: Add the pod label azure.workload.identity/use with the value "true".
  - id: azure-subscription
    rule: >-
      self.cloudProvider != 'azure' || self.secretKeyRefNameOverride != '' || self.azureSubscriptionID != ''
    fieldPath: [azureSubscriptionID]
    message: Azure needs the subscription that holds the nodes.
    fix: Enter its ID, or name a Secret of your own.
  - id: azure-resource-group
    rule: >-
      self.cloudProvider != 'azure' || self.secretKeyRefNameOverride != '' || self.azureResourceGroup != ''
    fieldPath: [azureResourceGroup]
    message: Azure needs the resource group that holds the nodes.
    fix: Enter its name, or name a Secret of your own.
  - id: azure-tenant
    rule: >-
      !(self.cloudProvider == 'azure' && self.secretKeyRefNameOverride == '' && !self.azureUseWorkloadIdentityExtension
      && !self.azureUseManagedIdentityExtension) || self.azureTenantID != ''
    fieldPath: [azureTenantID]
    message: A service principal needs its tenant.
    fix: Enter the tenant ID, or switch on workload or managed identity.
  - id: azure-client
    rule: >-
      !(self.cloudProvider == 'azure' && self.secretKeyRefNameOverride == '' && !self.azureUseWorkloadIdentityExtension
      && !self.azureUseManagedIdentityExtension) || self.azureClientID != ''
    fieldPath: [azureClientID]
    message: A service principal needs its client ID.
    fix: Enter the client ID, or switch on workload or managed identity.
  - id: azure-client-secret
    rule: >-
      !(self.cloudProvider == 'azure' && self.secretKeyRefNameOverride == '' && !self.azureUseWorkloadIdentityExtension
      && !self.azureUseManagedIdentityExtension) || self.azureClientSecret != ''
    fieldPath: [azureClientSecret]
    message: A service principal needs its client secret.
    fix: Enter the secret, or switch on workload or managed identity.
  - id: clusterapi-kubeconfig
    rule: >-
      self.cloudProvider != 'clusterapi' || self.clusterAPIMode == 'incluster-incluster' || self.clusterAPIKubeconfigSecret
      != '' || size(self.extraVolumeSecrets) > 0 || size(self.extraVolumeMounts) > 0
    fieldPath: [clusterAPIKubeconfigSecret]
    severity: warning
    message: This mode reads a kubeconfig, but none is mounted.
    fix: Name the Secret that holds it, or mount it under Secret volumes.
  - id: hetzner-token
    rule: >-
      self.cloudProvider != 'hetzner' || self.envFromSecret != '' || 'HCLOUD_TOKEN' in self.extraEnvSecrets ||
      'HCLOUD_TOKEN' in self.extraEnv
    fieldPath: [envFromSecret]
    severity: warning
    message: The autoscaler gets no HCLOUD_TOKEN to sign in with.
    fix: Name a Secret that holds HCLOUD_TOKEN and HCLOUD_CLUSTER_CONFIG.
  - id: priorities-missing
    rule: >-
      !('expander' in self.extraArgs && 'priority' in self.extraArgs['expander'].split(',')) || size(self.expanderPriorities)
      > 0
    fieldPath: [expanderPriorities]
    severity: warning
    message: The priority expander has no priorities.
    fix: Add some, unless you create the ConfigMap cluster-autoscaler-priority-expander yourself.
    suggestionExpression: "{'50': ['.*spot.*'], '10': ['.*']}"
  - id: priorities-unused
    rule: >-
      size(self.expanderPriorities) == 0 || ('expander' in self.extraArgs && 'priority' in self.extraArgs['expander'].split(','))
    fieldPath: [extraArgs, expander]
    severity: warning
    message: Priorities are set, but only the priority expander reads them.
    fix: Set the expander to priority.
    suggestionExpression: "'priority'"
  - id: monitor-needs-service
    rule: "!self.serviceMonitor.enabled || self.service.create"
    fieldPath: [service, create]
    message: The ServiceMonitor has no Service to scrape.
    fix: Switch the Service on.
    suggestionExpression: "true"
  - id: pod-security-policy-removed
    rule: "!self.rbac.pspEnabled || kubeMinor < 25"
    fieldPath: [rbac, pspEnabled]
    severity: warning
    message: Kubernetes 1.25 removed PodSecurityPolicy, so none is made.
    fix: Switch it off, and label the namespace for Pod Security admission instead.
    suggestionExpression: "false"

x-samples: [my-cluster, my-node-group, "111122223333", 00000000-0000-0000-0000-000000000000]
