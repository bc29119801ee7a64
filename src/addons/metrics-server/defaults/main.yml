---
# values.schema.json describes each variable. Set kube_version, with or without its "v", to the cluster's version.

metrics_server_namespace: kube-system
metrics_server_replicas: 1
metrics_server_version: >-
  {{ 'v0.9.0' if target_version is version('1.34', '>=')
  else 'v0.8.1' if target_version is version('1.31', '>=')
  else 'v0.7.2' if target_version is version('1.27', '>=')
  else 'v0.6.4' if target_version is version('1.25', '>=')
  else 'v0.5.2' }}

metrics_server_metric_resolution: 15s
metrics_server_kubelet_insecure_tls: false
metrics_server_kubelet_preferred_address_types: InternalIP,ExternalIP,Hostname

metrics_server_host_network: false
metrics_server_container_port: 10250

metrics_server_resizer: true
metrics_server_cpu: 100m
metrics_server_memory: 150Mi
metrics_server_memory_per_node: 4Mi
metrics_server_min_cluster_size: 16

metrics_server_requests_cpu: 100m
metrics_server_requests_memory: 200Mi
metrics_server_limits_cpu: 100m
metrics_server_limits_memory: 200Mi

addon_resizer_requests_cpu: 5m
addon_resizer_requests_memory: 50Mi
addon_resizer_limits_cpu: 100m
addon_resizer_limits_memory: 300Mi

masters_are_not_tainted: false
metrics_server_nodeselector: {}
metrics_server_extra_tolerations: []
metrics_server_extra_affinity: {}

metrics_server_service_monitor: false
metrics_server_service_monitor_interval: 1m
metrics_server_service_monitor_labels: {}

metrics_server_labels: {}
metrics_server_pod_labels: {}
metrics_server_pod_annotations: {}
metrics_server_deployment_annotations: {}
metrics_server_service_annotations: {}

metrics_server_image_repo: registry.k8s.io/metrics-server/metrics-server
metrics_server_image_tag: "v{{ metrics_server_release }}"
addon_resizer_version: 1.8.23
addon_resizer_image_repo: registry.k8s.io/autoscaling/addon-resizer
addon_resizer_image_tag: "{{ addon_resizer_version }}"
k8s_image_pull_policy: IfNotPresent

# Where the role writes the manifests when Ansible runs it.
metrics_server_manifest_dir: "{{ playbook_dir }}/manifests/metrics-server"
