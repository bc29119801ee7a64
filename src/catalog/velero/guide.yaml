x-groups:
  - title: Where backups go
    properties:
      configuration.backupStorageLocation:
        title: Backup locations
        description: Each is a bucket. Give every cluster its own bucket or prefix.
        type: array
        items:
          type: object
          properties:
            name:
              type: string
            provider:
              type: string
              examples: [aws, azure, gcp]
            bucket:
              type: string
            prefix:
              type: string
            default:
              type: boolean
            config:
              title: Settings
              x-format: yaml
      initContainers:
        title: Plugins
        description: One init container for each provider. Plugin 1.14 goes with Velero 1.18.
        type: array
        x-format: yaml
  - title: Credentials
    properties:
      credentials.useSecret:
        title: Credentials from a Secret
        description: Switch it off where the pod has a cloud identity.
        type: boolean
      credentials.existingSecret:
        title: Secret
        description: Its key cloud holds the provider's credentials file.
        type: string
        x-format: dns-subdomain
        x-secret: false
        x-when: values.credentials.useSecret
      serviceAccount.server.annotations:
        title: Service account annotations
        description: The cloud identity, such as eks.amazonaws.com/role-arn.
        type: object
        x-format: annotations
  - title: Volumes
    properties:
      snapshotsEnabled:
        title: Provider snapshots
        description: Backs volumes up with the cloud's own disk snapshots.
        type: boolean
      configuration.volumeSnapshotLocation:
        title: Snapshot locations
        description: Usually one, in the cluster's region.
        type: array
        x-when: values.snapshotsEnabled
        items:
          type: object
          properties:
            name:
              type: string
            provider:
              type: string
              examples: [aws, azure, gcp]
            config:
              title: Settings
              x-format: yaml
      deployNodeAgent:
        title: Node agent
        description: Copies the files of volumes into the bucket.
        type: boolean
      configuration.defaultVolumesToFsBackup:
        title: Copy every volume's files
        description: Otherwise only those that a pod's annotation names.
        type: boolean
        default: false
      configuration.features:
        title: Features
        description: EnableCSI takes snapshots through CSI drivers.
        type: string
        examples: [EnableCSI]
        x-placeholder: None
  - title: Schedules
    properties:
      schedules:
        title: Schedules
        description: By name, each with a cron schedule and a template for its backups.
        type: object
        x-format: yaml
      configuration.defaultBackupTTL:
        title: Keep backups for
        description: "For backups that name no time of their own. In hours: Velero knows no days."
        type: string
        x-format: duration
        examples: [168h, 720h]
        x-placeholder: 720h
      resources:
        title: Resources
        description: For the server. Its memory grows with the number of objects.
        type: object
        x-format: resources
      metrics.serviceMonitor.enabled:
        title: ServiceMonitor
        description: >-
          Has the Prometheus operator scrape it. The chart makes it only with monitoring.coreos.com/v1 among the
          extra API versions.
        type: boolean

x-presets:
  - id: aws
    title: Amazon S3 and EBS snapshots
    description: A backup each night. Associate a role with the service account velero-server.
    values:
      initContainers:
        - name: velero-plugin-for-aws
          image: velero/velero-plugin-for-aws:v1.14.0
          volumeMounts:
            - name: plugins
              mountPath: /target
      credentials:
        useSecret: false
      configuration:
        backupStorageLocation:
          - name: default
            provider: aws
            bucket: my-bucket
            default: true
            config:
              region: us-east-1
        volumeSnapshotLocation:
          - name: default
            provider: aws
            config:
              region: us-east-1
      schedules:
        nightly:
          schedule: 0 2 * * *
          template:
            ttl: 720h
  - id: s3-compatible
    title: Another S3 store
    description: Copies the files of all volumes. Your Secret velero-credentials supplies the keys.
    values:
      initContainers:
        - name: velero-plugin-for-aws
          image: velero/velero-plugin-for-aws:v1.14.0
          volumeMounts:
            - name: plugins
              mountPath: /target
      credentials:
        existingSecret: velero-credentials
      snapshotsEnabled: false
      deployNodeAgent: true
      configuration:
        defaultVolumesToFsBackup: true
        backupStorageLocation:
          - name: default
            provider: aws
            bucket: my-bucket
            default: true
            config:
              region: us-east-1
              s3Url: https://s3.example.com
              s3ForcePathStyle: "true"
              checksumAlgorithm: ""
      schedules:
        nightly:
          schedule: 0 2 * * *
          template:
            ttl: 720h
  - id: gcp
    title: Google Cloud Storage and disk snapshots
    description: Your Secret velero-credentials supplies a service account's key.
    values:
      initContainers:
        - name: velero-plugin-for-gcp
          image: velero/velero-plugin-for-gcp:v1.14.0
          volumeMounts:
            - name: plugins
              mountPath: /target
      credentials:
        existingSecret: velero-credentials
      configuration:
        backupStorageLocation:
          - name: default
            provider: gcp
            bucket: my-bucket
            default: true
        volumeSnapshotLocation:
          - name: default
            provider: gcp
      schedules:
        nightly:
          schedule: 0 2 * * *
          template:
            ttl: 720h

x-validations:
  - id: no-plugin
    rule: "!self.backupsEnabled || size(self.?initContainers.orValue([])) > 0"
    fieldPath: [initContainers]
    severity: warning
    message: Velero cannot reach any bucket without the provider's plugin.
    fix: Add the plugin as an init container, as the presets do.
  - id: incomplete-backup-location
    rule: >-
      !self.backupsEnabled || self.configuration.backupStorageLocation.all(place, place.?provider.orValue('')
      != '' && place.?bucket.orValue('') != '')
    fieldPath: [configuration, backupStorageLocation]
    message: A backup location lacks its provider or its bucket.
    fix: Enter both, or start from a preset.
  - id: bucket-with-path
    rule: self.configuration.backupStorageLocation.all(place, !place.?bucket.orValue('').contains('/'))
    fieldPath: [configuration, backupStorageLocation]
    message: A bucket's name cannot hold a scheme or a path.
    fix: Enter the bare name, and the path as the prefix.
  - id: incomplete-snapshot-location
    rule: >-
      !self.snapshotsEnabled || self.configuration.volumeSnapshotLocation.all(place, place.?provider.orValue('')
      != '')
    fieldPath: [snapshotsEnabled]
    message: Provider snapshots are on, but a snapshot location has no provider.
    fix: Enter the provider, or switch them off.
    suggestionExpression: "false"
  - id: no-node-agent
    rule: >-
      self.deployNodeAgent || !(self.configuration.?defaultVolumesToFsBackup.orValue(false) || self.configuration.?defaultSnapshotMoveData.orValue(false))
    fieldPath: [deployNodeAgent]
    message: Volumes are to be copied, but no node agent runs to do it.
    fix: Switch the node agent on.
    suggestionExpression: "true"

x-samples: [my-bucket, example.com]
