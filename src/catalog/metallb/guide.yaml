x-groups:
  - title: Announcing
    description: >-
      Addresses are not values of this chart. Afterwards, create an IPAddressPool and an L2Advertisement or BGPAdvertisement.
    properties:
      frrk8s.enabled:
        title: BGP through FRR-K8s
        description: Adds a router on each node, with BFD and IPv6. Layer 2 does not need it.
        type: boolean
      speaker.ignoreExcludeLB:
        title: Announce from control plane nodes
        description: >-
          kubeadm and Talos label them as excluded, which leaves a small cluster with no node to announce from.
        type: boolean
      loadBalancerClass:
        title: Load balancer class
        description: Serves only Services that name it, beside another load balancer.
        type: string
        x-format: label-key
        x-placeholder: Services without a class
  - title: Speakers
    description: They use the host network, so their namespace must allow privileged pods.
    properties:
      speaker.nodeSelector:
        title: Node selector
        description: Labels that a node must have to run the pods.
        type: object
        x-format: labels
      speaker.tolerations:
        title: Tolerations
        description: Taints that the pods accept.
        type: array
        x-format: tolerations
      speaker.resources:
        title: Resources
        description: For each node's speaker.
        type: object
        x-format: resources
      speaker.logLevel:
        title: Log level
        description: debug tells why an address is not announced.
        type: string
        enum: [all, debug, info, warn, error, none]
  - title: Operation
    properties:
      crds.validationFailurePolicy:
        title: While the webhook is down
        description: Ignore lets pools be applied together with MetalLB itself.
        type: string
        oneOf:
          - { const: Fail, title: Refuse pools and advertisements }
          - { const: Ignore, title: Accept them unchecked }
      prometheus.serviceMonitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean
      prometheus.serviceAccount:
        title: Prometheus's service account
        description: It is allowed to discover MetalLB's pods.
        type: string
        x-format: dns-subdomain
        x-when: values.prometheus.serviceMonitor.enabled || values.prometheus.podMonitor.enabled
      prometheus.namespace:
        title: Prometheus's namespace
        description: Where that account is.
        type: string
        x-format: dns-label
        x-when: values.prometheus.serviceMonitor.enabled || values.prometheus.podMonitor.enabled

x-presets:
  - id: layer-2
    title: Layer 2
    description: One node answers for each address on the local network. No router needs changing.
    values:
      frrk8s:
        enabled: false
  - id: bgp
    title: BGP
    description: Every node announces routes to your routers.
    values: {}
  - id: control-plane-only
    title: Layer 2, without worker nodes
    description: For clusters whose control plane also runs the workloads.
    values:
      frrk8s:
        enabled: false
      speaker:
        ignoreExcludeLB: true

x-validations:
  - id: two-bgp-backends
    rule: "!self.speaker.frr.enabled || !self.frrk8s.enabled"
    fieldPath: [speaker, frr, enabled]
    message: The FRR sidecar and FRR-K8s cannot both run.
    fix: Switch the sidecar off, which is deprecated.
    suggestionExpression: "false"
  - id: monitor-needs-account
    rule: >-
      !(self.prometheus.serviceMonitor.enabled || self.prometheus.podMonitor.enabled) || !self.prometheus.rbacPrometheus
      || self.prometheus.serviceAccount != ''
    fieldPath: [prometheus, serviceAccount]
    message: The chart needs to know whom to let discover the pods.
    fix: Enter Prometheus's service account.
    suggestionExpression: "'kube-prometheus-stack-prometheus'"
  - id: monitor-needs-namespace
    rule: >-
      !(self.prometheus.serviceMonitor.enabled || self.prometheus.podMonitor.enabled) || !self.prometheus.rbacPrometheus
      || self.prometheus.namespace != ''
    fieldPath: [prometheus, namespace]
    message: The chart needs the namespace of Prometheus's service account.
    fix: Enter it.
    suggestionExpression: "'monitoring'"
  - id: no-speaker
    rule: self.speaker.enabled
    fieldPath: [speaker, enabled]
    severity: warning
    message: Services get addresses, but nothing announces them.
    fix: Switch the speakers on, unless another program announces them.
    suggestionExpression: "true"
