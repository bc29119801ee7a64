x-groups:
  - title: Prometheus
    properties:
      prometheus.prometheusSpec.retention:
        title: Keep metrics for
        description: Older samples are deleted.
        type: string
        examples: [10d, 30d, 90d]
      prometheus.prometheusSpec.retentionSize:
        title: Keep at most
        description: The oldest samples go when the data reaches this size. Leave a fifth of the volume free.
        type: string
        examples: [40GB]
        x-placeholder: No limit
      prometheus.prometheusSpec.storageSpec[volumeClaimTemplate].spec.resources.requests.storage:
        title: Volume size
        description: Without a volume, all metrics are lost when the pod moves.
        type: [string, number]
        x-format: quantity
        x-placeholder: No volume
      prometheus.prometheusSpec.storageSpec[volumeClaimTemplate].spec.storageClassName:
        title: Storage class
        description: "Use block storage: Prometheus does not support NFS."
        type: string
        x-format: dns-subdomain
        x-placeholder: The cluster's default
      prometheus.prometheusSpec.replicas:
        title: Replicas
        description: Each scrapes and stores everything.
        type: integer
        minimum: 0
      prometheus.prometheusSpec.resources:
        title: Resources
        description: Memory grows with the number of series, and peaks on a restart.
        type: object
        x-format: resources
      prometheus.prometheusSpec.externalLabels:
        title: External labels
        description: Added to alerts and to remote writes, to tell clusters apart.
        type: object
        additionalProperties:
          type: [string, number, boolean]
  - title: What is scraped
    description: By default, Prometheus ignores monitors and rules that lack this release's label.
    properties:
      prometheus.prometheusSpec.serviceMonitorSelectorNilUsesHelmValues:
        title: Only this release's ServiceMonitors
        description: Switch it off to use those of other charts too.
        type: boolean
      prometheus.prometheusSpec.podMonitorSelectorNilUsesHelmValues:
        title: Only this release's PodMonitors
        description: Switch it off to use those of other charts too.
        type: boolean
      prometheus.prometheusSpec.ruleSelectorNilUsesHelmValues:
        title: Only this release's rules
        description: Switch it off to use the alerts of other charts too.
        type: boolean
      prometheus.prometheusSpec.scrapeInterval:
        title: Scrape interval
        description: For monitors that name none.
        type: string
        examples: [15s, 30s, 1m]
        x-placeholder: 30s
  - title: Grafana
    properties:
      grafana.enabled:
        title: Grafana
        description: With dashboards for nodes, workloads and the control plane.
        type: boolean
      grafana.admin.existingSecret:
        title: Secret with the admin login
        description: It holds admin-user and admin-password. Without one, the chart makes up a password.
        type: string
        x-format: dns-subdomain
        x-secret: false
        x-when: values.grafana.enabled
      grafana.persistence.enabled:
        title: Keep Grafana's data
        description: Users and dashboards made by hand survive a restart.
        type: boolean
        x-when: values.grafana.enabled
      grafana.ingress.enabled:
        title: Ingress
        description: Publishes Grafana under a host name.
        type: boolean
        x-when: values.grafana.enabled
      grafana.ingress.hosts:
        title: Host names
        description: Where Grafana is reached.
        type: array
        items:
          type: string
        x-when: values.grafana.enabled && values.grafana.ingress.enabled
      grafana.ingress.ingressClassName:
        title: Ingress class
        description: The controller that serves it.
        type: string
        examples: [traefik, alb, nginx]
        x-placeholder: The cluster's default
        x-when: values.grafana.enabled && values.grafana.ingress.enabled
  - title: Alerts
    properties:
      alertmanager.enabled:
        title: Alertmanager
        description: Groups alerts and sends them on.
        type: boolean
      alertmanager.config.receivers:
        title: Receivers
        description: Where alerts can go. Keep the one named "null", which the default routes use.
        type: array
        x-format: yaml
        x-when: values.alertmanager.enabled
      alertmanager.config.route.receiver:
        title: Default receiver
        description: Gets every alert that no route claims. "null" drops them.
        type: string
        x-when: values.alertmanager.enabled

