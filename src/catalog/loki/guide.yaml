x-groups:
  - title: Shape
    properties:
      deploymentMode:
        title: Mode
        description: >-
          One process is enough for tens of gigabytes a day. Each mode needs the other modes' replicas at 0, as
          the presets have them.
        type: string
        examples: [Monolithic, SimpleScalable, Distributed]
      singleBinary.replicas:
        title: Monolithic replicas
        description: One runs even at 0. More than one need object storage.
        type: integer
        minimum: 0
      loki.commonConfig.replication_factor:
        title: Copies of each line
        description: How many ingesters hold a line until it is stored.
        type: integer
        minimum: 1
      loki.auth_enabled:
        title: Several tenants
        description: Every request must then name its tenant in X-Scope-OrgID. It is not a login.
        type: boolean
      singleBinary.resources:
        title: Resources
        description: For each monolithic replica.
        type: object
        x-format: resources
  - title: Storage
    properties:
      loki.storage.type:
        title: Storage
        description: Where chunks of logs are kept.
        type: string
        examples: [filesystem, s3, gcs, azure, swift]
      loki.storage[bucketNames].chunks:
        title: Bucket for logs
        description: It must exist.
        type: string
        x-when: values.loki.storage.type != 'filesystem'
      loki.storage[bucketNames].ruler:
        title: Bucket for rules
        description: It may be the same bucket.
        type: string
        x-when: values.loki.storage.type != 'filesystem'
      loki.storage.s3.region:
        title: S3 region
        description: The region of the buckets.
        type: string
        examples: [us-east-1, eu-west-1]
        x-when: values.loki.storage.type == 's3'
      loki.storage.s3.endpoint:
        title: S3 endpoint
        description: Only for stores other than Amazon's.
        type: string
        x-placeholder: Amazon S3
        x-when: values.loki.storage.type == 's3'
      serviceAccount.annotations[eks.amazonaws.com/role-arn]:
        title: IAM role
        description: The role that the service account assumes. Leave it empty with EKS Pod Identity.
        type: string
      singleBinary.persistence.size:
        title: Volume size
        description: Holds all logs with filesystem storage, and only recent ones otherwise.
        type: [string, number]
        x-format: quantity
      loki.schemaConfig:
        title: Schema
        description: How logs are indexed from each date on. Add a period for a change; never edit a past one.
        type: object
        x-format: yaml
  - title: Retention
    description: Logs are kept for ever unless all three are set.
    properties:
      loki.limits_config[retention_period]:
        title: Keep logs for
        description: At least 24h.
        type: string
        examples: [168h, 744h]
        x-placeholder: For ever
      loki.compactor[retention_enabled]:
        title: Delete old logs
        description: Has the compactor apply that period.
        type: boolean
        default: false
      loki.compactor[delete_request_store]:
        title: Store for deletions
        description: Usually the same as the storage.
        type: string
        examples: [filesystem, s3, gcs, azure]
  - title: Caches
    properties:
      chunksCache.enabled:
        title: Chunk cache
        description: A Memcached that saves reads from object storage.
        type: boolean
      chunksCache.allocatedMemory:
        title: Chunk cache size
        description: In megabytes. The pod requests a fifth more, so the default needs a node with 10 GB free.
        type: integer
        minimum: 1
        x-when: values.chunksCache.enabled
      resultsCache.enabled:
        title: Results cache
        description: A Memcached for repeated queries.
        type: boolean

