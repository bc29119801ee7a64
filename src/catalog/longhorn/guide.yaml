x-groups:
  - title: Volumes
    description: For the storage class longhorn. Every node needs open-iscsi.
    properties:
      persistence.defaultClass:
        title: Default storage class
        description: Used for claims that name none.
        type: boolean
      persistence.defaultClassReplicaCount:
        title: Copies of each volume
        description: Each needs a node of its own.
        type: integer
        minimum: 1
        maximum: 20
      persistence.defaultDataLocality:
        title: Keep a copy beside the pod
        description: Makes reads local where there is room.
        type: string
        oneOf:
          - { const: disabled, title: "No" }
          - { const: best-effort, title: Where possible }
          - { const: strict-local, title: "Always, as the only copy" }
      persistence.reclaimPolicy:
        title: When a claim is deleted
        description: What happens to its data.
        type: string
        enum: [Delete, Retain]
  - title: Disks
    properties:
      defaultSettings.defaultDataPath:
        title: Data directory
        description: On each node. A disk of its own keeps volumes from filling the root disk.
        type: string
        x-format: absolute-path
        x-placeholder: /var/lib/longhorn/
      defaultSettings.storageOverProvisioningPercentage:
        title: Overprovisioning
        description: How much may be promised, in percent of a disk.
        type: [integer, string]
        minimum: 0
        x-placeholder: "100"
      defaultSettings.storageMinimalAvailablePercentage:
        title: Keep free
        description: A disk with less than this percentage free gets no new copies.
        type: [integer, string]
        minimum: 0
        maximum: 100
        x-placeholder: "25"
  - title: Backups
    properties:
      defaultBackupStore.backupTarget:
        title: Backup target
        description: An S3 bucket or an NFS share.
        type: string
        examples: ["s3://my-bucket@us-east-1/", "nfs://server:/backups"]
        x-placeholder: No backups
      defaultBackupStore.backupTargetCredentialSecret:
        title: Secret for the target
        description: In Longhorn's namespace, with AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
        type: string
        x-format: dns-subdomain
        x-secret: false
  - title: Nodes
    properties:
      global.tolerations:
        title: Tolerations
        description: For the pods that the chart creates.
        type: array
        x-format: tolerations
      defaultSettings.taintToleration:
        title: Tolerations of Longhorn's own pods
        description: For the pods that Longhorn creates. Separate them by semicolons.
        type: string
        examples: ["storage=true:NoSchedule"]
        x-placeholder: None
      defaultSettings.nodeDownPodDeletionPolicy:
        title: When a node is lost
        description: Deleting its pods lets their volumes attach elsewhere.
        type: string
        oneOf:
          - { const: do-nothing, title: Wait for it }
          - { const: delete-statefulset-pod, title: Delete StatefulSet pods }
          - { const: delete-deployment-pod, title: Delete Deployment pods }
          - { const: delete-both-statefulset-and-deployment-pod, title: Delete both }
        default: do-nothing
      csi.kubeletRootDir:
        title: Kubelet directory
        description: Set it where detection fails, as on MicroK8s and k0s.
        type: string
        x-format: absolute-path
        x-placeholder: Detected
  - title: Operation
    properties:
      preUpgradeChecker.jobEnabled:
        title: Check before upgrades
        description: Switch it off under Argo CD, where this hook also runs before the first install and fails.
        type: boolean
      ingress.enabled:
        title: Ingress for the web page
        description: The page has no login of its own.
        type: boolean
      ingress.host:
        title: Host name
        description: Where the page is reached.
        type: string
        x-format: dns-subdomain
        x-when: values.ingress.enabled
      metrics.serviceMonitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean

x-presets:
  - id: standard
    title: Three or more nodes
    description: Three copies of each volume.
    values: {}
  - id: single-node
    title: One node
    description: One copy, and one of each helper.
    values:
      persistence:
        defaultClassReplicaCount: 1
      defaultSettings:
        defaultReplicaCount: 1
      longhornUI:
        replicas: 1
      csi:
        attacherReplicaCount: 1
        provisionerReplicaCount: 1
        resizerReplicaCount: 1
        snapshotterReplicaCount: 1
  - id: s3-backups
    title: With backups to S3
    description: Your Secret longhorn-backups supplies the keys.
    values:
      defaultBackupStore:
        backupTarget: s3://my-bucket@us-east-1/
        backupTargetCredentialSecret: longhorn-backups
  - id: argo-cd
    title: Under Argo CD
    description: Leaves out the hook that blocks the first sync.
    values:
      preUpgradeChecker:
        jobEnabled: false

x-validations:
  - id: tolerations-half-set
    rule: >-
      size(self.global.tolerations) + size(self.longhornManager.tolerations) == 0 || self.defaultSettings.?taintToleration.orValue('')
      != ''
    fieldPath: [defaultSettings, taintToleration]
    severity: warning
    message: >-
      The manager runs on tainted nodes, but the engines and the CSI plugin do not, so volumes cannot attach there.
    fix: Enter the same taints here, like storage=true:NoSchedule.
  - id: replica-count-ignored
    rule: >-
      !string(self.defaultSettings.?defaultReplicaCount.orValue('')).matches('^[0-9]+$') || int(self.defaultSettings.defaultReplicaCount)
      == int(self.persistence.defaultClassReplicaCount)
    fieldPath: [persistence, defaultClassReplicaCount]
    severity: warning
    message: Claims get this number of copies, not the one in defaultSettings.defaultReplicaCount.
    fix: Set both alike.
    suggestionExpression: int(self.defaultSettings.defaultReplicaCount)
  - id: strict-local-copies
    rule: >-
      self.persistence.defaultDataLocality != 'strict-local' || self.persistence.defaultClassReplicaCount == 1
    fieldPath: [persistence, defaultClassReplicaCount]
    message: A strictly local volume has exactly one copy, so no claim can be served.
    fix: Keep one copy.
    suggestionExpression: "1"
  - id: backup-target-region
    rule: >-
      !self.defaultBackupStore.backupTarget.startsWith('s3://') || self.defaultBackupStore.backupTarget.contains('@')
    fieldPath: [defaultBackupStore, backupTarget]
    message: Longhorn needs the region in an S3 target, even for stores that have none.
    fix: Write it like s3://bucket@us-east-1/.
  - id: backup-target-secret
    rule: >-
      !self.defaultBackupStore.backupTarget.startsWith('s3://') || self.defaultBackupStore.?backupTargetCredentialSecret.orValue('')
      != ''
    fieldPath: [defaultBackupStore, backupTargetCredentialSecret]
    severity: warning
    message: Longhorn does not use an S3 target without a Secret.
    fix: Name one, even if it only holds AWS_IAM_ROLE_ARN.
  - id: open-web-page
    rule: >-
      !self.ingress.enabled || self.ingress.annotations.exists(key, key.matches('auth|middlewares|source-range'))
    fieldPath: [ingress, annotations]
    severity: warning
    message: Whoever reaches this page can delete every volume.
    fix: Have the ingress controller ask for a login.

x-samples: [my-bucket]
