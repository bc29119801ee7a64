x-groups:
  - title: Controller
    description: >-
      This chart runs the controller only. The proxies come with each Gateway, and an EnvoyProxy object configures
      them.
    properties:
      crds.enabled:
        title: Install the CRDs
        description: >-
          Those of the Gateway API and of Envoy Gateway. Switch it off where the provider manages the former,
          as on GKE.
        type: boolean
      deployment.replicas:
        title: Replicas
        description: Proxies keep serving without the controller, but learn of no new pods.
        type: integer
        minimum: 0
      podDisruptionBudget.minAvailable:
        title: Pods kept during drains
        description: 0 makes no disruption budget.
        type: [integer, string]
      deployment.envoyGateway.resources:
        title: Resources
        description: For the controller. Its memory grows with the number of routes.
        type: object
        x-format: resources
      config.envoyGateway.logging.level.default:
        title: Log level
        description: For all parts of the controller.
        type: string
        enum: [debug, info, warn, error]
      config.envoyGateway.gateway.controllerName:
        title: Controller name
        description: What a GatewayClass names to be served. Each installation needs its own.
        type: string
  - title: Features
    properties:
      config.envoyGateway.extensionApis[enableBackend]:
        title: Backend objects
        description: Lets routes lead to host names and addresses outside the cluster.
        type: boolean
        default: false
      config.envoyGateway.extensionApis[enableEnvoyPatchPolicy]:
        title: EnvoyPatchPolicy objects
        description: Lets their authors change any part of Envoy's configuration.
        type: boolean
        default: false
      config.envoyGateway.provider[kubernetes].deploy.type:
        title: Proxies run in
        description: The namespace in which each Gateway's proxies are created.
        type: string
        oneOf:
          - { const: ControllerNamespace, title: The controller's namespace }
          - { const: GatewayNamespace, title: The Gateway's namespace }
        default: ControllerNamespace
      config.envoyGateway[rateLimit].backend.type:
        title: Global rate limits
        description: Where the counters that all proxies share are kept.
        type: string
        enum: [Redis]
        x-placeholder: "Off"
      config.envoyGateway[rateLimit].backend.redis.url:
        title: Redis address
        description: Host and port, without a scheme.
        type: string
        examples: ["redis.redis.svc:6379"]
  - title: Cluster
    properties:
      kubernetesClusterDomain:
        title: Cluster domain
        description: Proxies find the controller under it.
        type: string
        x-format: dns-subdomain
      global.imageRegistry:
        title: Image registry
        description: A mirror for all the images.
        type: string
        x-format: image-registry
        x-placeholder: docker.io

x-presets:
  - id: standard
    title: Standard
    description: One controller, with the CRDs.
    values: {}
  - id: highly-available
    title: Highly available
    description: Two controllers and a disruption budget.
    values:
      deployment:
        replicas: 2
      podDisruptionBudget:
        minAvailable: 1
  - id: rate-limits
    title: With global rate limits
    description: Counts requests in a Redis that you run.
    values:
      config:
        envoyGateway:
          rateLimit:
            backend:
              type: Redis
              redis:
                url: redis.example.com:6379
  - id: tenants
    title: Proxies beside their Gateways
    description: Each team's proxies run in its own namespace.
    values:
      config:
        envoyGateway:
          provider:
            kubernetes:
              deploy:
                type: GatewayNamespace

x-validations:
  - id: rate-limit-spelling
    rule: "!('ratelimit' in self.config.envoyGateway)"
    fieldPath: [config, envoyGateway]
    severity: warning
    message: The key ratelimit is ignored, so no rate limit service starts.
    fix: Write rateLimit, with a capital L.
  - id: rate-limit-without-redis
    rule: >-
      self.config.envoyGateway.?rateLimit.?backend.?type.orValue('') != 'Redis' || size(self.config.envoyGateway.?rateLimit.?backend.?redis.orValue({}))
      > 0
    fieldPath: [config, envoyGateway, rateLimit, backend, redis, url]
    message: The controller does not start with a Redis backend that has no address.
    fix: Enter the address of your Redis.
  - id: redis-without-backend
    rule: >-
      self.config.envoyGateway.?rateLimit.?backend.?redis.?url.orValue('') == '' || self.config.envoyGateway.?rateLimit.?backend.?type.orValue('')
      == 'Redis'
    fieldPath: [config, envoyGateway, rateLimit, backend, type]
    message: The controller does not start with a rate limit backend that has no type.
    fix: Choose Redis.
    suggestionExpression: "'Redis'"
  - id: autoscaler-cannot-grow
    rule: "!self.hpa.enabled || self.hpa.maxReplicas > self.hpa.minReplicas"
    fieldPath: [hpa, maxReplicas]
    severity: warning
    message: The autoscaler has no room to add a replica.
    fix: Raise the maximum.
    suggestionExpression: self.hpa.minReplicas + 2

x-samples: [example.com]
