tolerations-half-set:
  fires:
    global:
      tolerations:
        - key: storage
          operator: Exists
  clears:
    defaultSettings:
      taintToleration: storage:NoSchedule
replica-count-ignored:
  fires:
    defaultSettings:
      defaultReplicaCount: 2
strict-local-copies:
  fires:
    persistence:
      defaultDataLocality: strict-local
backup-target-region:
  fires:
    defaultBackupStore:
      backupTarget: s3://backups/
      backupTargetCredentialSecret: longhorn-backups
  clears:
    defaultBackupStore:
      backupTarget: s3://my-bucket@us-east-1/
      backupTargetCredentialSecret: longhorn-backups
backup-target-secret:
  fires:
    defaultBackupStore:
      backupTarget: s3://backups@us-east-1/
  clears:
    defaultBackupStore:
      backupTarget: s3://my-bucket@us-east-1/
      backupTargetCredentialSecret: longhorn-backups
open-web-page:
  fires:
    ingress:
      enabled: true
  clears:
    ingress:
      annotations:
        traefik.ingress.kubernetes.io/router.middlewares: longhorn-system-login@kubernetescrd
