title: Descheduler
description: Evicts badly placed pods, so that the scheduler places them again.
purpose: Scaling
keywords: rebalance nodes
repository: https://kubernetes-sigs.github.io/descheduler
chart: descheduler
version: 0.36.0
namespace: kube-system
docs: https://github.com/kubernetes-sigs/descheduler
origins: [github.com/kubernetes-sigs/descheduler]
