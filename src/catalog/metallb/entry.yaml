title: MetalLB
description: Gives LoadBalancer Services an address where no cloud does.
purpose: Networking
keywords: bgp load balancer bare metal
repository: https://metallb.github.io/metallb
chart: metallb
version: 0.16.1
namespace: metallb-system
docs: https://metallb.io
origins: [metallb.universe.tf, metallb.io, github.com/metallb]
