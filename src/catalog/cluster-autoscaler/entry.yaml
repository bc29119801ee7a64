title: Cluster Autoscaler
description: Grows node groups for pending pods, and shrinks them when nodes are idle.
purpose: Scaling
keywords: eks aws azure gce hetzner
repository: https://kubernetes.github.io/autoscaler
chart: cluster-autoscaler
version: 9.59.0
namespace: kube-system
docs: https://github.com/kubernetes/autoscaler/tree/master/cluster-autoscaler
origins: [github.com/kubernetes/autoscaler]
