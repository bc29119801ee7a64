x-groups:
  - title: Basics
    properties:
      watchNamespace:
        title: Namespaces
        description: Only ScaledObjects there are served. Separate them by commas.
        type: string
        x-placeholder: All namespaces
      operator.replicaCount:
        title: Operator replicas
        description: One works at a time, and the others stand by.
        type: integer
        minimum: 0
      metricsServer.replicaCount:
        title: Metrics server replicas
        description: Autoscalers stop deciding while none answers.
        type: integer
        minimum: 0
      resources.operator:
        title: Resources
        description: For the operator, which polls every trigger.
        type: object
        x-format: resources
      logging.operator.level:
        title: Log level
        description: debug shows each trigger's value.
        type: string
        examples: [debug, info, error]
  - title: Cloud identity
    description: What the operator signs in as when a trigger names a pod identity.
    properties:
      podIdentity.aws.irsa.enabled:
        title: AWS role for the service account
        description: Leave it off with EKS Pod Identity.
        type: boolean
      podIdentity.aws.irsa.roleArn:
        title: IAM role
        description: The role that the operator assumes.
        type: string
        x-when: values.podIdentity.aws.irsa.enabled
      podIdentity.azureWorkload.enabled:
        title: Azure workload identity
        description: Signs in with a federated identity.
        type: boolean
      podIdentity.azureWorkload.clientId:
        title: Azure client ID
        description: Of the managed identity.
        type: string
        x-when: values.podIdentity.azureWorkload.enabled
      podIdentity.azureWorkload.tenantId:
        title: Azure tenant ID
        description: The directory that holds it.
        type: string
        x-when: values.podIdentity.azureWorkload.enabled
      podIdentity.gcp.enabled:
        title: Google workload identity
        description: Signs in as a service account of the project.
        type: boolean
      podIdentity.gcp.gcpIAMServiceAccount:
        title: Google service account
        description: Its email address.
        type: string
        x-when: values.podIdentity.gcp.enabled
  - title: Cluster
    properties:
      metricsServer.useHostNetwork:
        title: Metrics server on the host network
        description: For clusters whose API server cannot reach pod addresses.
        type: boolean
      metricsServer.dnsPolicy:
        title: Its DNS policy
        description: On the host network, only ClusterFirstWithHostNet finds the operator.
        type: string
        enum: [ClusterFirst, ClusterFirstWithHostNet, Default, None]
        x-when: values.metricsServer.useHostNetwork
      certificates.certManager.enabled:
        title: Certificates from cert-manager
        description: Otherwise the operator makes and renews its own.
        type: boolean
      prometheus.operator.enabled:
        title: Operator metrics
        description: Serves each trigger's value and errors.
        type: boolean
      prometheus.operator.serviceMonitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean

x-presets:
  - id: standard
    title: Standard
    description: One replica of each part, for every namespace.
    values: {}
  - id: highly-available
    title: Highly available
    description: Two of each part, with disruption budgets.
    values:
      operator:
        replicaCount: 2
      metricsServer:
        replicaCount: 2
      webhooks:
        replicaCount: 2
      podDisruptionBudget:
        operator:
          maxUnavailable: 1
        metricServer:
          maxUnavailable: 1
        webhooks:
          maxUnavailable: 1
  - id: eks-role
    title: Amazon EKS with an IAM role
    description: For triggers on SQS, CloudWatch and Kinesis.
    values:
      podIdentity:
        aws:
          irsa:
            enabled: true
            roleArn: arn:aws:iam::111122223333:role/keda-operator
  - id: azure
    title: Azure with workload identity
    description: For triggers on Service Bus, Event Hubs and storage queues.
    values:
      podIdentity:
        azureWorkload:
          enabled: true
          clientId: 00000000-0000-0000-0000-000000000000
          tenantId: 00000000-0000-0000-0000-000000000000

x-validations:
  - id: host-network-dns
    rule: "!self.metricsServer.useHostNetwork || self.metricsServer.dnsPolicy != 'ClusterFirst'"
    fieldPath: [metricsServer, dnsPolicy]
    message: >-
      On the host network the metrics server cannot resolve the operator's Service, so it has no metrics to give.
    fix: Use ClusterFirstWithHostNet.
    suggestionExpression: "'ClusterFirstWithHostNet'"
  - id: role-not-applied
    rule: self.podIdentity.aws.irsa.enabled || self.podIdentity.aws.irsa.roleArn == ''
    fieldPath: [podIdentity, aws, irsa, enabled]
    severity: warning
    message: An IAM role is entered, but it is not applied while this is off.
    fix: Switch it on.
    suggestionExpression: "true"
  - id: iam-role-arn
    rule: self.podIdentity.aws.irsa.roleArn.matches('^(arn:aws[a-z-]*:iam::[0-9]{12}:role/[^ ]+)?$')
    fieldPath: [podIdentity, aws, irsa, roleArn]
    message: This is not the ARN of an IAM role.
    fix: Copy the role's ARN, such as arn:aws:iam::111122223333:role/keda-operator.
  - id: monitor-without-metrics
    rule: "!self.prometheus.operator.serviceMonitor.enabled || self.prometheus.operator.enabled"
    fieldPath: [prometheus, operator, enabled]
    severity: warning
    message: No ServiceMonitor is made while the operator's metrics are off.
    fix: Switch them on.
    suggestionExpression: "true"

x-samples: ["111122223333", 00000000-0000-0000-0000-000000000000]
