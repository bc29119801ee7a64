title: Fluent Bit
description: Reads the logs of every container, and forwards them.
purpose: Observability
keywords: logging elasticsearch cloudwatch
repository: oci://ghcr.io/fluent/helm-charts
chart: fluent-bit
version: 0.58.1
namespace: logging
docs: https://docs.fluentbit.io/manual
origins: [fluentbit.io, github.com/fluent]
