x-groups:
  - title: Service
    properties:
      isClusterService:
        title: The cluster's own DNS
        description: Labels it as such. Switch it off for a further DNS server.
        type: boolean
      service.clusterIP:
        title: Cluster IP
        description: As the cluster's DNS, it must be the address that the kubelets give to pods.
        type: string
        x-format: ip
        examples: [10.96.0.10, 10.100.0.10, 10.43.0.10]
        x-placeholder: Any free address
      k8sAppLabelOverride:
        title: k8s-app label
        description: Network policies and monitors often expect kube-dns.
        type: string
        x-format: label-value
        examples: [kube-dns]
        x-placeholder: coredns
      serviceType:
        title: Service type
        description: LoadBalancer offers it outside the cluster.
        type: string
        enum: [ClusterIP, NodePort, LoadBalancer]
  - title: Zones
    properties:
      servers:
        title: Servers
        description: >-
          The Corefile as a list: each server has zones, a port and plugins. Your list replaces the whole default.
        type: array
        x-format: yaml
      zoneFiles:
        title: Zone files
        description: For the file plugin, each with a filename, a domain and contents.
        type: array
        x-format: yaml
  - title: Availability
    properties:
      replicaCount:
        title: Replicas
        description: With one, every lookup fails while it restarts.
        type: integer
        minimum: 0
        x-when: "!values.autoscaler.enabled && !values.hpa.enabled"
      autoscaler.enabled:
        title: Grow with the cluster
        description: Adds a replica for every 16 nodes or 256 cores.
        type: boolean
      resources:
        title: Resources
        description: A CPU limit delays answers under load.
        type: object
        x-format: resources
      priorityClassName:
        title: Priority class
        description: Keeps it from being evicted for ordinary pods.
        type: string
        examples: [system-cluster-critical]
        x-placeholder: None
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
  - title: Metrics
    properties:
      prometheus.service.enabled:
        title: Metrics Service
        description: Offers port 9153.
        type: boolean
      prometheus.monitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean

x-presets:
  - id: cluster-dns
    title: The cluster's DNS
    description: Two replicas. Enter the cluster IP that your kubelets use.
    values:
      replicaCount: 2
      k8sAppLabelOverride: kube-dns
      priorityClassName: system-cluster-critical
      podDisruptionBudget:
        maxUnavailable: 1
      serviceAccount:
        create: true
  - id: autoscaled
    title: The cluster's DNS, growing with it
    description: The number of replicas follows the nodes and cores.
    values:
      k8sAppLabelOverride: kube-dns
      priorityClassName: system-cluster-critical
      podDisruptionBudget:
        maxUnavailable: 1
      serviceAccount:
        create: true
      autoscaler:
        enabled: true
  - id: forwarder
    title: A caching forwarder
    description: A further server that passes queries to public resolvers.
    values:
      isClusterService: false
      replicaCount: 2
      rbac:
        create: false
      servers:
        - zones:
            - zone: .
              use_tcp: true
          port: 53
          plugins:
            - name: errors
            - name: health
            - name: ready
            - name: forward
              parameters: . 1.1.1.1 8.8.8.8
            - name: cache
              parameters: 300
            - name: reload

x-validations:
  - id: no-cluster-ip
    rule: >-
      !self.isClusterService || self.service.?clusterIP.orValue('') != '' || size(self.service.?clusterIPs.orValue([]))
      > 0
    fieldPath: [service, clusterIP]
    severity: warning
    message: >-
      The Service gets a random address, but pods send their queries to the one in the kubelets' clusterDNS.
    fix: Enter that address, often the tenth of the Services' range.
  - id: no-health-plugin
    rule: >-
      !self.livenessProbe.enabled || self.deployment.?skipConfig.orValue(false) || self.servers.exists(server,
      server.plugins.exists(plugin, plugin.name in ['health', 'import']))
    fieldPath: [servers]
    message: >-
      The liveness probe asks the health plugin, which no server has, so the pods restart again and again.
    fix: Add health to one server's plugins.
  - id: no-ready-plugin
    rule: >-
      !self.readinessProbe.enabled || self.deployment.?skipConfig.orValue(false) || self.servers.exists(server,
      server.plugins.exists(plugin, plugin.name in ['ready', 'import']))
    fieldPath: [servers]
    message: The readiness probe asks the ready plugin, which no server has, so no pod gets queries.
    fix: Add ready to one server's plugins.
  - id: no-kubernetes-plugin
    rule: >-
      !self.isClusterService || self.deployment.?skipConfig.orValue(false) || self.servers.exists(server, server.plugins.exists(plugin,
      plugin.name in ['kubernetes', 'import']))
    fieldPath: [servers]
    severity: warning
    message: No server has the kubernetes plugin, so the names of Services do not resolve.
    fix: "Your list replaces the default server: copy that one into it."
  - id: two-autoscalers
    rule: "!(self.hpa.enabled && self.autoscaler.enabled)"
    fieldPath: [hpa, enabled]
    severity: warning
    message: With both autoscalers on, the chart makes neither.
    fix: Switch one off.
    suggestionExpression: "false"
