title: CoreDNS
description: Answers the cluster's DNS queries.
purpose: Networking
keywords: kube-dns
repository: https://coredns.github.io/helm
chart: coredns
version: 1.46.2
namespace: kube-system
docs: https://coredns.io/manual/toc/
origins: [coredns.io, github.com/coredns]
