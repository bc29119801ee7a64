resolution-too-short:
  fires:
    args: [--metric-resolution=5s]
  clears:
    args: [--metric-resolution=15s]
resolution-below-kubelet-timeout:
  fires:
    args: [--metric-resolution=10s]
  clears:
    args: [--metric-resolution=12s]
kubelet-port-collision:
  fires:
    hostNetwork:
      enabled: true
privileged-port:
  fires:
    containerPort: 443
kubelet-insecure-tls:
  fires:
    args: [--kubelet-insecure-tls]
  clears:
    args: []
kubelet-address-type:
  fires:
    args: [--kubelet-preferred-address-types=InternalIp]
  clears:
    args: [--kubelet-preferred-address-types=InternalIP]
version-outdated:
  fires:
    image:
      tag: v0.3.7
version-needs-newer-kubernetes:
  fires: {}
  kubeVersion: "1.30"
unverifiable-certificate:
  fires:
    apiService:
      insecureSkipTLSVerify: false
prometheus-duration:
  fires:
    serviceMonitor:
      enabled: true
      interval: 1.5m
  clears:
    serviceMonitor:
      interval: 1m30s
resizer-line:
  fires:
    addonResizer:
      enabled: true
      image:
        tag: "2.3"
