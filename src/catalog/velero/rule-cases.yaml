no-plugin:
  fires:
    initContainers: []
  clears:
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
incomplete-backup-location:
  fires:
    configuration:
      backupStorageLocation:
        - name: default
          provider: aws
          bucket: ""
  clears:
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
bucket-with-path:
  fires:
    configuration:
      backupStorageLocation:
        - name: default
          provider: aws
          bucket: backups/blue
  clears:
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
incomplete-snapshot-location:
  fires:
    configuration:
      volumeSnapshotLocation:
        - name: default
          provider: ""
no-node-agent:
  fires:
    configuration:
      defaultVolumesToFsBackup: true
