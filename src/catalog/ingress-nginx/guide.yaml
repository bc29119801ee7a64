x-groups:
  - title: Basics
    properties:
      controller.kind:
        title: Runs as
        description: A DaemonSet puts one proxy on every node.
        type: string
        enum: [Deployment, DaemonSet]
      controller.replicaCount:
        title: Replicas
        description: Two or more get a disruption budget.
        type: integer
        minimum: 0
        x-when: values.controller.kind == 'Deployment'
      controller.resources:
        title: Resources
        description: A CPU limit slows reloads; a memory limit can end them.
        type: object
        x-format: resources
      controller.config:
        title: NGINX settings
        description: The controller's ConfigMap, with keys such as proxy-body-size.
        type: object
        additionalProperties:
          type: [string, number, boolean]
      controller.allowSnippetAnnotations:
        title: Allow snippet annotations
        description: Lets whoever can write an Ingress add NGINX configuration, and so read the cluster's TLS
          keys.
        type: boolean
  - title: Class
    description: A second installation needs its own name and its own controller value.
    properties:
      controller.ingressClassResource.name:
        title: Class name
        description: What an Ingress gives as its ingressClassName.
        type: string
        x-format: dns-subdomain
      controller.ingressClassResource.controllerValue:
        title: Controller value
        description: The controller serves every class that has this value.
        type: string
      controller.ingressClassResource.default:
        title: Default class
        description: Given to new Ingresses that name none.
        type: boolean
  - title: Exposure
    properties:
      controller.service.type:
        title: Service type
        description: How traffic from outside reaches the proxy.
        type: string
        enum: [LoadBalancer, NodePort, ClusterIP]
      controller.service.annotations:
        title: Service annotations
        description: Settings for the cloud's load balancer, or an address from MetalLB.
        type: object
        x-format: annotations
      controller.service.externalTrafficPolicy:
        title: Client addresses
        description: Local keeps the client's address, and uses only nodes that run a proxy.
        type: string
        enum: [Cluster, Local]
        x-placeholder: Cluster
      controller.hostNetwork:
        title: Host network
        description: Listens on ports 80 and 443 of the node itself.
        type: boolean
      controller.dnsPolicy:
        title: DNS policy
        description: On the host network, only ClusterFirstWithHostNet resolves Service names.
        type: string
        enum: [ClusterFirst, ClusterFirstWithHostNet, Default, None]
        x-when: values.controller.hostNetwork
  - title: Metrics
    properties:
      controller.metrics.enabled:
        title: Metrics
        description: Serves request counts and latencies for Prometheus.
        type: boolean
      controller.metrics.serviceMonitor.enabled:
        title: ServiceMonitor
        description: Has the Prometheus operator scrape it. The operator's CRDs must be installed.
        type: boolean

x-presets:
  - id: standard
    title: Standard
    description: Two proxies behind a load balancer.
    values:
      controller:
        replicaCount: 2
  - id: aws-nlb
    title: Amazon EKS with a network load balancer
    description: A public NLB that sends straight to the pods. It needs the AWS Load Balancer Controller.
    values:
      controller:
        replicaCount: 2
        service:
          annotations:
            service.beta.kubernetes.io/aws-load-balancer-type: external
            service.beta.kubernetes.io/aws-load-balancer-nlb-target-type: ip
            service.beta.kubernetes.io/aws-load-balancer-scheme: internet-facing
  - id: aks
    title: Azure AKS
    description: Points the load balancer's health probe at a path that answers.
    values:
      controller:
        replicaCount: 2
        service:
          annotations:
            service.beta.kubernetes.io/azure-load-balancer-health-probe-request-path: /healthz
  - id: host-network
    title: No load balancer
    description: A proxy on ports 80 and 443 of every node.
    values:
      controller:
        kind: DaemonSet
        hostNetwork: true
        dnsPolicy: ClusterFirstWithHostNet
        reportNodeInternalIp: true
        publishService:
          enabled: false
        service:
          type: ClusterIP
  - id: second
    title: A second installation
    description: Its own class, nginx-internal, beside an existing nginx.
    values:
      controller:
        replicaCount: 2
        ingressClass: nginx-internal
        ingressClassResource:
          name: nginx-internal
          controllerValue: k8s.io/ingress-nginx-internal

x-validations:
  - id: host-network-dns
    rule: "!self.controller.hostNetwork || self.controller.dnsPolicy != 'ClusterFirst'"
    fieldPath: [controller, dnsPolicy]
    severity: warning
    message: >-
      On the host network the proxy cannot resolve Service names, which breaks external authentication.
    fix: Use ClusterFirstWithHostNet.
    suggestionExpression: "'ClusterFirstWithHostNet'"
  - id: shared-controller-value
    rule: >-
      self.controller.ingressClassResource.name == 'nginx' || self.controller.ingressClassResource.controllerValue
      != 'k8s.io/ingress-nginx'
    fieldPath: [controller, ingressClassResource, controllerValue]
    severity: warning
    message: >-
      The class is renamed but keeps the usual controller value, so two installations would serve each other's
      Ingresses.
    fix: Give it a value of its own.
    suggestionExpression: "'k8s.io/ingress-' + self.controller.ingressClassResource.name + '-class'"
  - id: snippets-still-refused
    rule: >-
      !self.controller.allowSnippetAnnotations || !versionAtLeast(${appVersion}, '1.12.0') || self.controller.config[?'annotations-risk-level'].orValue('')
      == 'Critical'
    fieldPath: [controller, config]
    severity: warning
    message: Snippets are still refused, because their risk is above the allowed level.
    fix: Add the NGINX setting annotations-risk-level with the value Critical.
  - id: monitor-without-metrics
    rule: "!self.controller.metrics.serviceMonitor.enabled || self.controller.metrics.enabled"
    fieldPath: [controller, metrics, enabled]
    severity: warning
    message: No ServiceMonitor is made while metrics are off.
    fix: Switch metrics on.
    suggestionExpression: "true"
  - id: proxy-protocol-not-read
    rule: >-
      !('service.beta.kubernetes.io/aws-load-balancer-proxy-protocol' in self.controller.service.annotations)
      || self.controller.config[?'use-proxy-protocol'].orValue(false) in [true, 'true']
    fieldPath: [controller, config]
    severity: warning
    message: The load balancer sends the PROXY protocol and NGINX does not expect it, so every request fails.
    fix: Add the NGINX setting use-proxy-protocol with the value true.
