host-network-dns:
  fires:
    controller:
      hostNetwork: true
shared-controller-value:
  fires:
    controller:
      ingressClassResource:
        name: internal
snippets-still-refused:
  fires:
    controller:
      allowSnippetAnnotations: true
  clears:
    controller:
      config:
        annotations-risk-level: Critical
monitor-without-metrics:
  fires:
    controller:
      metrics:
        serviceMonitor:
          enabled: true
proxy-protocol-not-read:
  fires:
    controller:
      service:
        annotations:
          service.beta.kubernetes.io/aws-load-balancer-proxy-protocol: "*"
  clears:
    controller:
      config:
        use-proxy-protocol: true
