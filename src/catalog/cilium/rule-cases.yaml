api-server-unreachable:
  fires:
    kubeProxyReplacement: true
  clears:
    ipam:
      operator:
        clusterPoolIPv4PodCIDRList: [10.244.0.0/16]
    rollOutCiliumPods: true
    operator:
      rollOutPods: true
    kubeProxyReplacement: true
    k8sServiceHost: api.example.com
    k8sServicePort: 6443
api-server-host-is-url:
  fires:
    k8sServiceHost: https://10.0.0.1:6443
  clears:
    k8sServiceHost: 10.0.0.1
native-routing-range:
  fires:
    routingMode: native
  clears:
    ipv4NativeRoutingCIDR: 10.244.0.0/16
direct-routes-in-tunnel:
  fires:
    autoDirectNodeRoutes: true
needs-kube-proxy-replacement:
  fires:
    l2announcements:
      enabled: true
eni-without-ipam:
  fires:
    eni:
      enabled: true
    image:
      tag: v1.18.0
pod-range-too-wide:
  fires:
    ipam:
      operator:
        clusterPoolIPv4PodCIDRList: [10.0.0.0/8]
  clears:
    ipam:
      operator:
        clusterPoolIPv4PodCIDRList: [10.244.0.0/16]
    rollOutCiliumPods: true
    operator:
      rollOutPods: true
hubble-page-without-relay:
  fires:
    hubble:
      ui:
        enabled: true
