title: Reloader
description: Restarts workloads when their ConfigMaps or Secrets change.
purpose: Delivery
keywords: rollout
repository: https://stakater.github.io/stakater-charts
chart: reloader
version: 2.2.16
namespace: reloader
docs: https://github.com/stakater/Reloader
origins: [github.com/stakater]
