title: Envoy Gateway
description: Runs an Envoy proxy for each Gateway of the Gateway API.
purpose: Ingress
keywords: proxy httproute
repository: oci://docker.io/envoyproxy
chart: gateway-helm
version: v1.9.0
namespace: envoy-gateway-system
docs: https://gateway.envoyproxy.io/docs/
origins: [gateway.envoyproxy.io, github.com/envoyproxy]
