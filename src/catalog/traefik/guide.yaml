x-groups:
  - title: Basics
    properties:
      deployment.kind:
        title: Runs as
        description: A DaemonSet puts one proxy on every node.
        type: string
        enum: [Deployment, DaemonSet]
      deployment.replicas:
        title: Replicas
        description: With one, traffic stops while its node is drained.
        type: integer
        minimum: 0
        x-when: values.deployment.kind == 'Deployment'
      resources:
        title: Resources
        description: Autoscaling needs a CPU request.
        type: object
        x-format: resources
      ingressClass.isDefaultClass:
        title: Default ingress class
        description: Also serves Ingresses that name no class.
        type: boolean
  - title: Exposure
    properties:
      service.spec[type]:
        title: Service type
        description: How traffic from outside reaches the proxy.
        type: string
        enum: [LoadBalancer, NodePort, ClusterIP]
      service.annotations:
        title: Service annotations
        description: Settings for the cloud's load balancer, or an address from MetalLB.
        type: object
        x-format: annotations
      service.spec[externalTrafficPolicy]:
        title: Client addresses
        description: Local keeps the client's address, and uses only nodes that run a proxy.
        type: string
        enum: [Cluster, Local]
        default: Cluster
      ports.web.http.redirections.entryPoint[to]:
        title: Redirect HTTP to
        description: The entry point that plain HTTP is sent on to.
        type: string
        examples: [websecure]
        x-placeholder: No redirect
      ports.websecure.proxyProtocol.trustedIPs:
        title: Trust the PROXY protocol from
        description: The load balancer's address ranges, where it sends that header on HTTPS.
        type: array
        items:
          type: string
  - title: Routes
    properties:
      providers.kubernetesIngress.enabled:
        title: Ingresses
        description: Serves standard Ingress objects.
        type: boolean
      providers.kubernetesGateway.enabled:
        title: Gateway API
        description: Serves HTTPRoutes. The Gateway API's CRDs must be installed.
        type: boolean
      providers.kubernetesIngressNGINX.enabled:
        title: Ingresses written for NGINX
        description: Serves the class nginx, and understands its common annotations.
        type: boolean
      providers.kubernetesCRD.allowCrossNamespace:
        title: References across namespaces
        description: Lets an IngressRoute use another namespace's Services and middlewares.
        type: boolean
  - title: Certificates
    description: Only for Traefik's own ACME client. With cert-manager, leave these as they are.
    properties:
      certificatesResolvers:
        title: Resolvers
        description: Each has an acme section with an email, a storage file and a challenge.
        type: object
        x-format: yaml
      persistence.enabled:
        title: Keep certificates on a volume
        description: Otherwise each restart asks for them all again.
        type: boolean
  - title: Logs and metrics
    properties:
      log.level:
        title: Log level
        description: DEBUG tells why a route was not built.
        type: string
        enum: [TRACE, DEBUG, INFO, WARN, ERROR, FATAL, PANIC]
      accessLog.enabled:
        title: Access log
        description: Writes a line for each request.
        type: boolean
      metrics.prometheus.serviceMonitor.enabled:
        title: ServiceMonitor
        description: >-
          Has the Prometheus operator scrape it. The chart makes it only with monitoring.coreos.com/v1 among the
          extra API versions.
        type: boolean

