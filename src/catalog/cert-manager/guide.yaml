x-groups:
  - title: Basics
    properties:
      crds.enabled:
        title: Install the CRDs
        description: Certificate, Issuer and the other kinds. Nothing works without them.
        type: boolean
      crds.keep:
        title: Keep the CRDs on uninstall
        description: Deleting a CRD deletes every Certificate and Issuer with it.
        type: boolean
        x-when: values.crds.enabled
      ingressShim[defaultIssuerName]:
        title: Default issuer
        description: Used for Ingresses that ask for a certificate and name no issuer.
        type: string
        x-format: dns-subdomain
        x-placeholder: None
      ingressShim[defaultIssuerKind]:
        title: Kind of the default issuer
        description: A ClusterIssuer serves every namespace; an Issuer only its own.
        type: string
        enum: [Issuer, ClusterIssuer]
        default: Issuer
      enableCertificateOwnerRef:
        title: Delete Secrets with their Certificates
        description: Otherwise a Secret stays behind when its Certificate goes.
        type: boolean
      prometheus.servicemonitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean
  - title: DNS-01 challenges
    description: How cert-manager sees that its TXT record is public before it asks the authority to look.
    properties:
      dns01RecursiveNameservers:
        title: Name servers
        description: >-
          Addresses with ports, separated by commas. Use public ones where the cluster sees a private zone.
        type: string
        examples: ["1.1.1.1:53,8.8.8.8:53"]
        x-placeholder: Those of the pod
      dns01RecursiveNameserversOnly:
        title: Ask only these servers
        description: For networks that block queries to the zone's own name servers.
        type: boolean
  - title: Availability
    properties:
      replicaCount:
        title: Controller replicas
        description: One works at a time, and the others stand by.
        type: integer
        minimum: 0
      webhook.replicaCount:
        title: Webhook replicas
        description: No Certificate or Issuer can be saved while the webhook is down.
        type: integer
        minimum: 0
      resources:
        title: Resources
        description: For the controller. Its memory grows with the number of Secrets.
        type: object
        x-format: resources
  - title: Managed clusters
    properties:
      webhook.hostNetwork:
        title: Webhook on the host network
        description: For clusters whose API server cannot reach pod addresses, such as EKS with Calico.
        type: boolean
      webhook.securePort:
        title: Webhook port
        description: It must differ from the kubelet's 10250 on the host network and on Fargate.
        type: integer
        minimum: 1
        maximum: 65535
      global.leaderElection.namespace:
        title: Leader election namespace
        description: "GKE Autopilot forbids kube-system: use the release's namespace there."
        type: string
        x-format: dns-label

x-presets:
  - id: standard
    title: Standard
    description: One replica of each part, with the CRDs.
    values:
      crds:
        enabled: true
  - id: highly-available
    title: Highly available
    description: Spare replicas and disruption budgets for all three parts.
    values:
      crds:
        enabled: true
      replicaCount: 2
      podDisruptionBudget:
        enabled: true
      webhook:
        replicaCount: 3
        podDisruptionBudget:
          enabled: true
      cainjector:
        replicaCount: 2
        podDisruptionBudget:
          enabled: true
  - id: split-dns
    title: Private and public zones of one name
    description: Checks DNS-01 records through public resolvers.
    values:
      crds:
        enabled: true
      dns01RecursiveNameservers: 1.1.1.1:53,8.8.8.8:53
      dns01RecursiveNameserversOnly: true
  - id: host-network
    title: EKS with another CNI
    description: Puts the webhook where the API server can reach it.
    values:
      crds:
        enabled: true
      webhook:
        hostNetwork: true
        securePort: 10260
  - id: gke-autopilot
    title: GKE Autopilot
    description: Keeps its leases out of kube-system.
    values:
      crds:
        enabled: true
      global:
        leaderElection:
          namespace: cert-manager

x-validations:
  - id: crds-not-installed
    rule: self.crds.enabled || self.installCRDs
    fieldPath: [crds, enabled]
    severity: warning
    message: The CRDs are not installed, and cert-manager does not start without them.
    fix: Switch this on, unless you apply the CRDs yourself.
    suggestionExpression: "true"
  - id: crds-set-twice
    rule: "!(self.installCRDs && self.crds.enabled)"
    fieldPath: [installCRDs]
    message: installCRDs is the old name of crds.enabled, and the chart refuses both at once.
    fix: Switch installCRDs off.
    suggestionExpression: "false"
  - id: kubelet-port-collision
    rule: "!self.webhook.hostNetwork || self.webhook.securePort != 10250"
    fieldPath: [webhook, securePort]
    message: On the host network, port 10250 is taken by the kubelet.
    fix: Use a free port, such as 10260.
    suggestionExpression: "10260"
  - id: name-server-without-port
    rule: >-
      self.dns01RecursiveNameservers == '' || self.dns01RecursiveNameservers.split(',').all(server, server.matches('^https://|:[0-9]+$'))
    fieldPath: [dns01RecursiveNameservers]
    message: The controller does not start with a name server that has no port.
    fix: Write each one like 1.1.1.1:53.
  - id: two-monitors
    rule: "!(self.prometheus.podmonitor.enabled && self.prometheus.servicemonitor.enabled)"
    fieldPath: [prometheus, podmonitor, enabled]
    message: The chart makes a ServiceMonitor or a PodMonitor, not both.
    fix: Switch one off.
    suggestionExpression: "false"
