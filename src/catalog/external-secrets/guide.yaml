x-groups:
  - title: Basics
    properties:
      installCRDs:
        title: Install the CRDs
        description: ExternalSecret, SecretStore and the other kinds.
        type: boolean
      serviceAccount.annotations[eks.amazonaws.com/role-arn]:
        title: IAM role
        description: The role that the service account assumes. Leave it empty with EKS Pod Identity.
        type: string
      concurrent:
        title: Secrets at a time
        description: Raise it when hundreds of ExternalSecrets refresh too slowly.
        type: integer
        minimum: 1
      log.level:
        title: Log level
        description: debug shows each call to a store.
        type: string
        enum: [debug, info, warn, error]
      serviceMonitor.enabled:
        title: ServiceMonitor
        description: >-
          Has the Prometheus operator scrape it. The chart makes it only with monitoring.coreos.com/v1 among the
          extra API versions.
        type: boolean
  - title: Availability
    properties:
      replicaCount:
        title: Controller replicas
        description: More than one need leader election.
        type: integer
        minimum: 0
      leaderElect:
        title: Leader election
        description: Lets one replica work while the others stand by.
        type: boolean
      webhook.replicaCount:
        title: Webhook replicas
        description: No ExternalSecret can be saved while the webhook is down.
        type: integer
        minimum: 0
      resources:
        title: Resources
        description: For the controller.
        type: object
        x-format: resources
  - title: Scope
    properties:
      scopedNamespace:
        title: Only this namespace
        description: The controller ignores all others.
        type: string
        x-format: dns-label
        x-placeholder: All namespaces
      scopedRBAC:
        title: Only namespaced permissions
        description: Grants a Role in place of a ClusterRole, which rules out the Cluster kinds.
        type: boolean
      controllerClass:
        title: Controller class
        description: Serves only the stores that name this class, where several controllers run.
        type: string
        x-placeholder: None
  - title: Webhook
    properties:
      webhook.hostNetwork:
        title: Host network
        description: For clusters whose API server cannot reach pod addresses.
        type: boolean
      webhook.port:
        title: Port
        description: It must differ from the kubelet's 10250 on the host network and on Fargate.
        type: integer
        minimum: 1
        maximum: 65535
      webhook.certManager.enabled:
        title: Certificate from cert-manager
        description: Replaces the chart's own certificate controller. It needs an issuer.
        type: boolean

x-presets:
  - id: standard
    title: Standard
    description: One replica that serves every namespace.
    values: {}
  - id: highly-available
    title: Highly available
    description: Two controllers with leader election, and two webhooks.
    values:
      replicaCount: 2
      leaderElect: true
      podDisruptionBudget:
        enabled: true
      webhook:
        replicaCount: 2
        podDisruptionBudget:
          enabled: true
  - id: eks-role
    title: Amazon EKS with an IAM role
    description: Stores that name no credentials use the controller's role.
    values:
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/external-secrets
  - id: host-network
    title: EKS with another CNI
    description: Puts the webhook where the API server can reach it.
    values:
      webhook:
        hostNetwork: true
        port: 9443

x-validations:
  - id: iam-role-arn
    rule: >-
      self.serviceAccount.annotations[?'eks.amazonaws.com/role-arn'].orValue('').matches('^(arn:aws[a-z-]*:iam::[0-9]{12}:role/[^
      ]+)?$')
    fieldPath: [serviceAccount, annotations, eks.amazonaws.com/role-arn]
    message: This is not the ARN of an IAM role.
    fix: Copy the role's ARN, such as arn:aws:iam::111122223333:role/my-role.
  - id: replicas-without-leader
    rule: self.replicaCount <= 1 || self.leaderElect
    fieldPath: [leaderElect]
    severity: warning
    message: Without leader election, every replica fetches and writes every secret.
    fix: Switch leader election on.
    suggestionExpression: "true"
  - id: kubelet-port-collision
    rule: "!self.webhook.hostNetwork || self.webhook.port != 10250"
    fieldPath: [webhook, port]
    message: On the host network, port 10250 is taken by the kubelet.
    fix: Use a free port, such as 9443.
    suggestionExpression: "9443"
  - id: webhook-without-certificate
    rule: "!self.webhook.create || self.certController.create || self.webhook.certManager.enabled"
    fieldPath: [certController, create]
    severity: warning
    message: Nothing issues the webhook's certificate, so it never becomes ready.
    fix: Switch the certificate controller on, or use cert-manager.
    suggestionExpression: "true"
  - id: cluster-push-without-push
    rule: self.processPushSecret || !self.processClusterPushSecret
    fieldPath: [processClusterPushSecret]
    message: ClusterPushSecrets work through PushSecrets, which are switched off.
    fix: Switch this off too.
    suggestionExpression: "false"

x-samples: ["111122223333"]
