log-files-not-mounted:
  fires:
    alloy:
      configMap:
        content: local.file_match "node" { path_targets = [{ __path__ = "/var/log/syslog" }] }
logs-read-on-every-node:
  fires:
    alloy:
      configMap:
        content: loki.source.kubernetes "pods" {}
  clears:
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
cluster-not-formed:
  fires:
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
receiver-port-closed:
  fires:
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
  clears:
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
