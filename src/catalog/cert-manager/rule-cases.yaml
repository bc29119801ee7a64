crds-not-installed:
  fires:
    crds:
      enabled: false
crds-set-twice:
  fires:
    installCRDs: true
kubelet-port-collision:
  fires:
    webhook:
      hostNetwork: true
name-server-without-port:
  fires:
    dns01RecursiveNameservers: 1.1.1.1
  clears:
    dns01RecursiveNameservers: 1.1.1.1:53
two-monitors:
  fires:
    prometheus:
      podmonitor:
        enabled: true
      servicemonitor:
        enabled: true
