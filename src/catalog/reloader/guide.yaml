x-groups:
  - title: What restarts
    properties:
      reloader.autoReloadAll:
        title: Every workload
        description: Otherwise only those with the annotation reloader.stakater.com/auto.
        type: boolean
      reloader.reloadStrategy:
        title: How it restarts
        description: >-
          By default it changes a variable of the pods. An annotation is easier for Argo CD and Flux to ignore.
        type: string
        enum: [default, env-vars, annotations]
      reloader.reloadOnCreate:
        title: Also when one is created
        description: For Secrets that are deleted and made again instead of changed.
        type: boolean
      reloader.ignoreSecrets:
        title: Ignore Secrets
        description: It then needs no permission to read them.
        type: boolean
      reloader.ignoreConfigMaps:
        title: Ignore ConfigMaps
        description: Only Secrets cause restarts.
        type: boolean
      reloader.isArgoRollouts:
        title: Argo Rollouts
        description: Also restarts Rollout objects.
        type: boolean
  - title: Where
    properties:
      reloader.watchGlobally:
        title: All namespaces
        description: Otherwise it watches its own, with a Role in place of a ClusterRole.
        type: boolean
      reloader.namespaceSelector:
        title: Only namespaces with these labels
        description: A label selector, such as reload=true.
        type: string
        x-placeholder: All
      reloader.ignoreNamespaces:
        title: Except these namespaces
        description: Separate them by commas.
        type: string
        x-placeholder: None
  - title: Operation
    properties:
      reloader.enableHA:
        title: Leader election
        description: Needed for more than one replica.
        type: boolean
      reloader.deployment.replicas:
        title: Replicas
        description: One works at a time, and the others stand by.
        type: integer
        minimum: 0
      reloader.deployment.resources:
        title: Resources
        description: Memory grows with the number of Secrets and ConfigMaps.
        type: object
        x-format: resources
      reloader.podMonitor.enabled:
        title: PodMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean

x-presets:
  - id: standard
    title: Standard
    description: Restarts annotated workloads in every namespace.
    values: {}
  - id: gitops
    title: Argo CD or Flux
    description: Restarts by an annotation, and notices Secrets that are made again.
    values:
      reloader:
        reloadStrategy: annotations
        reloadOnCreate: true
  - id: highly-available
    title: Highly available
    description: Two replicas with leader election.
    values:
      reloader:
        enableHA: true
        deployment:
          replicas: 2
  - id: one-namespace
    title: Its own namespace only
    description: Needs no permissions across the cluster.
    values:
      reloader:
        watchGlobally: false

x-validations:
  - id: replicas-without-leader
    rule: self.reloader.deployment.replicas <= 1 || self.reloader.enableHA
    fieldPath: [reloader, enableHA]
    severity: warning
    message: Without leader election, the chart runs one replica whatever you ask for.
    fix: Switch leader election on.
    suggestionExpression: "true"
  - id: nothing-to-watch
    rule: "!(self.reloader.ignoreSecrets && self.reloader.ignoreConfigMaps)"
    fieldPath: [reloader, ignoreConfigMaps]
    message: Reloader does not start when it is to ignore both Secrets and ConfigMaps.
    fix: Watch at least one of them.
    suggestionExpression: "false"
  - id: namespace-filter-unused
    rule: >-
      self.reloader.watchGlobally || (self.reloader.namespaceSelector == '' && self.reloader.ignoreNamespaces
      == '')
    fieldPath: [reloader, watchGlobally]
    severity: warning
    message: The namespace filters apply only while all namespaces are watched.
    fix: Watch all namespaces, or clear the filters.
    suggestionExpression: "true"
