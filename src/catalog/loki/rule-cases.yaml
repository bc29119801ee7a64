iam-role-arn:
  fires:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:policy/x
  clears:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/x
too-few-ingesters:
  fires:
    loki:
      commonConfig:
        replication_factor: 3
retention-not-applied:
  fires:
    loki:
      compactor:
        retention_enabled: false
no-delete-request-store:
  fires:
    loki:
      compactor:
        delete_request_store: ""
schema-names-other-store:
  fires:
    loki:
      storage:
        type: s3
        bucketNames:
          chunks: logs
          ruler: logs
  clears:
    singleBinary:
      replicas: 3
    write:
      replicas: 0
    read:
      replicas: 0
    backend:
      replicas: 0
    chunksCache:
      allocatedMemory: 1024
    loki:
      auth_enabled: false
      storage:
        type: s3
        bucketNames:
          chunks: my-bucket
          ruler: my-bucket
        s3:
          region: us-east-1
      schemaConfig:
        configs:
          - from: "2024-04-01"
            store: tsdb
            object_store: s3
            schema: v13
            index:
              prefix: index_
              period: 24h
      limits_config:
        retention_period: 744h
      compactor:
        retention_enabled: true
        delete_request_store: s3
filesystem-with-replicas:
  fires:
    singleBinary:
      replicas: 3
