# Kubespray computes these with the ansible.utils collection, so they are set where that is not installed.
skydns_server: 10.233.0.3
skydns_server_secondary: 10.233.0.4
kube_apiserver_ip: 10.233.0.1
kube_apiserver_global_endpoint: https://10.0.0.11:6443
kube_apiserver_endpoint: https://127.0.0.1:6443
etcd_access_addresses: https://10.0.0.11:2379,https://10.0.0.12:2379
etcd_metrics_addresses: https://10.0.0.11:2381,https://10.0.0.12:2381
