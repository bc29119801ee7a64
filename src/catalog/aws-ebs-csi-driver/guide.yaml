x-groups:
  - title: AWS
    properties:
      controller.serviceAccount.annotations[eks.amazonaws.com/role-arn]:
        title: IAM role
        description: The role that the service account assumes. Leave it empty with EKS Pod Identity.
        type: string
      controller.region:
        title: Region
        description: Needed where the controller cannot reach the instance metadata.
        type: string
        examples: [us-east-1, eu-west-1]
        x-placeholder: From instance metadata
      controller.k8sTagClusterId:
        title: Cluster name
        description: Tags each volume as owned by this cluster.
        type: string
        x-placeholder: No tag
      controller.extraVolumeTags:
        title: Volume tags
        description: Put on every volume that the driver creates.
        type: object
        additionalProperties:
          type: [string, number, boolean]
  - title: Storage classes
    properties:
      storageClasses:
        title: Storage classes
        description: Each has a name, and may have parameters such as type and encrypted.
        type: array
        x-format: yaml
      defaultStorageClass.enabled:
        title: Plain default class
        description: Adds ebs-csi-default-sc, with gp3 volumes, as the cluster's default.
        type: boolean
      volumeSnapshotClasses:
        title: Snapshot classes
        description: They need the snapshot controller and its CRDs, which this chart does not bring.
        type: array
        x-format: yaml
      controller.volumeModificationFeature.enabled:
        title: Change volumes by annotation
        description: Lets a claim's annotations change its type, IOPS and throughput.
        type: boolean
  - title: Controller and nodes
    properties:
      controller.replicaCount:
        title: Controller replicas
        description: One works at a time, and the others stand by.
        type: integer
        minimum: 0
      controller.resources:
        title: Resources
        description: For the driver's container in the controller.
        type: object
        x-format: resources
      controller.enableMetrics:
        title: Controller metrics
        description: Serves the latencies and errors of calls to AWS.
        type: boolean
      node.tolerateAllTaints:
        title: Run on every node
        description: A pod cannot mount a volume on a node without the driver.
        type: boolean
      node.kubeletPath:
        title: Kubelet directory
        description: It differs on k0s and MicroK8s.
        type: string
        x-format: absolute-path
      node.enableWindows:
        title: Windows nodes
        description: Adds a DaemonSet for them.
        type: boolean

x-presets:
  - id: gp3
    title: Encrypted gp3 by default
    description: A default class whose volumes can grow. Associate a role with ebs-csi-controller-sa.
    values:
      storageClasses:
        - name: gp3
          annotations:
            storageclass.kubernetes.io/is-default-class: "true"
          volumeBindingMode: WaitForFirstConsumer
          allowVolumeExpansion: true
          parameters:
            type: gp3
            encrypted: "true"
  - id: iam-role
    title: IAM role for the service account
    description: The same class, signing in through the cluster's OIDC provider.
    values:
      storageClasses:
        - name: gp3
          annotations:
            storageclass.kubernetes.io/is-default-class: "true"
          volumeBindingMode: WaitForFirstConsumer
          allowVolumeExpansion: true
          parameters:
            type: gp3
            encrypted: "true"
      controller:
        serviceAccount:
          annotations:
            eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/ebs-csi-driver
  - id: driver-only
    title: Driver only
    description: For clusters whose storage classes are kept elsewhere.
    values: {}

x-validations:
  - id: iam-role-arn
    rule: >-
      self.controller.serviceAccount.annotations[?'eks.amazonaws.com/role-arn'].orValue('').matches('^(arn:aws[a-z-]*:iam::[0-9]{12}:role/[^
      ]+)?$')
    fieldPath: [controller, serviceAccount, annotations, eks.amazonaws.com/role-arn]
    message: This is not the ARN of an IAM role.
    fix: Copy the role's ARN, such as arn:aws:iam::111122223333:role/my-role.
  - id: immediate-binding
    rule: >-
      self.storageClasses.all(class, class.?volumeBindingMode.orValue('WaitForFirstConsumer') != 'Immediate' ||
      'allowedTopologies' in class)
    fieldPath: [storageClasses]
    severity: warning
    message: A volume that is bound at once may land in a zone where its pod cannot run.
    fix: Set volumeBindingMode to WaitForFirstConsumer.
  - id: two-default-classes
    rule: >-
      !self.defaultStorageClass.enabled || !self.storageClasses.exists(class, class.?annotations[?'storageclass.kubernetes.io/is-default-class'].orValue('')
      == 'true')
    fieldPath: [defaultStorageClass, enabled]
    severity: warning
    message: Two storage classes are marked as the default.
    fix: Switch this one off.
    suggestionExpression: "false"
  - id: role-without-account
    rule: >-
      self.controller.serviceAccount.create || !('eks.amazonaws.com/role-arn' in self.controller.serviceAccount.annotations)
    fieldPath: [controller, serviceAccount, create]
    severity: warning
    message: The IAM role is not applied, because the chart does not create the service account.
    fix: Let the chart create it, or annotate yours.
    suggestionExpression: "true"

x-samples: ["111122223333"]