x-presets:
  - id: filesystem
    title: One replica on a volume
    description: Keeps 31 days of logs for one tenant, with no bucket and no caches.
    values:
      singleBinary:
        persistence:
          size: 50Gi
      write:
        replicas: 0
      read:
        replicas: 0
      backend:
        replicas: 0
      chunksCache:
        enabled: false
      resultsCache:
        enabled: false
      loki:
        auth_enabled: false
        commonConfig:
          replication_factor: 1
        storage:
          type: filesystem
        schemaConfig:
          configs:
            - from: "2024-04-01"
              store: tsdb
              object_store: filesystem
              schema: v13
              index:
                prefix: index_
                period: 24h
        limits_config:
          retention_period: 744h
        compactor:
          retention_enabled: true
          delete_request_store: filesystem
  - id: s3
    title: Three replicas on Amazon S3
    description: Survives the loss of a node. Associate a role with the service account.
    values:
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
  - id: distributed
    title: Distributed, on Amazon S3
    description: A workload for each part, for hundreds of gigabytes a day and more.
    values:
      singleBinary:
        replicas: 0
      write:
        replicas: 0
      read:
        replicas: 0
      backend:
        replicas: 0
      chunksCache:
        allocatedMemory: 8192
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
      deploymentMode: Distributed
      ingester:
        replicas: 3
      distributor:
        replicas: 3
        maxUnavailable: 1
      querier:
        replicas: 3
        maxUnavailable: 1
      queryFrontend:
        replicas: 2
        maxUnavailable: 1
      queryScheduler:
        replicas: 2
      indexGateway:
        replicas: 2
        maxUnavailable: 1
      compactor:
        replicas: 1

x-validations:
  - id: iam-role-arn
    rule: >-
      self.serviceAccount.annotations[?'eks.amazonaws.com/role-arn'].orValue('').matches('^(arn:aws[a-z-]*:iam::[0-9]{12}:role/[^
      ]+)?$')
    fieldPath: [serviceAccount, annotations, eks.amazonaws.com/role-arn]
    message: This is not the ARN of an IAM role.
    fix: Copy the role's ARN, such as arn:aws:iam::111122223333:role/my-role.
  - id: too-few-ingesters
    rule: >-
      !(self.deploymentMode in ['Monolithic', 'SingleBinary']) || self.loki.commonConfig.replication_factor <= 1
      || self.singleBinary.replicas > self.loki.commonConfig.replication_factor / 2
    fieldPath: [loki, commonConfig, replication_factor]
    message: >-
      Too few replicas can take these copies, so every write fails with "too many unhealthy instances in the ring".
    fix: Keep as many copies as there are replicas.
    suggestionExpression: "self.singleBinary.replicas > 1 ? self.singleBinary.replicas : 1"
  - id: retention-not-applied
    rule: >-
      self.loki.limits_config.?retention_period.orValue('0s') in ['0s', '0', 0, ''] || self.loki.compactor.?retention_enabled.orValue(false)
      || 'compactor' in self.loki.structuredConfig
    fieldPath: [loki, compactor, retention_enabled]
    severity: warning
    message: Nothing applies the retention period, so logs are kept until the storage is full.
    fix: Have the compactor delete old logs.
    suggestionExpression: "true"
  - id: no-delete-request-store
    rule: >-
      !versionAtLeast(${appVersion}, '3.0.0') || !self.loki.compactor.?retention_enabled.orValue(false) || self.loki.compactor.?delete_request_store.orValue('')
      != '' || 'compactor' in self.loki.structuredConfig
    fieldPath: [loki, compactor, delete_request_store]
    message: Loki does not start with retention on and no store for deletions.
    fix: Use the same store as for the logs.
    suggestionExpression: self.loki.storage.type
  - id: schema-names-other-store
    rule: >-
      self.loki.storage.type == 'filesystem' || self.loki.schemaConfig['configs'].exists(period, period.object_store
      != 'filesystem')
    fieldPath: [loki, schemaConfig]
    severity: warning
    message: The schema still sends logs to the filesystem, so the bucket stays empty.
    fix: Set object_store to the storage's type, in a new period if Loki already holds logs.
  - id: filesystem-with-replicas
    rule: self.loki.storage.type != 'filesystem' || self.singleBinary.replicas <= 1
    fieldPath: [singleBinary, replicas]
    message: Replicas cannot share filesystem storage.
    fix: Run one, or use object storage.
    suggestionExpression: "1"

x-samples: [my-bucket]
