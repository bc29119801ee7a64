---
# values.schema.json describes each variable. Set kube_version, with or without its "v", to the cluster's version.

dnsmasq_autoscaler_target: Deployment/dnsmasq
dnsmasq_autoscaler_mode: linear

dnsmasq_nodes_per_replica: 10
dnsmasq_cores_per_replica: 0
dnsmasq_min_replicas: 1
dnsmasq_max_replicas: 0
dnsmasq_prevent_single_point_failure: true

dnsmasq_nodes_to_replicas:
  - { nodes: 1, replicas: 1 }
  - { nodes: 2, replicas: 2 }
dnsmasq_cores_to_replicas: []

dnsmasq_include_unschedulable_nodes: false

dnsmasq_autoscaler_name: dnsmasq-autoscaler
dnsmasq_autoscaler_namespace: kube-system
dnsmasq_autoscaler_cpu_requests: 20m
dnsmasq_autoscaler_memory_requests: 10Mi
kube_log_level: 2

dnsmasqautoscaler_version: v1.10.3
dnsmasqautoscaler_image_repo: registry.k8s.io/cpa/cluster-proportional-autoscaler
dnsmasqautoscaler_image_tag: "v{{ dnsmasqautoscaler_version | string | regex_replace('^v', '') }}"
k8s_image_pull_policy: IfNotPresent

# Where the role writes the manifests when Ansible runs it.
dnsmasq_autoscaler_manifest_dir: "{{ playbook_dir }}/manifests/dnsmasq-autoscaler"
