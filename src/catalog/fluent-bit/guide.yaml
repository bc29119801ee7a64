x-groups:
  - title: Pipeline
    description: Each text replaces the chart's whole section.
    properties:
      config.outputs:
        title: Outputs
        description: Where logs go. The chart's default is an Elasticsearch named elasticsearch-master.
        type: string
        x-format: multiline
      config.inputs:
        title: Inputs
        description: What is read on each node.
        type: string
        x-format: multiline
      config.filters:
        title: Filters
        description: The default adds each pod's name, namespace and labels.
        type: string
        x-format: multiline
      envFrom:
        title: Environment from Secrets
        description: The texts above can use these variables, as in ${ES_PASSWORD}.
        type: array
        x-format: yaml
      serviceAccount.annotations[eks.amazonaws.com/role-arn]:
        title: IAM role
        description: The role that the service account assumes. Leave it empty with EKS Pod Identity.
        type: string
  - title: Workload
    properties:
      kind:
        title: Runs as
        description: Only a DaemonSet sees the log files of every node.
        type: string
        enum: [DaemonSet, Deployment]
      resources:
        title: Resources
        description: Keep the memory limit well above the inputs' Mem_Buf_Limit.
        type: object
        x-format: resources
      tolerations:
        title: Tolerations
        description: A node whose taints are not accepted has its logs left unread.
        type: array
        x-format: tolerations
      priorityClassName:
        title: Priority class
        description: A high one lets it onto nodes that are already full.
        type: string
        examples: [system-node-critical]
        x-placeholder: None
  - title: Itself
    properties:
      logLevel:
        title: Log level
        description: debug shows why an output refuses records.
        type: string
        enum: [error, warn, info, debug, trace, "off"]
      hotReload.enabled:
        title: Reload without a restart
        description: A sidecar tells Fluent Bit when its configuration changes.
        type: boolean
      serviceMonitor.enabled:
        title: ServiceMonitor
        description: >-
          Has the Prometheus operator scrape it. The chart makes it only with monitoring.coreos.com/v1 among the
          extra API versions.
        type: boolean

x-presets:
  - id: loki
    title: To Loki
    description: Sends container logs to the Loki in the namespace monitoring.
    values:
      config:
        inputs: |
          [INPUT]
              Name tail
              Path /var/log/containers/*.log
              Exclude_Path /var/log/containers/*fluent-bit*.log
              multiline.parser docker, cri
              Tag kube.*
              Mem_Buf_Limit 20MB
              Skip_Long_Lines On
        outputs: |
          [OUTPUT]
              Name loki
              Match kube.*
              Host loki-gateway.monitoring.svc
              Port 80
              Labels job=fluent-bit, namespace=$kubernetes['namespace_name'], container=$kubernetes['container_name']
      tolerations:
        - operator: Exists
          effect: NoSchedule
  - id: elasticsearch
    title: To Elasticsearch or OpenSearch
    description: Your Secret elasticsearch supplies ES_USER and ES_PASSWORD.
    values:
      config:
        inputs: |
          [INPUT]
              Name tail
              Path /var/log/containers/*.log
              Exclude_Path /var/log/containers/*fluent-bit*.log
              multiline.parser docker, cri
              Tag kube.*
              Mem_Buf_Limit 20MB
              Skip_Long_Lines On
        outputs: |
          [OUTPUT]
              Name es
              Match kube.*
              Host search.example.com
              Port 9200
              tls On
              HTTP_User ${ES_USER}
              HTTP_Passwd ${ES_PASSWORD}
              Logstash_Format On
              Replace_Dots On
              Suppress_Type_Name On
      tolerations:
        - operator: Exists
          effect: NoSchedule
      envFrom:
        - secretRef:
            name: elasticsearch
  - id: cloudwatch
    title: To Amazon CloudWatch
    description: Signs in through an IAM role for the service account.
    values:
      config:
        inputs: |
          [INPUT]
              Name tail
              Path /var/log/containers/*.log
              Exclude_Path /var/log/containers/*fluent-bit*.log
              multiline.parser docker, cri
              Tag kube.*
              Mem_Buf_Limit 20MB
              Skip_Long_Lines On
        outputs: |
          [OUTPUT]
              Name cloudwatch_logs
              Match kube.*
              region us-east-1
              log_group_name /eks/my-cluster/containers
              log_stream_prefix pod-
              auto_create_group On
      tolerations:
        - operator: Exists
          effect: NoSchedule
      serviceAccount:
        annotations:
          eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/fluent-bit

x-validations:
  - id: iam-role-arn
    rule: >-
      self.serviceAccount.annotations[?'eks.amazonaws.com/role-arn'].orValue('').matches('^(arn:aws[a-z-]*:iam::[0-9]{12}:role/[^
      ]+)?$')
    fieldPath: [serviceAccount, annotations, eks.amazonaws.com/role-arn]
    message: This is not the ARN of an IAM role.
    fix: Copy the role's ARN, such as arn:aws:iam::111122223333:role/my-role.
  - id: elasticsearch-type-name
    rule: >-
      self.existingConfigMap != '' || !self.args.exists(flag, flag.endsWith('fluent-bit.conf')) || !self.config.outputs.matches('(?im)^\\s*Name\\s+(es|opensearch)\\s*$')
      || self.config.outputs.matches('(?i)Suppress_Type_Name')
    fieldPath: [config, outputs]
    severity: warning
    message: Elasticsearch 8 and OpenSearch 2 refuse records that name a type, which this output sends.
    fix: Add Suppress_Type_Name On to the output.
  - id: docker-parser
    rule: kubeMinor < 24 || !self.config.inputs.matches('(?im)^\\s*Parser\\s+docker\\s*$')
    fieldPath: [config, inputs]
    severity: warning
    message: containerd and CRI-O do not write Docker's format, so lines arrive unparsed.
    fix: "Replace that line with: multiline.parser docker, cri"
  - id: health-check-off
    rule: >-
      self.existingConfigMap != '' || !self.args.exists(flag, flag.endsWith('fluent-bit.conf')) || !('httpGet'
      in self.livenessProbe) || self.config.service.matches('(?i)HTTP_Server\\s+(On|true)|@INCLUDE')
    fieldPath: [config, service]
    message: The probes ask the HTTP server, which is off, so the pod restarts again and again.
    fix: Add HTTP_Server On and Health_Check On.
  - id: log-files-not-mounted
    rule: >-
      self.kind == 'DaemonSet' || size(self.extraVolumeMounts) > 0 || !self.config.inputs.contains('/var/log/containers')
    fieldPath: [kind]
    severity: warning
    message: A Deployment does not mount the nodes' log files, so this input reads nothing.
    fix: Run it as a DaemonSet.
    suggestionExpression: "'DaemonSet'"

x-samples: [my-cluster, example.com, "111122223333"]
