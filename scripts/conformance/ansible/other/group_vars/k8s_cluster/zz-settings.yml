# A dual-stack cluster with the switches the other way round, and some settings that the roles refuse.
ipv6_stack: true
enable_dual_stack_networks: true
kube_network_plugin: cilium
kube_proxy_mode: ipvs
kube_proxy_strict_arp: true
cluster_name: shop.internal
kube_image_repo: mirror.example.com/k8s

enable_nodelocaldns: false
enable_dns_autoscaler: false
enable_coredns_k8s_external: true
enable_coredns_reverse_dns_lookups: false
upstream_dns_servers: ["2001:db8::53", 192.0.2.53]
dns_etchosts: |
  192.0.2.7 a.example.com
  192.0.2.8 b.example.com

registry_service_type: NodePort
registry_service_nodeport: 30500
registry_service_cluster_ip: 10.233.0.50
registry_ingress_host: registry.example.com
registry_htpasswd: "ada:$2y$05$made.up"
registry_config: { version: 0.1, log: { level: debug } }
metrics_server_host_network: true
metrics_server_replicas: 3
metrics_server_kubelet_insecure_tls: false
metrics_server_nodeselector: { disk: ssd }
cert_manager_tolerations: [{ key: a, operator: Exists }]
cert_manager_trusted_internal_ca: "line one\nline two\n"
local_path_provisioner_debug: true
local_volume_provisioner_use_node_name_only: true
node_feature_discovery_gc_sa_create: false
node_feature_discovery_worker_sa_create: false
nvidia_accelerator_enabled: true
kata_containers_qemu_overhead: false
aws_ebs_csi_enable_volume_snapshot: true
aws_ebs_csi_enable_volume_resizing: true
gcp_pd_regional_replication_enabled: true
expand_persistent_volumes: true
vsphere_csi_aggressive_node_drain: true
external_vsphere_user: ada
external_vsphere_password: 'p@ss: ''w"ord'
external_openstack_lbaas_enabled: false
cinder_auth_url: https://keystone.example.com
cinder_username: ada
matallb_auto_assign: true
metallb_config: { address_pools: { v6: { ip_range: ["2001:db8::/120"] } }, layer2: [v6] }

calico_datastore: etcd
calico_network_backend: bird
calico_ipip_mode: Always
calico_vxlan_mode: Never
calico_bpf_enabled: true
calico_felix_prometheusmetricsenabled: true
calico_ipam_host_local: true
cilium_kube_proxy_replacement: true
cilium_enable_hubble: true
cilium_encryption_enabled: true
cilium_encryption_type: ipsec
cilium_ip_masq_agent_enable: true
flannel_backend_type: wireguard
kube_ovn_ic_enable: true
kube_ovn_enable_ssl: true
kube_ovn_dpdk_enabled: true
kube_router_run_service_proxy: true
kube_router_enable_dsr: true
kube_router_enable_metrics: true
enable_nat_default_gateway: false
multus_namespace_isolation: true
