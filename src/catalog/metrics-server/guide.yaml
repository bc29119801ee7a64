x-groups:
  - title: Basics
    properties:
      replicas:
        title: Replicas
        description: Autoscalers stop deciding while no replica answers.
        type: integer
        minimum: 0
      args:
        title: Extra flags
        description: Added after the default flags, so they win.
        type: array
        items:
          type: string
          examples:
            - --kubelet-insecure-tls
            - --metric-resolution=30s
            - --kubelet-preferred-address-types=InternalIP
      podDisruptionBudget.enabled:
        title: Disruption budget
        description: Keeps a replica up during drains. It needs two or more.
        type: boolean
      image.tag:
        title: Version
        description: The release to run.
        type: string
        x-format: image-tag
        x-placeholder: That of the chart
  - title: Sizing
    properties:
      addonResizer.enabled:
        title: Grow with the cluster
        description: A sidecar sets the requests and limits from the number of nodes.
        type: boolean
      resources:
        title: Resources
        description: 100m and 200Mi serve 100 nodes; add 1m and 2Mi for each further node.
        type: object
        x-format: resources
  - title: Network
    properties:
      hostNetwork.enabled:
        title: Host network
        description: For clusters whose API server cannot reach pod addresses.
        type: boolean
      containerPort:
        title: Port
        description: Where the server listens. It must differ from 10250 on the host network and on Fargate.
        type: integer
        minimum: 1
        maximum: 65535
      tls.type:
        title: Serving certificate from
        description: The API server can verify any but a self-signed one.
        type: string
        oneOf:
          - { const: metrics-server, title: The server itself }
          - { const: helm, title: The chart }
          - { const: cert-manager, title: cert-manager }
          - { const: existingSecret, title: A Secret of yours }
      apiService.insecureSkipTLSVerify:
        title: API server skips verification
        description: Needed while the server signs its own certificate.
        type: boolean
  - title: Scheduling
    properties:
      nodeSelector:
        title: Node selector
        description: Labels that a node must have to run the pods.
        type: object
        x-format: labels
      tolerations:
        title: Tolerations
        description: Taints that the pods accept.
        type: array
        x-format: tolerations

x-presets:
  - id: standard
    title: Standard
    description: One replica that verifies the kubelets.
    values: {}
  - id: self-signed-kubelets
    title: kubeadm, kind or minikube
    description: For clusters whose kubelets sign their own certificates.
    values:
      args: [--kubelet-insecure-tls]
  - id: highly-available
    title: Highly available
    description: Two replicas with a disruption budget.
    values:
      replicas: 2
      podDisruptionBudget:
        enabled: true
        maxUnavailable: 1
  - id: host-network
    title: EKS with another CNI
    description: Puts the server where the API server can reach it.
    values:
      hostNetwork:
        enabled: true
      containerPort: 4443
  - id: cert-manager
    title: Verified by the API server
    description: cert-manager issues the serving certificate.
    values:
      tls:
        type: cert-manager
      apiService:
        insecureSkipTLSVerify: false

