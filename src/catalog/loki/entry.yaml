title: Loki
description: Stores logs and answers Grafana's queries about them.
purpose: Observability
keywords: logging
repository: oci://ghcr.io/grafana-community/helm-charts
chart: loki
version: 18.11.0
namespace: monitoring
docs: https://grafana.com/docs/loki/latest/
origins: [grafana.com, grafana.github.io, grafana-community.github.io, github.com/grafana, github.com/grafana-community]
