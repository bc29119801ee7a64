x-groups:
  - title: Provider
    properties:
      provider.name:
        title: DNS provider
        description: Where the zones are. Providers that are not built in run as a webhook.
        type: string
        examples:
          - aws
          - azure
          - azure-private-dns
          - cloudflare
          - google
          - pdns
          - rfc2136
          - webhook
      serviceAccount.annotations[eks.amazonaws.com/role-arn]:
        title: IAM role
        description: The role that the service account assumes. Leave it empty with EKS Pod Identity.
        type: string
      env:
        title: Environment
        description: The provider's region and credentials. Take credentials from a Secret, with valueFrom.
        type: array
        items:
          type: object
          properties:
            name:
              type: string
            value:
              type: string
            valueFrom:
              x-format: yaml
      extraArgs:
        title: Extra flags
        description: Flags of the provider, without their dashes, such as aws-zone-type.
        type: [object, array]
        x-format: yaml
  - title: Records
    properties:
      domainFilters:
        title: Domains
        description: Only zones under these names are changed. With none, every zone that the credentials reach
          is.
        type: array
        items:
          type: string
      sources:
        title: Sources
        description: The kinds of object whose host names get records.
        type: array
        items:
          type: string
          examples:
            - service
            - ingress
            - gateway-httproute
            - gateway-grpcroute
            - crd
            - traefik-proxy
            - istio-gateway
      policy:
        title: Policy
        description: What happens to a record when its object changes or goes.
        type: string
        oneOf:
          - { const: upsert-only, title: Create and update }
          - { const: sync, title: "Create, update and delete" }
          - { const: create-only, title: Only create }
      interval:
        title: Interval
        description: How often the records are compared. Providers limit the rate of calls.
        type: string
        x-format: duration
        examples: [1m, 5m]
      triggerLoopOnEvent:
        title: Also on each change
        description: Updates records at once when an object changes.
        type: boolean
  - title: Ownership
    description: A TXT record beside each record tells which installation may change it.
    properties:
      txtOwnerId:
        title: Owner ID
        description: Must differ between clusters that share a zone, and stay the same for the life of this one.
        type: string
        x-placeholder: default
      txtPrefix:
        title: TXT prefix
        description: Goes before the names of the TXT records. Changing it later orphans the existing records.
        type: string
        x-placeholder: None
  - title: Operation
    properties:
      logLevel:
        title: Log level
        description: debug tells why a record was skipped.
        type: string
        enum: [debug, info, warning, error, fatal, panic]
      resources:
        title: Resources
        description: Memory grows with the number of records and watched objects.
        type: object
        x-format: resources
      serviceMonitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean

x-presets:
  - id: route53
    title: Amazon Route 53
    description: Signs in through EKS Pod Identity or the IAM role that you enter.
    values:
      txtOwnerId: my-cluster
      domainFilters: [example.com]
      env:
        - name: AWS_DEFAULT_REGION
          value: us-east-1
  - id: cloudflare
    title: Cloudflare
    description: Reads an API token from the key api-token of your Secret cloudflare.
    values:
      provider:
        name: cloudflare
      txtOwnerId: my-cluster
      domainFilters: [example.com]
      env:
        - name: CF_API_TOKEN
          valueFrom:
            secretKeyRef:
              name: cloudflare
              key: api-token
  - id: google
    title: Google Cloud DNS
    description: Signs in through Workload Identity.
    values:
      provider:
        name: google
      txtOwnerId: my-cluster
      domainFilters: [example.com]
      extraArgs: [--google-project=my-project]
  - id: gateway-api
    title: Route 53, with Gateway API routes
    description: Also publishes the host names of HTTPRoutes, and deletes what is gone.
    values:
      txtOwnerId: my-cluster
      domainFilters: [example.com]
      env:
        - name: AWS_DEFAULT_REGION
          value: us-east-1
      sources: [service, ingress, gateway-httproute]
      policy: sync

x-validations:
  - id: iam-role-arn
    rule: >-
      self.serviceAccount.annotations[?'eks.amazonaws.com/role-arn'].orValue('').matches('^(arn:aws[a-z-]*:iam::[0-9]{12}:role/[^
      ]+)?$')
    fieldPath: [serviceAccount, annotations, eks.amazonaws.com/role-arn]
    message: This is not the ARN of an IAM role.
    fix: Copy the role's ARN, such as arn:aws:iam::111122223333:role/my-role.
  - id: shared-owner-id
    rule: >-
      self.policy != 'sync' || self.registry != 'txt' || !(self.?txtOwnerId.orValue('') in ['', 'default'])
    fieldPath: [txtOwnerId]
    severity: warning
    message: With the default owner ID, two clusters that share a zone delete each other's records.
    fix: Enter an ID that no other cluster uses.
  - id: sync-without-registry
    rule: self.policy != 'sync' || self.registry != 'noop'
    fieldPath: [registry]
    severity: warning
    message: Without a registry, sync also deletes records that ExternalDNS did not create.
    fix: Use the txt registry.
    suggestionExpression: "'txt'"
  - id: txt-prefix-and-suffix
    rule: self.?txtPrefix.orValue('') == '' || self.?txtSuffix.orValue('') == ''
    fieldPath: [txtSuffix]
    message: TXT records take a prefix or a suffix, not both.
    fix: Clear one of them.
    suggestionExpression: "''"
  - id: wildcard-domain-filter
    rule: self.domainFilters.all(domain, !domain.contains('*'))
    fieldPath: [domainFilters]
    severity: warning
    message: A domain filter is a suffix, so one with * matches no zone.
    fix: Write example.com, which covers its subdomains.
    suggestionExpression: "self.domainFilters.map(domain, domain.startsWith('*.') ? domain.substring(2) : domain)"
  - id: no-source
    rule: size(self.sources) > 0
    fieldPath: [sources]
    message: ExternalDNS does not start without a source.
    fix: Add service or ingress.
    suggestionExpression: "['service', 'ingress']"
  - id: cloudflare-token
    rule: >-
      self.provider.name != 'cloudflare' || self.env.exists(variable, variable.name in ['CF_API_TOKEN', 'CF_API_KEY'])
    fieldPath: [env]
    severity: warning
    message: The Cloudflare provider gets no token to sign in with.
    fix: Add CF_API_TOKEN, from a Secret.

x-samples: [my-cluster, my-project, example.com]
