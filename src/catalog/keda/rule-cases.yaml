host-network-dns:
  fires:
    metricsServer:
      useHostNetwork: true
role-not-applied:
  fires:
    podIdentity:
      aws:
        irsa:
          roleArn: arn:aws:iam::111122223333:role/keda
iam-role-arn:
  fires:
    podIdentity:
      aws:
        irsa:
          enabled: true
          roleArn: keda
  clears:
    podIdentity:
      aws:
        irsa:
          enabled: true
          roleArn: arn:aws:iam::111122223333:role/keda-operator
monitor-without-metrics:
  fires:
    prometheus:
      operator:
        serviceMonitor:
          enabled: true
