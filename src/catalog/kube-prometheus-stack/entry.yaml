title: kube-prometheus-stack
description: Prometheus, Alertmanager and Grafana, with dashboards and alerts for the cluster.
purpose: Observability
keywords: metrics monitoring operator
repository: oci://ghcr.io/prometheus-community/charts
chart: kube-prometheus-stack
version: 88.5.3
namespace: monitoring
docs: https://github.com/prometheus-community/helm-charts/tree/main/charts/kube-prometheus-stack
origins: [github.com/prometheus-community, github.com/prometheus-operator]
