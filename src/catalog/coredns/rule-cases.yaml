no-cluster-ip:
  fires: {}
  clears:
    service:
      clusterIP: 10.96.0.10
no-health-plugin:
  fires:
    servers:
      - zones:
          - zone: .
        port: 53
        plugins:
          - name: ready
  clears:
    isClusterService: false
    replicaCount: 2
    rbac:
      create: false
    servers:
      - zones:
          - zone: .
            use_tcp: true
        port: 53
        plugins:
          - name: errors
          - name: health
          - name: ready
          - name: forward
            parameters: . 1.1.1.1 8.8.8.8
          - name: cache
            parameters: 300
          - name: reload
no-ready-plugin:
  fires:
    servers:
      - zones:
          - zone: .
        port: 53
        plugins:
          - name: health
  clears:
    isClusterService: false
    replicaCount: 2
    rbac:
      create: false
    servers:
      - zones:
          - zone: .
            use_tcp: true
        port: 53
        plugins:
          - name: errors
          - name: health
          - name: ready
          - name: forward
            parameters: . 1.1.1.1 8.8.8.8
          - name: cache
            parameters: 300
          - name: reload
no-kubernetes-plugin:
  fires:
    isClusterService: true
    replicaCount: 2
    rbac:
      create: false
    servers:
      - zones:
          - zone: .
            use_tcp: true
        port: 53
        plugins:
          - name: errors
          - name: health
          - name: ready
          - name: forward
            parameters: . 1.1.1.1 8.8.8.8
          - name: cache
            parameters: 300
          - name: reload
  clears:
    isClusterService: false
two-autoscalers:
  fires:
    hpa:
      enabled: true
    autoscaler:
      enabled: true
