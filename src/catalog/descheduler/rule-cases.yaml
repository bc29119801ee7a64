replicas-without-leader:
  fires:
    kind: Deployment
    replicas: 2
plugin-not-enabled:
  fires:
    deschedulerPolicy:
      profiles:
        - name: a
          pluginConfig:
            - name: PodLifeTime
          plugins:
            balance:
              enabled: []
  clears:
    schedule: "*/30 * * * *"
    deschedulerPolicy:
      maxNoOfPodsToEvictPerNode: 5
      profiles:
        - name: pack
          pluginConfig:
            - name: DefaultEvictor
              args:
                nodeFit: true
            - name: HighNodeUtilization
              args:
                thresholds:
                  cpu: 20
                  memory: 20
          plugins:
            balance:
              enabled: [HighNodeUtilization]
opposite-plugins:
  fires:
    deschedulerPolicy:
      profiles:
        - name: a
          plugins:
            balance:
              enabled: [LowNodeUtilization, HighNodeUtilization]
  clears:
    schedule: "*/30 * * * *"
    deschedulerPolicy:
      maxNoOfPodsToEvictPerNode: 5
      profiles:
        - name: pack
          pluginConfig:
            - name: DefaultEvictor
              args:
                nodeFit: true
            - name: HighNodeUtilization
              args:
                thresholds:
                  cpu: 20
                  memory: 20
          plugins:
            balance:
              enabled: [HighNodeUtilization]
old-policy-format:
  fires:
    deschedulerPolicy:
      strategies:
        RemoveDuplicates:
          enabled: false
  clears:
    deschedulerPolicy:
      strategies: null
monitor-without-deployment:
  fires:
    serviceMonitor:
      enabled: true
