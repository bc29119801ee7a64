x-groups:
  - title: Pipeline
    properties:
      alloy.configMap.content:
        title: Configuration
        description: What Alloy collects and where it sends it, in Alloy's own syntax.
        type: string
        x-format: multiline
      alloy.extraEnv:
        title: Environment
        description: The configuration reads these with sys.env. Take credentials from a Secret, with valueFrom.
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
      alloy.extraPorts:
        title: Extra ports
        description: Each receiver's port, so that the Service offers it.
        type: array
        items:
          type: object
          properties:
            name:
              type: string
            port:
              type: integer
            targetPort:
              type: integer
            protocol:
              enum: [TCP, UDP]
      alloy.stabilityLevel:
        title: Allowed components
        description: Alloy refuses a configuration that uses less mature ones.
        type: string
        oneOf:
          - { const: generally-available, title: Generally available }
          - { const: public-preview, title: Also previews }
          - { const: experimental, title: Also experiments }
      alloy.mounts.varlog:
        title: Mount the node's /var/log
        description: Needed to read log files, but not to read logs through the API server.
        type: boolean
  - title: Workload
    properties:
      controller.type:
        title: Runs as
        description: One pod on each node for logs; a fixed number for scraping and receiving.
        type: string
        oneOf:
          - { const: daemonset, title: DaemonSet }
          - { const: deployment, title: Deployment }
          - { const: statefulset, title: StatefulSet }
      controller.replicas:
        title: Replicas
        description: They all do the same work unless they form a cluster.
        type: integer
        minimum: 0
        x-when: values.controller.type != 'daemonset'
      alloy.clustering.enabled:
        title: Form a cluster
        description: Pods share out the targets of components that have a clustering block.
        type: boolean
      alloy.resources:
        title: Resources
        description: Memory grows with the number of series and log streams.
        type: object
        x-format: resources
      controller.nodeSelector:
        title: Node selector
        description: Labels that a node must have to run the pods.
        type: object
        x-format: labels
      controller.tolerations:
        title: Tolerations
        description: Taints that the pods accept.
        type: array
        x-format: tolerations
  - title: Itself
    properties:
      serviceMonitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean
      alloy.enableReporting:
        title: Usage reports
        description: Tells Grafana Labs which components are in use.
        type: boolean

x-presets:
  - id: pod-logs
    title: Pod logs to Loki
    description: Each node's pod sends that node's logs to the Loki in the namespace monitoring.
    values:
      alloy:
        configMap:
          content: |
            discovery.kubernetes "pods" {
              role = "pod"
              selectors {
                role  = "pod"
                field = "spec.nodeName=" + sys.env("HOSTNAME")
              }
            }

            discovery.relabel "pods" {
              targets = discovery.kubernetes.pods.targets
              rule {
                source_labels = ["__meta_kubernetes_namespace"]
                target_label  = "namespace"
              }
              rule {
                source_labels = ["__meta_kubernetes_pod_name"]
                target_label  = "pod"
              }
              rule {
                source_labels = ["__meta_kubernetes_pod_container_name"]
                target_label  = "container"
              }
            }

            loki.source.kubernetes "pods" {
              targets    = discovery.relabel.pods.output
              forward_to = [loki.write.default.receiver]
            }

            loki.write "default" {
              external_labels = { cluster = sys.env("CLUSTER_NAME") }
              endpoint {
                url = "http://loki-gateway.monitoring.svc/loki/api/v1/push"
              }
            }
        extraEnv:
          - name: CLUSTER_NAME
            value: my-cluster
      controller:
        tolerations:
          - operator: Exists
            effect: NoSchedule
  - id: metrics
    title: Metrics to a remote store
    description: Two pods share the targets of all ServiceMonitors.
    values:
      alloy:
        configMap:
          content: |
            prometheus.operator.servicemonitors "all" {
              forward_to = [prometheus.remote_write.default.receiver]
              clustering {
                enabled = true
              }
            }

            prometheus.remote_write "default" {
              endpoint {
                url = "https://metrics.example.com/api/v1/push"
              }
            }
        clustering:
          enabled: true
      controller:
        type: statefulset
        replicas: 2
  - id: traces
    title: Traces over OTLP
    description: Receives traces from applications, and sends them on in batches.
    values:
      alloy:
        configMap:
          content: |
            otelcol.receiver.otlp "default" {
              grpc {}
              http {}
              output {
                traces = [otelcol.processor.batch.default.input]
              }
            }

            otelcol.processor.batch "default" {
              output {
                traces = [otelcol.exporter.otlp.default.input]
              }
            }

            otelcol.exporter.otlp "default" {
              client {
                endpoint = "traces.example.com:4317"
              }
            }
        extraPorts:
          - name: otlp-grpc
            port: 4317
            targetPort: 4317
            protocol: TCP
          - name: otlp-http
            port: 4318
            targetPort: 4318
            protocol: TCP
      controller:
        type: deployment
        replicas: 2

x-validations:
  - id: log-files-not-mounted
    rule: >-
      self.alloy.mounts.varlog || size(self.alloy.mounts.extra) > 0 || !self.alloy.configMap.content.contains('/var/log/')
    fieldPath: [alloy, mounts, varlog]
    severity: warning
    message: >-
      The configuration reads /var/log, which is not mounted, so Alloy finds no files and says nothing.
    fix: Mount it.
    suggestionExpression: "true"
  - id: logs-read-on-every-node
    rule: >-
      self.controller.type != 'daemonset' || self.alloy.clustering.enabled || !self.alloy.configMap.content.contains('loki.source.kubernetes
      "') || self.alloy.configMap.content.matches('spec[.]nodeName|pod_node_name')
    fieldPath: [alloy, configMap, content]
    severity: warning
    message: Every node's pod reads the logs of the whole cluster, which can overload the API server.
    fix: Select pods by spec.nodeName in discovery.kubernetes.
  - id: cluster-not-formed
    rule: >-
      self.alloy.clustering.enabled || !self.alloy.configMap.content.matches('clustering\\s*[{]\\s*enabled\\s*=\\s*true')
    fieldPath: [alloy, clustering, enabled]
    severity: warning
    message: The configuration shares out its targets, but the pods form no cluster, so each takes them all.
    fix: Form a cluster.
    suggestionExpression: "true"
  - id: receiver-port-closed
    rule: >-
      size(self.alloy.extraPorts) > 0 || self.controller.hostNetwork || !self.alloy.configMap.content.contains('otelcol.receiver.otlp
      "')
    fieldPath: [alloy, extraPorts]
    severity: warning
    message: The Service does not offer the OTLP receiver's ports.
    fix: Add 4317 for gRPC and 4318 for HTTP.

x-samples: [my-cluster, example.com]
