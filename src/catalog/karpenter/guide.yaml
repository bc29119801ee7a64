x-groups:
  - title: Cluster
    properties:
      settings.clusterName:
        title: Cluster name
        description: As EKS lists it.
        type: string
      settings.interruptionQueue:
        title: Interruption queue
        description: The name of the SQS queue that warns of spot interruptions and maintenance.
        type: string
        x-placeholder: None
      serviceAccount.annotations[eks.amazonaws.com/role-arn]:
        title: IAM role
        description: The role that the service account assumes. Leave it empty with EKS Pod Identity.
        type: string
      settings.clusterEndpoint:
        title: API server address
        description: New nodes join through it.
        type: string
        x-format: url
        x-placeholder: Asked of EKS
      settings.isolatedVPC:
        title: No internet access
        description: Uses built-in prices, since the pricing API has no VPC endpoint.
        type: boolean
  - title: Controller
    description: "It must run on nodes that it does not manage: a small node group, or Fargate."
    properties:
      replicas:
        title: Replicas
        description: Each needs a node of its own.
        type: integer
        minimum: 0
      controller.resources:
        title: Resources
        description: Without requests the controller starves just when the cluster is busiest.
        type: object
        x-format: resources
      dnsPolicy:
        title: DNS policy
        description: Default lets it start before CoreDNS has a node to run on.
        type: string
        enum: [ClusterFirst, Default, ClusterFirstWithHostNet, None]
      nodeSelector:
        title: Node selector
        description: Labels that a node must have to run the pods.
        type: object
        x-format: labels
      tolerations:
        title: Tolerations
        description: Taints that the pods accept.
        type: array
        x-format: tolerations
      logLevel:
        title: Log level
        description: debug tells why an instance type was ruled out.
        type: string
        enum: [debug, info, error]
      serviceMonitor.enabled:
        title: ServiceMonitor
        description: >-
          Has the Prometheus operator scrape it. The chart makes it only with monitoring.coreos.com/v1 among the
          extra API versions.
        type: boolean
  - title: Features
    properties:
      settings.featureGates.spotToSpotConsolidation:
        title: Replace spot with cheaper spot
        description: It needs NodePools that allow at least 15 instance types.
        type: boolean
      settings.featureGates.nodeRepair:
        title: Replace unhealthy nodes
        description: Ends nodes that stay unready, whatever their disruption budgets say.
        type: boolean

x-presets:
  - id: pod-identity
    title: EKS Pod Identity
    description: Associate the controller's role with the service account. The queue is named after the cluster.
    values:
      settings:
        clusterName: my-cluster
        interruptionQueue: my-cluster
      controller:
        resources:
          requests:
            cpu: 1
            memory: 1Gi
          limits:
            memory: 1Gi
  - id: iam-role
    title: IAM role for the service account
    description: Signs in through the cluster's OIDC provider.
    values:
      settings:
        clusterName: my-cluster
        interruptionQueue: my-cluster
      controller:
        resources:
          requests:
            cpu: 1
            memory: 1Gi
          limits:
            memory: 1Gi
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/karpenter
  - id: fargate
    title: On Fargate
    description: For a cluster without a node group, where CoreDNS waits for Karpenter's first node.
    values:
      settings:
        clusterName: my-cluster
        interruptionQueue: my-cluster
      controller:
        resources:
          requests:
            cpu: 1
            memory: 1Gi
          limits:
            memory: 1Gi
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/karpenter
      dnsPolicy: Default
  - id: one-node
    title: Beside a single node
    description: One replica, for a test cluster.
    values:
      settings:
        clusterName: my-cluster
        interruptionQueue: my-cluster
      controller:
        resources:
          requests:
            cpu: 1
            memory: 1Gi
          limits:
            memory: 1Gi
      replicas: 1

x-validations:
  - id: iam-role-arn
    rule: >-
      self.serviceAccount.annotations[?'eks.amazonaws.com/role-arn'].orValue('').matches('^(arn:aws[a-z-]*:iam::[0-9]{12}:role/[^
      ]+)?$')
    fieldPath: [serviceAccount, annotations, eks.amazonaws.com/role-arn]
    message: This is not the ARN of an IAM role.
    fix: Copy the role's ARN, such as arn:aws:iam::111122223333:role/my-role.
  - id: no-cluster-name
    rule: self.settings.clusterName != ''
    fieldPath: [settings, clusterName]
    message: Karpenter needs the cluster's name.
    fix: Enter it as EKS lists it.
  - id: queue-not-a-name
    rule: "!self.settings.interruptionQueue.matches('^(arn:|https://)')"
    fieldPath: [settings, interruptionQueue]
    message: Karpenter looks the queue up by its name, and exits when given an ARN or an address.
    fix: Enter only the last part.
  - id: no-interruption-queue
    rule: self.settings.interruptionQueue != ''
    fieldPath: [settings, interruptionQueue]
    severity: info
    message: Without a queue, spot nodes end before their pods are drained.
    fix: Create the queue and enter its name, unless you use no spot instances.
  - id: settings-moved
    rule: "!('aws' in self.settings)"
    fieldPath: [settings]
    severity: warning
    message: Nothing reads settings.aws any more.
    fix: Move its keys up into settings. interruptionQueueName is now interruptionQueue.
  - id: kubernetes-too-new
    rule: >-
      !versionAtLeast(self.controller.image.tag, '1.6.0') || versionAtLeast(self.controller.image.tag, '1.15.0')
      || kubeMinor <= (versionAtLeast(self.controller.image.tag, '1.13.0') ? 36 : versionAtLeast(self.controller.image.tag,
      '1.9.0') ? 35 : 34)
    fieldPath: [controller, image, tag]
    severity: warning
    message: This release of Karpenter does not support the target's Kubernetes version.
    fix: Choose a newer version of the chart, or set the target to the version that your cluster runs.

x-samples: [my-cluster, "111122223333"]
