x-groups:
  - title: Admission
    description: While no admission pod answers, the API server refuses whatever an enforcing policy covers.
    properties:
      admissionController.replicas:
        title: Admission replicas
        description: Run three in production.
        type: integer
        minimum: 1
        x-placeholder: "1"
      admissionController.container.resources:
        title: Resources
        description: For each admission pod.
        type: object
        x-format: resources
      features.forceFailurePolicyIgnore.enabled:
        title: Let requests pass when Kyverno is down
        description: Keeps the cluster working, at the price of unchecked objects.
        type: boolean
      config.webhooks.namespaceSelector:
        title: Namespaces that are checked
        description: The API server does not call Kyverno for the others.
        type: object
        x-format: yaml
      admissionController.hostNetwork:
        title: Host network
        description: For clusters whose API server cannot reach pod addresses.
        type: boolean
      admissionController.dnsPolicy:
        title: DNS policy
        description: On the host network, only ClusterFirstWithHostNet resolves Service names.
        type: string
        enum: [ClusterFirst, ClusterFirstWithHostNet, Default, None]
        x-when: values.admissionController.hostNetwork
      admissionController.serviceMonitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean
  - title: Policies
    properties:
      features.policyExceptions.enabled:
        title: Policy exceptions
        description: Lets PolicyException objects exempt workloads.
        type: boolean
      features.policyExceptions.namespace:
        title: Namespace for exceptions
        description: Only exceptions there count. With *, whoever can write one anywhere can exempt anything.
        type: string
        x-when: values.features.policyExceptions.enabled
      backgroundController.enabled:
        title: Background controller
        description: Needed by policies that generate objects or change existing ones.
        type: boolean
      backgroundController.rbac.clusterRole.extraResources:
        title: Further permissions
        description: Rules for the kinds that such policies create, such as Secrets.
        type: array
        x-format: yaml
        x-when: values.backgroundController.enabled
      cleanupController.enabled:
        title: Cleanup controller
        description: Needed by policies that delete objects.
        type: boolean
  - title: Reports
    properties:
      reportsController.enabled:
        title: Policy reports
        description: Records each object's results. In a large cluster they weigh on etcd.
        type: boolean
      features.backgroundScan.backgroundScanInterval:
        title: Scan existing objects every
        description: Finds what was created before a policy.
        type: string
        x-format: duration
        x-when: values.reportsController.enabled
      reportsController.resources:
        title: Resources for reports
        description: Its memory grows with the number of objects.
        type: object
        x-format: resources
        x-when: values.reportsController.enabled

x-presets:
  - id: standard
    title: Standard
    description: One replica of each controller, for a test cluster.
    values: {}
  - id: highly-available
    title: Highly available
    description: Three admission pods, and two of each other controller.
    values:
      admissionController:
        replicas: 3
      backgroundController:
        replicas: 2
      cleanupController:
        replicas: 2
      reportsController:
        replicas: 2
  - id: exceptions
    title: With policy exceptions
    description: Exceptions count only in the namespace kyverno.
    values:
      admissionController:
        replicas: 3
      backgroundController:
        replicas: 2
      cleanupController:
        replicas: 2
      reportsController:
        replicas: 2
      features:
        policyExceptions:
          enabled: true
          namespace: kyverno
  - id: host-network
    title: EKS with another CNI
    description: Puts the admission pods where the API server can reach them.
    values:
      admissionController:
        replicas: 3
        hostNetwork: true
        dnsPolicy: ClusterFirstWithHostNet

x-validations:
  - id: exceptions-without-namespace
    rule: >-
      !self.features.policyExceptions.enabled || self.features.policyExceptions.namespace != '' || !versionAtLeast(${appVersion},
      '1.13.0')
    fieldPath: [features, policyExceptions, namespace]
    severity: warning
    message: Exceptions are on, but no namespace is allowed to hold them.
    fix: Name one, or enter * for all.
    suggestionExpression: "'kyverno'"
  - id: kube-system-checked
    rule: >-
      self.features.forceFailurePolicyIgnore.enabled || size(self.config.webhooks.namespaceSelector.?matchLabels.orValue({}))
      > 0 || self.config.webhooks.namespaceSelector.?matchExpressions.orValue([]).exists(term, term.operator in
      ['In', 'Exists'] || 'kube-system' in term.?values.orValue([]))
    fieldPath: [config, webhooks, namespaceSelector]
    severity: warning
    message: >-
      kube-system is no longer left out, so an outage of Kyverno can keep the network and DNS from starting.
    fix: "Your list replaces the default one: add kube-system to it."
  - id: own-namespace-checked
    rule: self.config.excludeKyvernoNamespace || self.features.forceFailurePolicyIgnore.enabled
    fieldPath: [config, excludeKyvernoNamespace]
    severity: warning
    message: Kyverno checks its own pods, so none can start once all are down.
    fix: Leave its namespace out.
    suggestionExpression: "true"
  - id: host-network-dns
    rule: "!self.admissionController.hostNetwork || self.admissionController.dnsPolicy != 'ClusterFirst'"
    fieldPath: [admissionController, dnsPolicy]
    severity: warning
    message: On the host network, policies cannot call Services by name.
    fix: Use ClusterFirstWithHostNet.
    suggestionExpression: "'ClusterFirstWithHostNet'"