x-presets:
  - id: standard
    title: Standard
    description: Two proxies behind a load balancer, with HTTP redirected to HTTPS.
    values:
      deployment:
        replicas: 2
      ports:
        web:
          http:
            redirections:
              entryPoint:
                to: websecure
                scheme: https
                permanent: true
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
  - id: aws-nlb
    title: Amazon EKS with a network load balancer
    description: A public NLB that sends straight to the pods. It needs the AWS Load Balancer Controller.
    values:
      deployment:
        replicas: 2
      ports:
        web:
          http:
            redirections:
              entryPoint:
                to: websecure
                scheme: https
                permanent: true
      resources:
        requests:
          cpu: 100m
          memory: 128Mi
      service:
        annotations:
          service.beta.kubernetes.io/aws-load-balancer-type: external
          service.beta.kubernetes.io/aws-load-balancer-nlb-target-type: ip
          service.beta.kubernetes.io/aws-load-balancer-scheme: internet-facing
  - id: host-ports
    title: No load balancer
    description: A proxy on ports 80 and 443 of every node.
    values:
      deployment:
        kind: DaemonSet
      service:
        spec:
          type: ClusterIP
      ports:
        web:
          hostPort: 80
        websecure:
          hostPort: 443
      updateStrategy:
        rollingUpdate:
          maxUnavailable: 1
          maxSurge: 0
  - id: gateway-api
    title: Gateway API
    description: A Gateway on HTTP that takes routes from every namespace.
    values:
      deployment:
        replicas: 2
      providers:
        kubernetesGateway:
          enabled: true
      gateway:
        listeners:
          web:
            namespacePolicy:
              from: All
  - id: from-ingress-nginx
    title: In place of Ingress NGINX
    description: Serves existing Ingresses of the class nginx. Keep that IngressClass when you remove NGINX.
    values:
      deployment:
        replicas: 2
      providers:
        kubernetesIngressNGINX:
          enabled: true
  - id: lets-encrypt
    title: Let's Encrypt without cert-manager
    description: One proxy that gets its own certificates and keeps them on a volume.
    values:
      certificatesResolvers:
        letsencrypt:
          acme:
            email: admin@example.com
            storage: /data/acme.json
            tlsChallenge: true
      ports:
        websecure:
          http:
            tls:
              certResolver: letsencrypt
      persistence:
        enabled: true
      updateStrategy:
        rollingUpdate:
          maxUnavailable: 1
          maxSurge: 0
      podSecurityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch

x-validations:
  - id: acme-with-replicas
    rule: >-
      self.deployment.replicas <= 1 || !self.certificatesResolvers.exists(name, 'acme' in self.certificatesResolvers[name])
    fieldPath: [deployment, replicas]
    severity: warning
    message: Proxies do not share ACME certificates or challenges, so issuing fails at random.
    fix: Run one replica, or get certificates from cert-manager.
    suggestionExpression: "1"
  - id: acme-without-volume
    rule: >-
      self.persistence.enabled || !self.certificatesResolvers.exists(name, 'acme' in self.certificatesResolvers[name])
    fieldPath: [persistence, enabled]
    severity: warning
    message: Certificates are lost on each restart, which soon runs into Let's Encrypt's rate limits.
    fix: Keep them on a volume.
    suggestionExpression: "true"
  - id: acme-file-permissions
    rule: >-
      !self.persistence.enabled || !('fsGroup' in self.podSecurityContext) || self.podSecurityContext.?fsGroupChangePolicy.orValue('')
      == 'OnRootMismatch' || size(self.deployment.initContainers) > 0
    fieldPath: [podSecurityContext]
    severity: warning
    message: Each mount makes acme.json readable by the group, and Traefik then skips the resolver.
    fix: Set fsGroupChangePolicy to OnRootMismatch.
  - id: unknown-resolver
    rule: >-
      self.ports.websecure.http.tls.certResolver == '' || self.ports.websecure.http.tls.certResolver in self.certificatesResolvers
      || self.additionalArguments.exists(flag, flag.matches('(?i)certificatesresolvers'))
    fieldPath: [ports, websecure, http, tls, certResolver]
    severity: warning
    message: No resolver has this name, so routes get the self-signed default certificate.
    fix: Add it under Resolvers, or clear the name.
    suggestionExpression: "''"
  - id: host-port-rollout
    rule: >-
      self.deployment.kind != 'DaemonSet' || self.updateStrategy.type != 'RollingUpdate' || self.updateStrategy.rollingUpdate.maxUnavailable
      != 0 || !self.ports.exists(name, 'hostPort' in self.ports[name])
    fieldPath: [updateStrategy, rollingUpdate, maxUnavailable]
    severity: warning
    message: "An update never ends: the new pod waits for the host port that the old one holds."
    fix: Set maxUnavailable to 1 and maxSurge to 0.
  - id: open-dashboard
    rule: >-
      !self.ingressRoute.dashboard.enabled || size(self.ingressRoute.dashboard.middlewares) > 0 || !self.ingressRoute.dashboard.entryPoints.exists(name,
      name in ['web', 'websecure'])
    fieldPath: [ingressRoute, dashboard, middlewares]
    severity: warning
    message: The dashboard is on a public entry point without a login.
    fix: Add a middleware that asks for one, or keep to the entry point traefik.

x-samples: [example.com]
