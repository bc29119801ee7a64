title: Cilium
description: Connects pods and enforces network policies, with eBPF.
purpose: Networking
keywords: cni hubble kube-proxy wireguard
repository: https://helm.cilium.io
chart: cilium
version: 1.20.0
namespace: kube-system
docs: https://docs.cilium.io
origins: [cilium.io, github.com/cilium]
