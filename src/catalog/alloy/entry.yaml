title: Grafana Alloy
description: Collects logs, metrics and traces, and sends them on.
purpose: Observability
keywords: agent promtail logging otlp
repository: https://grafana.github.io/helm-charts
chart: alloy
version: 1.11.1
namespace: monitoring
docs: https://grafana.com/docs/alloy/latest/
origins: [grafana.com, github.com/grafana, raw.githubusercontent.com/grafana]
