---
# values.schema.json describes each variable. Set kube_version, with or without its "v", to the cluster's version.

netcheck_namespace: default
agent_report_interval: 15
netchecker_service_type: ClusterIP
netchecker_port: 31081

netchecker_agent_cpu_requests: 15m
netchecker_agent_memory_requests: 64M
netchecker_agent_cpu_limit: 30m
netchecker_agent_memory_limit: 100M
netchecker_agent_user: 1000
netchecker_agent_group: 1000
netchecker_agent_log_level: 5

netchecker_server_cpu_requests: 50m
netchecker_server_memory_requests: 64M
netchecker_server_cpu_limit: 100m
netchecker_server_memory_limit: 256M
netchecker_server_user: 1000
netchecker_server_group: 1000
netchecker_server_log_level: 5

netchecker_etcd_cpu_requests: 100m
netchecker_etcd_memory_requests: 128M
netchecker_etcd_cpu_limit: 200m
netchecker_etcd_memory_limit: 256M
netchecker_etcd_log_level: info

netcheck_version: v1.2.2
netcheck_agent_image_repo: docker.io/mirantis/k8s-netchecker-agent
netcheck_agent_image_tag: "v{{ netcheck_version | string | regex_replace('^v', '') }}"
agent_img: "{{ netcheck_agent_image_repo }}:{{ netcheck_agent_image_tag }}"
netcheck_server_image_repo: docker.io/mirantis/k8s-netchecker-server
netcheck_server_image_tag: "v{{ netcheck_version | string | regex_replace('^v', '') }}"
etcd_image_repo: quay.io/coreos/etcd
netcheck_etcd_image_tag: v3.5.29
k8s_image_pull_policy: IfNotPresent

# Where the role writes the manifests when Ansible runs it.
netchecker_manifest_dir: "{{ playbook_dir }}/manifests/netchecker"