x-presets:
  - id: standard
    title: Standard
    description: Keeps 15 days on a volume, and uses the monitors and rules of every chart.
    values:
      prometheus:
        prometheusSpec:
          retention: 15d
          retentionSize: 40GB
          serviceMonitorSelectorNilUsesHelmValues: false
          podMonitorSelectorNilUsesHelmValues: false
          ruleSelectorNilUsesHelmValues: false
          resources:
            requests:
              cpu: 200m
              memory: 2Gi
          storageSpec:
            volumeClaimTemplate:
              spec:
                accessModes: [ReadWriteOnce]
                resources:
                  requests:
                    storage: 50Gi
  - id: managed
    title: EKS, GKE or AKS
    description: Leaves out the parts of the control plane that the provider hides, which would alert for ever.
    values:
      prometheus:
        prometheusSpec:
          retention: 15d
          retentionSize: 40GB
          serviceMonitorSelectorNilUsesHelmValues: false
          podMonitorSelectorNilUsesHelmValues: false
          ruleSelectorNilUsesHelmValues: false
          resources:
            requests:
              cpu: 200m
              memory: 2Gi
          storageSpec:
            volumeClaimTemplate:
              spec:
                accessModes: [ReadWriteOnce]
                resources:
                  requests:
                    storage: 50Gi
      kubeEtcd:
        enabled: false
      kubeControllerManager:
        enabled: false
      kubeScheduler:
        enabled: false
  - id: highly-available
    title: Highly available
    description: Two Prometheus servers and three Alertmanagers, on different nodes.
    values:
      prometheus:
        prometheusSpec:
          retention: 15d
          retentionSize: 40GB
          serviceMonitorSelectorNilUsesHelmValues: false
          podMonitorSelectorNilUsesHelmValues: false
          ruleSelectorNilUsesHelmValues: false
          resources:
            requests:
              cpu: 200m
              memory: 2Gi
          storageSpec:
            volumeClaimTemplate:
              spec:
                accessModes: [ReadWriteOnce]
                resources:
                  requests:
                    storage: 50Gi
          replicas: 2
          podAntiAffinity: hard
      alertmanager:
        alertmanagerSpec:
          replicas: 3
          podAntiAffinity: hard
  - id: trial
    title: For trying it out
    description: Two days of metrics, no volume and no Alertmanager.
    values:
      prometheus:
        prometheusSpec:
          retention: 2d
          serviceMonitorSelectorNilUsesHelmValues: false
          podMonitorSelectorNilUsesHelmValues: false
      alertmanager:
        enabled: false

x-validations:
  - id: metrics-not-persisted
    rule: >-
      !self.prometheus.enabled || self.prometheus.prometheusSpec.retention.matches('^([0-9]+h|[0-9]d|10d)?$')
      || size(self.prometheus.prometheusSpec.?storageSpec.orValue({})) > 0
    fieldPath:
      - prometheus
      - prometheusSpec
      - storageSpec
      - volumeClaimTemplate
      - spec
      - resources
      - requests
      - storage
    severity: warning
    message: Metrics are meant to last, but they are lost whenever the pod is replaced.
    fix: Give Prometheus a volume.
  - id: retention-size-unit
    rule: self.prometheus.prometheusSpec.retentionSize.matches('^(0|([0-9]*[.])?[0-9]+([KMGTEP]i?)?B)?$')
    fieldPath: [prometheus, prometheusSpec, retentionSize]
    message: Prometheus takes a size that ends in B, unlike Kubernetes.
    fix: Write it like 40GB or 40GiB.
  - id: retention-fills-volume
    rule: >-
      !self.prometheus.prometheusSpec.retentionSize.matches('^[0-9]+[MGT]i?B$') || quantity(self.prometheus.prometheusSpec.retentionSize.split('B')[0].split('i')[0]
      + 'i') < quantity(self.prometheus.prometheusSpec.storageSpec['volumeClaimTemplate'].spec.resources.requests.storage)
    fieldPath: [prometheus, prometheusSpec, retentionSize]
    severity: warning
    message: The volume fills up before this size is reached, and Prometheus then stops.
    fix: Keep it to about four fifths of the volume.
  - id: monitors-ignored
    rule: >-
      !self.prometheus.enabled || !self.prometheus.prometheusSpec.serviceMonitorSelectorNilUsesHelmValues || size(self.prometheus.prometheusSpec.serviceMonitorSelector)
      > 0
    fieldPath: [prometheus, prometheusSpec, serviceMonitorSelectorNilUsesHelmValues]
    severity: info
    message: >-
      ServiceMonitors of other charts are ignored unless they carry this release's label. An empty selector does
      not change that.
    fix: Switch this off to use them all.
    suggestionExpression: "false"
  - id: unknown-receiver
    rule: >-
      !self.alertmanager.enabled || self.alertmanager.alertmanagerSpec.useExistingSecret || self.alertmanager.?stringConfig.orValue('')
      != '' || ([self.alertmanager.config.route] + self.alertmanager.config.route.?routes.orValue([])).all(route,
      !('receiver' in route) || self.alertmanager.config.receivers.exists(receiver, receiver.name == route.receiver))
    fieldPath: [alertmanager, config, receivers]
    message: >-
      A route names a receiver that is not in this list, so Alertmanager does not load its configuration.
    fix: Add the receiver. Your list replaces the default one, so it needs "null" too, in quotes.
  - id: grafana-volume-rollout
    rule: >-
      !self.grafana.enabled || !self.grafana.persistence.enabled || self.grafana.persistence.type != 'pvc' ||
      self.grafana.useStatefulSet || 'ReadWriteMany' in self.grafana.persistence.accessModes || self.grafana.deploymentStrategy.type
      == 'Recreate'
    fieldPath: [grafana, deploymentStrategy]
    severity: warning
    message: An update can hang, because the new Grafana pod waits for the volume that the old one holds.
    fix: Use the Recreate strategy.
    suggestionExpression: "{'type': 'Recreate'}"
  - id: ingress-without-host
    rule: "!self.grafana.enabled || !self.grafana.ingress.enabled || size(self.grafana.ingress.hosts) > 0"
    fieldPath: [grafana, ingress, hosts]
    severity: warning
    message: Without a host name, Grafana answers for every host that has no Ingress of its own.
    fix: Add its host name.