x-validations:
  - id: resolution-too-short
    rule: >-
      (self.defaultArgs + self.args).all(flag, !flag.startsWith('--metric-resolution=') || seconds(flag.split('=')[1])
      >= 10.0)
    fieldPath: [args]
    message: Metrics Server does not start with a resolution below 10s.
    fix: Use 15s or more.
  - id: resolution-below-kubelet-timeout
    rule: >-
      !versionAtLeast(self.image.tag != '' ? self.image.tag : ${appVersion}, '0.7.0') || (self.defaultArgs + self.args).exists(flag,
      flag.startsWith('--kubelet-request-timeout')) || (self.defaultArgs + self.args).all(flag, !flag.startsWith('--metric-resolution=')
      || seconds(flag.split('=')[1]) < 10.0 || seconds(flag.split('=')[1]) * 9.0 >= 100.0)
    fieldPath: [args]
    message: >-
      From 0.7, Metrics Server does not start unless nine tenths of the resolution cover the kubelet timeout of
      10s.
    fix: Use 12s or more.
  - id: kubelet-port-collision
    rule: "!self.hostNetwork.enabled || self.containerPort != 10250"
    fieldPath: [containerPort]
    message: On the host network, port 10250 is taken by the kubelet.
    fix: Use a free port, such as 4443.
    suggestionExpression: "4443"
  - id: privileged-port
    rule: self.containerPort >= 1024
    fieldPath: [containerPort]
    severity: warning
    message: The server does not run as root, so many nodes will not let it listen on a port below 1024.
    fix: Use a higher port, such as 4443. The Service stays on 443.
    suggestionExpression: "4443"
  - id: kubelet-insecure-tls
    rule: >-
      !(self.defaultArgs + self.args).exists(flag, flag in ['--kubelet-insecure-tls', '--kubelet-insecure-tls=true'])
    fieldPath: [args]
    severity: warning
    message: >-
      Kubelet certificates are not verified, so whoever can pose as a node can forge metrics and take the server's
      token.
    fix: >-
      Have the cluster's CA sign the kubelets' certificates (serverTLSBootstrap), then remove the flag.
  - id: kubelet-address-type
    rule: >-
      (self.defaultArgs + self.args).all(flag, !flag.startsWith('--kubelet-preferred-address-types=') || flag.split('=')[1].split(',').all(name,
      name in ['InternalIP', 'ExternalIP', 'Hostname', 'InternalDNS', 'ExternalDNS']))
    fieldPath: [args]
    message: One of the preferred address types is not a type of node address.
    fix: >-
      Choose from InternalIP, ExternalIP, Hostname, InternalDNS and ExternalDNS, with commas and no spaces.
  - id: version-outdated
    rule: self.image.tag == '' || versionAtLeast(self.image.tag, '0.5.0')
    fieldPath: [image, tag]
    severity: warning
    message: Releases before 0.5 are no longer maintained.
    fix: Leave the version empty to get the chart's.
    suggestionExpression: "''"
  - id: version-needs-newer-kubernetes
    rule: >-
      [self.image.tag != '' ? self.image.tag : ${appVersion}].all(version, kubeMinor >= (versionAtLeast(version,
      '0.9.0') ? 34 : versionAtLeast(version, '0.8.0') ? 31 : versionAtLeast(version, '0.7.0') ? 27 : versionAtLeast(version,
      '0.6.0') ? 25 : 8))
    fieldPath: [image, tag]
    message: This release of Metrics Server needs a newer Kubernetes than the target.
    fix: Use the newest release for the target.
    suggestionExpression: "kubeMinor >= 31 ? 'v0.8.1' : kubeMinor >= 27 ? 'v0.7.2' : kubeMinor >= 25 ? 'v0.6.4'
      : 'v0.5.2'"
  - id: unverifiable-certificate
    rule: >-
      self.apiService.insecureSkipTLSVerify || self.tls.type != 'metrics-server' || self.apiService.caBundle !=
      '' || size(self.apiService.annotations) > 0
    fieldPath: [apiService, insecureSkipTLSVerify]
    message: >-
      The API server cannot verify a certificate that the server signs itself, so the metrics API stays unavailable.
    fix: Take the certificate from cert-manager or the chart, or skip verification.
    suggestionExpression: "true"
  - id: prometheus-duration
    rule: >-
      !self.serviceMonitor.enabled || self.serviceMonitor.interval.matches('^(0|([0-9]+[ywd])*([0-9]+h)?([0-9]+m)?([0-9]+s)?([0-9]+ms)?)$')
    fieldPath: [serviceMonitor, interval]
    message: Prometheus takes only whole numbers with h, m, s or ms, from the largest unit down.
    fix: Write it like 30s or 1m30s.
  - id: resizer-line
    rule: "!self.addonResizer.enabled || !versionAtLeast(self.addonResizer.image.tag, '1.9.0')"
    fieldPath: [addonResizer, image, tag]
    severity: warning
    message: Only the 1.8 line of the resizer has the flags that the chart sets.
    fix: Use a release of 1.8.
    suggestionExpression: "'1.8.23'"
