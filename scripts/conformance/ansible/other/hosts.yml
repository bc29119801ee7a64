all:
  vars:
    ansible_architecture: aarch64
    ansible_system: Linux
    ansible_os_family: RedHat
    ansible_distribution: Rocky
  children:
    k8s_cluster:
      children:
        kube_control_plane:
          hosts:
            main.example.com: { ip: 10.1.0.1, ip6: "fd00::1" }
        kube_node:
          children:
            rack:
              hosts:
                node[08:10]:
              vars: { ip: 10.1.0.8, ip6: "fd00::8" }
    etcd:
      hosts:
        main.example.com:
