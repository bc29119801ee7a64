title: ExternalDNS
description: Keeps DNS records at your provider in step with Services, Ingresses and routes.
purpose: Networking
keywords: route53 cloudflare domain
repository: https://kubernetes-sigs.github.io/external-dns
chart: external-dns
version: 1.21.1
namespace: external-dns
docs: https://kubernetes-sigs.github.io/external-dns/
origins: [github.com/kubernetes-sigs/external-dns]
