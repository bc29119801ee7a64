x-groups:
  - title: Cluster
    properties:
      clusterName:
        title: Cluster name
        description: As EKS lists it. The controller tags and finds its load balancers by it.
        type: string
      region:
        title: Region
        description: Needed where pods cannot reach the instance metadata, as on Fargate or with a hop limit of
          1.
        type: string
        examples: [us-east-1, eu-west-1]
        x-placeholder: From instance metadata
      vpcId:
        title: VPC ID
        description: Needed in the same cases as the region.
        type: string
        x-placeholder: From instance metadata
      serviceAccount.annotations[eks.amazonaws.com/role-arn]:
        title: IAM role
        description: The role that the service account assumes. Leave it empty with EKS Pod Identity.
        type: string
      serviceAccount.create:
        title: Create the service account
        description: Switch it off where eksctl or Terraform has made it.
        type: boolean
      serviceAccount.name:
        title: Service account name
        description: The name that the IAM role trusts.
        type: string
        x-format: dns-subdomain
        x-placeholder: From the release
  - title: Load balancers
    properties:
      defaultTargetType:
        title: Send traffic to
        description: Pods need VPC addresses to be targets. Nodes need a NodePort Service.
        type: string
        oneOf:
          - { const: instance, title: Nodes }
          - { const: ip, title: Pods }
      defaultLoadBalancerScheme:
        title: Default scheme
        description: For objects that name none.
        type: string
        enum: [internal, internet-facing]
        default: internal
      ingressClassConfig.default:
        title: Default ingress class
        description: Also serves Ingresses that name no class.
        type: boolean
      enableServiceMutatorWebhook:
        title: Take over LoadBalancer Services
        description: New ones get an NLB. While the controller is down, no Service can be created.
        type: boolean
      defaultTags:
        title: Tags
        description: Put on every AWS resource that the controller creates.
        type: object
        additionalProperties:
          type: [string, number, boolean]
  - title: Operation
    properties:
      replicaCount:
        title: Replicas
        description: One works at a time; all answer the webhooks.
        type: integer
        minimum: 0
      enableCertManager:
        title: Webhook certificate from cert-manager
        description: Keeps it the same under Argo CD, where the chart would make a new one on each render.
        type: boolean
      hostNetwork:
        title: Host network
        description: For clusters whose API server cannot reach pod addresses.
        type: boolean
      resources:
        title: Resources
        description: For each replica.
        type: object
        x-format: resources
      serviceMonitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean

x-presets:
  - id: pod-identity
    title: EKS Pod Identity
    description: Sends traffic straight to pods. Associate a role with the service account.
    values:
      clusterName: my-cluster
      region: us-east-1
      vpcId: vpc-0123456789abcdef0
      defaultTargetType: ip
      podDisruptionBudget:
        maxUnavailable: 1
  - id: iam-role
    title: IAM role for the service account
    description: Signs in through the cluster's OIDC provider, which also works on Fargate.
    values:
      clusterName: my-cluster
      region: us-east-1
      vpcId: vpc-0123456789abcdef0
      defaultTargetType: ip
      podDisruptionBudget:
        maxUnavailable: 1
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/aws-load-balancer-controller
  - id: eksctl
    title: Service account made by eksctl
    description: Uses the existing account aws-load-balancer-controller.
    values:
      clusterName: my-cluster
      region: us-east-1
      vpcId: vpc-0123456789abcdef0
      defaultTargetType: ip
      podDisruptionBudget:
        maxUnavailable: 1
      serviceAccount:
        create: false
        name: aws-load-balancer-controller
  - id: gitops
    title: Argo CD or Flux
    description: cert-manager issues the webhook's certificate, so nothing drifts.
    values:
      clusterName: my-cluster
      region: us-east-1
      vpcId: vpc-0123456789abcdef0
      defaultTargetType: ip
      podDisruptionBudget:
        maxUnavailable: 1
      enableCertManager: true

x-validations:
  - id: iam-role-arn
    rule: >-
      self.serviceAccount.annotations[?'eks.amazonaws.com/role-arn'].orValue('').matches('^(arn:aws[a-z-]*:iam::[0-9]{12}:role/[^
      ]+)?$')
    fieldPath: [serviceAccount, annotations, eks.amazonaws.com/role-arn]
    message: This is not the ARN of an IAM role.
    fix: Copy the role's ARN, such as arn:aws:iam::111122223333:role/my-role.
  - id: no-cluster-name
    rule: self.?clusterName.orValue('') != ''
    fieldPath: [clusterName]
    message: The controller needs the cluster's name.
    fix: Enter it as EKS lists it.
  - id: default-service-account
    rule: self.serviceAccount.create || self.serviceAccount.?name.orValue('') != ''
    fieldPath: [serviceAccount, name]
    severity: warning
    message: The controller runs as the namespace's default account, which has no IAM role.
    fix: Name the service account that you created.
    suggestionExpression: "'aws-load-balancer-controller'"
  - id: role-without-account
    rule: self.serviceAccount.create || !('eks.amazonaws.com/role-arn' in self.serviceAccount.annotations)
    fieldPath: [serviceAccount, create]
    severity: warning
    message: The IAM role is not applied, because the chart does not create the service account.
    fix: Let the chart create it, or annotate yours.
    suggestionExpression: "true"
  - id: region-without-vpc
    rule: >-
      self.?region.orValue('') == '' || self.?vpcId.orValue('') != '' || size(self.?vpcTags.orValue({})) > 0
    fieldPath: [vpcId]
    severity: warning
    message: >-
      The VPC is still looked up in the instance metadata, and the controller exits where it cannot reach that.
    fix: Enter the VPC ID too.
  - id: not-a-vpc-id
    rule: self.?vpcId.orValue('').matches('^(vpc-[0-9a-f]+)?$')
    fieldPath: [vpcId]
    message: This is not the ID of a VPC.
    fix: Copy the ID that starts with vpc-, not the name.

x-samples: [my-cluster, "111122223333", vpc-0123456789abcdef0]
