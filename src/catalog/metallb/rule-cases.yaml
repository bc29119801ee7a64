two-bgp-backends:
  fires:
    frrk8s:
      enabled: true
    speaker:
      frr:
        enabled: true
monitor-needs-account:
  fires:
    prometheus:
      serviceMonitor:
        enabled: true
monitor-needs-namespace:
  fires:
    prometheus:
      serviceMonitor:
        enabled: true
no-speaker:
  fires:
    speaker:
      enabled: false
