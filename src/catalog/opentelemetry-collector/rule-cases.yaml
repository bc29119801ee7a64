undefined-exporter:
  fires:
    config:
      service:
        pipelines:
          traces:
            exporters: [otlp/tempo]
  clears:
    config:
      exporters:
        otlp/tempo:
          endpoint: tempo:4317
unused-exporter:
  fires:
    config:
      exporters:
        otlp/tempo:
          endpoint: tempo:4317
  clears:
    config:
      service:
        pipelines:
          traces:
            exporters: [otlp/tempo]
logging-exporter-removed:
  fires:
    config:
      exporters:
        logging:
          verbosity: basic
  clears:
    config:
      exporters:
        logging: null
node-data-without-daemonset:
  fires:
    presets:
      logsCollection:
        enabled: true
log-loop:
  fires:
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
        includeCollectorLogs: true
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
            exporters: [debug]
no-memory-limit:
  fires:
    resources:
      limits:
        memory: null
  clears:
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
