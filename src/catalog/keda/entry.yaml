title: KEDA
description: Scales workloads by queues, schedules and other events, down to zero.
purpose: Scaling
keywords: autoscaler hpa kafka sqs
repository: https://kedacore.github.io/charts
chart: keda
version: 2.20.2
namespace: keda
docs: https://keda.sh/docs/
origins: [github.com/kedacore]
