x-groups:
  - title: Basics
    properties:
      mode:
        title: Runs as
        description: An agent on each node, or a gateway that applications send to.
        type: string
        oneOf:
          - { const: daemonset, title: DaemonSet }
          - { const: deployment, title: Deployment }
          - { const: statefulset, title: StatefulSet }
      image.repository:
        title: Distribution
        description: >-
          The image decides which receivers and exporters exist. k8s has those for Kubernetes and OTLP; contrib
          has all.
        type: string
        x-format: image-repository
        examples: [otel/opentelemetry-collector-k8s, otel/opentelemetry-collector-contrib]
      replicaCount:
        title: Replicas
        description: For a gateway.
        type: integer
        minimum: 0
        x-when: values.mode != 'daemonset'
      resources:
        title: Resources
        description: The memory limiter works from the memory limit, so set one.
        type: object
        x-format: resources
  - title: Pipelines
    description: These are merged with the chart's defaults. Set a key to null to remove it.
    properties:
      config.exporters:
        title: Exporters
        description: Where data can go. One has effect only once a pipeline lists it.
        type: object
        x-format: yaml
      config.service.pipelines.traces.exporters:
        title: Send traces to
        description: Names from Exporters.
        type: array
        items:
          type: string
      config.service.pipelines.metrics.exporters:
        title: Send metrics to
        description: Names from Exporters.
        type: array
        items:
          type: string
      config.service.pipelines.logs.exporters:
        title: Send logs to
        description: Names from Exporters.
        type: array
        items:
          type: string
      extraEnvsFrom:
        title: Environment from Secrets
        description: Exporters can use these variables, as in ${env:API_KEY}.
        type: array
        x-format: yaml
  - title: What it collects
    description: Each switch adds the receiver or processor, with its mounts and permissions.
    properties:
      presets.kubernetesAttributes.enabled:
        title: Pod names and labels
        description: Adds them to everything that passes through.
        type: boolean
      presets.logsCollection.enabled:
        title: Container logs
        description: Read from each node's files.
        type: boolean
      presets.kubeletMetrics.enabled:
        title: Pod and container metrics
        description: Read from each node's kubelet.
        type: boolean
      presets.hostMetrics.enabled:
        title: Node metrics
        description: CPU, memory, disks and network.
        type: boolean
      presets.clusterMetrics.enabled:
        title: Cluster metrics
        description: The state of workloads and nodes, from the API server.
        type: boolean
      presets.kubernetesEvents.enabled:
        title: Kubernetes events
        description: Collected as logs.
        type: boolean

x-presets:
  - id: gateway
    title: Gateway
    description: Receives OTLP from applications, and sends it on to your backend.
    values:
      mode: deployment
      image:
        repository: otel/opentelemetry-collector-k8s
      resources:
        requests:
          cpu: 100m
          memory: 512Mi
        limits:
          memory: 512Mi
      presets:
        kubernetesAttributes:
          enabled: true
      config:
        exporters:
          otlphttp:
            endpoint: https://otlp.example.com
        service:
          pipelines:
            traces:
              exporters: [otlphttp]
            metrics:
              exporters: [otlphttp]
            logs:
              exporters: [otlphttp]
  - id: agent
    title: Agent on each node
    description: Also collects container logs, and the metrics of pods and nodes.
    values:
      mode: daemonset
      image:
        repository: otel/opentelemetry-collector-k8s
      resources:
        requests:
          cpu: 100m
          memory: 512Mi
        limits:
          memory: 512Mi
      presets:
        kubernetesAttributes:
          enabled: true
        logsCollection:
          enabled: true
        kubeletMetrics:
          enabled: true
        hostMetrics:
          enabled: true
      config:
        exporters:
          otlphttp:
            endpoint: https://otlp.example.com
        service:
          pipelines:
            traces:
              exporters: [otlphttp]
            metrics:
              exporters: [otlphttp]
            logs:
              exporters: [otlphttp]
  - id: cluster
    title: Cluster metrics and events
    description: One collector for what exists once in a cluster. Run it beside the agents.
    values:
      mode: deployment
      image:
        repository: otel/opentelemetry-collector-k8s
      resources:
        requests:
          cpu: 100m
          memory: 512Mi
        limits:
          memory: 512Mi
      presets:
        kubernetesAttributes:
          enabled: true
        clusterMetrics:
          enabled: true
        kubernetesEvents:
          enabled: true
      config:
        exporters:
          otlphttp:
            endpoint: https://otlp.example.com
        service:
          pipelines:
            traces:
              exporters: [otlphttp]
            metrics:
              exporters: [otlphttp]
            logs:
              exporters: [otlphttp]

x-validations:
  - id: undefined-exporter
    rule: >-
      size(self.?alternateConfig.orValue({})) > 0 || !self.configMap.create || self.config.service.pipelines.all(name,
      self.config.service.pipelines[name].?exporters.orValue([]).all(exporter, exporter in self.config.exporters
      || exporter in self.config.?connectors.orValue({}) || exporter.matches('^(debug|nop)')))
    fieldPath: [config, exporters]
    message: A pipeline lists an exporter that is not defined, so the collector does not start.
    fix: Define it here, or take it out of the pipeline.
  - id: unused-exporter
    rule: >-
      self.config.exporters.all(exporter, exporter == 'debug' || self.config.service.pipelines.exists(name, exporter
      in self.config.service.pipelines[name].?exporters.orValue([])))
    fieldPath: [config, exporters]
    severity: warning
    message: An exporter is defined but no pipeline lists it, so it gets nothing.
    fix: Add its name to a pipeline.
  - id: logging-exporter-removed
    rule: >-
      !('logging' in self.config.exporters) || !versionAtLeast(self.image.tag != '' ? self.image.tag : ${appVersion},
      '0.111.0')
    fieldPath: [config, exporters]
    message: The logging exporter no longer exists.
    fix: Use debug in its place.
  - id: node-data-without-daemonset
    rule: >-
      self.mode in ['daemonset', ''] || !(self.presets.logsCollection.enabled || self.presets.kubeletMetrics.enabled
      || self.presets.hostMetrics.enabled)
    fieldPath: [mode]
    severity: warning
    message: Logs and metrics come only from the nodes that happen to run a collector.
    fix: Run it as a DaemonSet.
    suggestionExpression: "'daemonset'"
  - id: log-loop
    rule: >-
      !self.presets.logsCollection.enabled || !self.presets.logsCollection.includeCollectorLogs || !('debug' in
      self.config.service.pipelines.logs.exporters)
    fieldPath: [presets, logsCollection, includeCollectorLogs]
    severity: warning
    message: The collector prints logs and reads its own output again, without end.
    fix: Leave out its own logs, or the debug exporter.
    suggestionExpression: "false"
  - id: no-memory-limit
    rule: self.resources.?limits.?memory.hasValue()
    fieldPath: [resources]
    severity: warning
    message: Without a limit, the memory limiter measures against the whole node and never holds data back.
    fix: Set a memory limit.

x-samples: [example.com]
