# Switches on optional templates.
dns_mode: coredns_dual
enable_nodelocaldns_secondary: true
coredns_pod_disruption_budget: true
coredns_external_zones:
  - { zones: [example.com, "example.org:1053"], nameservers: [192.0.2.53], cache: 5 }
dns_extra_tolerations: [{ effect: NoSchedule, operator: Exists }]
etcd_metrics_port: 2381
etcd_metrics_service_labels: { k8s-app: etcd }

registry_storage_class: standard
ingress_alb_enabled: true

metallb_config:
  address_pools:
    primary: { ip_range: [192.0.2.0/25], auto_assign: false }
  layer2: [primary]
  layer3:
    defaults: { peer_port: 179, hold_time: 120s }
    communities: { vpn: "1234:1" }
    metallb_peers:
      rack1: { peer_address: 192.0.2.129, peer_asn: 64512, my_asn: 4200000000, address_pool: [primary] }

typha_enabled: true
calico_apiserver_enabled: true
cilium_loadbalancer_ip_pools: [{ name: pool, cidrs: [192.0.2.0/25] }]
cilium_bgp_advertisements:
  [{ name: services, labels: { advertise: bgp }, spec: { advertisements: [{ type: Service }] } }]
cilium_bgp_cluster_configs: [{ name: cluster, spec: { bgpInstances: [{ name: main, localASN: 64512 }] } }]
cilium_bgp_node_config_overrides: [{ name: cp1, spec: { bgpInstances: [{ name: main, routerID: 10.0.0.11 }] } }]
cilium_bgp_peer_configs: [{ name: peer, spec: { timers: { holdTimeSeconds: 9 } } }]
cilium_bgp_peering_policies: [{ name: policy, spec: { virtualRouters: [{ localASN: 64512 }] } }]
