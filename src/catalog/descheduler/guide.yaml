x-groups:
  - title: When it runs
    properties:
      kind:
        title: Runs as
        description: A CronJob uses nothing between runs. A Deployment also serves metrics.
        type: string
        enum: [CronJob, Deployment]
      schedule:
        title: Schedule
        description: In cron's notation.
        type: string
        examples: ["*/2 * * * *", "*/30 * * * *", 0 3 * * *]
        x-when: values.kind == 'CronJob'
      deschedulingInterval:
        title: Interval
        description: The time between runs.
        type: string
        x-format: duration
        x-when: values.kind == 'Deployment'
      replicas:
        title: Replicas
        description: More than one need leader election.
        type: integer
        minimum: 0
        x-when: values.kind == 'Deployment'
      leaderElection[enabled]:
        title: Leader election
        description: Lets one replica work while the others stand by.
        type: boolean
        default: false
        x-when: values.kind == 'Deployment'
      cmdOptions[dry-run]:
        title: Only report
        description: Logs what it would evict, and evicts nothing.
        type: boolean
        default: false
  - title: What it evicts
    properties:
      deschedulerPolicy.profiles:
        title: Profiles
        description: The plugins and their arguments. Your list replaces the whole default.
        type: array
        x-format: yaml
      deschedulerPolicy[maxNoOfPodsToEvictPerNode]:
        title: Most pods from a node
        description: In one run.
        type: integer
        minimum: 0
        x-placeholder: No limit
      deschedulerPolicy[maxNoOfPodsToEvictPerNamespace]:
        title: Most pods from a namespace
        description: In one run.
        type: integer
        minimum: 0
        x-placeholder: No limit
      deschedulerPolicy[nodeSelector]:
        title: Only these nodes
        description: A label selector, such as pool=workers.
        type: string
        x-placeholder: All nodes
      resources:
        title: Resources
        description: Memory grows with the number of pods.
        type: object
        x-format: resources

x-presets:
  - id: cautious
    title: Spread pods, gently
    description: The chart's plugins every half hour, with at most five pods from a node.
    values:
      schedule: "*/30 * * * *"
      deschedulerPolicy:
        maxNoOfPodsToEvictPerNode: 5
  - id: dry-run
    title: Only report
    description: Shows in its log what the chart's plugins would evict.
    values:
      cmdOptions:
        dry-run: true
  - id: pack
    title: Empty idle nodes
    description: Lets an autoscaler remove them. The scheduler must prefer full nodes (MostAllocated).
    values:
      schedule: "*/30 * * * *"
      deschedulerPolicy:
        maxNoOfPodsToEvictPerNode: 5
        profiles:
          - name: pack
            pluginConfig:
              - name: DefaultEvictor
                args:
                  nodeFit: true
              - name: HighNodeUtilization
                args:
                  thresholds:
                    cpu: 20
                    memory: 20
            plugins:
              balance:
                enabled: [HighNodeUtilization]
  - id: deployment
    title: Always running
    description: Two replicas with leader election.
    values:
      kind: Deployment
      replicas: 2
      leaderElection:
        enabled: true

x-validations:
  - id: replicas-without-leader
    rule: self.kind != 'Deployment' || self.replicas <= 1 || self.leaderElection.?enabled.orValue(false)
    fieldPath: [leaderElection, enabled]
    message: Several replicas need leader election.
    fix: Switch it on.
    suggestionExpression: "true"
  - id: plugin-not-enabled
    rule: >-
      self.deschedulerPolicy.profiles.all(profile, profile.?pluginConfig.orValue([]).all(plugin, plugin.name ==
      'DefaultEvictor' || profile.plugins.exists(point, plugin.name in profile.plugins[point].?enabled.orValue([]))))
    fieldPath: [deschedulerPolicy, profiles]
    severity: warning
    message: A plugin has arguments but is not enabled, so it never runs.
    fix: List it under plugins.balance.enabled or plugins.deschedule.enabled.
  - id: opposite-plugins
    rule: >-
      !self.deschedulerPolicy.profiles.exists(profile, ['LowNodeUtilization', 'HighNodeUtilization'].all(name,
      name in profile.plugins.?balance.?enabled.orValue([])))
    fieldPath: [deschedulerPolicy, profiles]
    severity: warning
    message: >-
      LowNodeUtilization spreads pods and HighNodeUtilization packs them, so pods are evicted back and forth.
    fix: Keep one of the two.
  - id: old-policy-format
    rule: >-
      !('strategies' in self.deschedulerPolicy) || self.deschedulerPolicyAPIVersion != 'descheduler/v1alpha2'
    fieldPath: [deschedulerPolicy]
    severity: warning
    message: strategies belongs to the old policy format and has no effect, so the default profile runs.
    fix: Write them as plugins under Profiles.
  - id: monitor-without-deployment
    rule: "!self.serviceMonitor.enabled || self.kind == 'Deployment'"
    fieldPath: [kind]
    severity: warning
    message: A CronJob serves no metrics, so no ServiceMonitor is made.
    fix: Run it as a Deployment.
    suggestionExpression: "'Deployment'"
