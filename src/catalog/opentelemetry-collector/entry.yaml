title: OpenTelemetry Collector
description: Receives, processes and exports traces, metrics and logs.
purpose: Observability
keywords: otel otlp tracing
repository: https://open-telemetry.github.io/opentelemetry-helm-charts
chart: opentelemetry-collector
version: 0.170.0
namespace: opentelemetry
docs: https://opentelemetry.io/docs/collector/
origins: [opentelemetry.io, github.com/open-telemetry]
