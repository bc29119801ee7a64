title: Metrics Server
description: Collects CPU and memory use from the kubelets, for kubectl top and the pod autoscalers.
purpose: Scaling
keywords: hpa
repository: https://kubernetes-sigs.github.io/metrics-server
chart: metrics-server
version: 3.13.1
namespace: kube-system
docs: https://github.com/kubernetes-sigs/metrics-server
origins: [github.com/kubernetes-sigs/metrics-server]
