metrics-not-persisted:
  fires:
    prometheus:
      prometheusSpec:
        storageSpec: null
  clears:
    prometheus:
      prometheusSpec:
        retention: 15d
        retentionSize: 40GB
        serviceMonitorSelectorNilUsesHelmValues: false
        podMonitorSelectorNilUsesHelmValues: false
        ruleSelectorNilUsesHelmValues: false
        resources:
          requests:
            cpu: 200m
            memory: 2Gi
        storageSpec:
          volumeClaimTemplate:
            spec:
              accessModes: [ReadWriteOnce]
              resources:
                requests:
                  storage: 50Gi
retention-size-unit:
  fires:
    prometheus:
      prometheusSpec:
        retentionSize: 40Gi
  clears:
    prometheus:
      prometheusSpec:
        retentionSize: 40GiB
retention-fills-volume:
  fires:
    prometheus:
      prometheusSpec:
        retentionSize: 50GB
  clears:
    prometheus:
      prometheusSpec:
        retentionSize: 40GB
monitors-ignored:
  fires:
    prometheus:
      prometheusSpec:
        serviceMonitorSelectorNilUsesHelmValues: true
unknown-receiver:
  fires:
    alertmanager:
      config:
        route:
          receiver: team
        receivers:
          - name: team
  clears:
    alertmanager:
      config:
        receivers:
          - name: team
          - name: "null"
grafana-volume-rollout:
  fires:
    grafana:
      persistence:
        enabled: true
ingress-without-host:
  fires:
    grafana:
      ingress:
        enabled: true
  clears:
    grafana:
      ingress:
        hosts: [grafana.example.org]
