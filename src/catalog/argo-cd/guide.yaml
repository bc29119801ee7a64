x-groups:
  - title: Access
    properties:
      global.domain:
        title: Host name
        description: Where users reach Argo CD. The Ingress and the login redirects use it.
        type: string
        x-format: dns-subdomain
      server.ingress.enabled:
        title: Ingress
        description: Otherwise, reach it with kubectl port-forward.
        type: boolean
      server.ingress.ingressClassName:
        title: Ingress class
        description: The controller that serves it.
        type: string
        examples: [traefik, alb, nginx]
        x-placeholder: The cluster's default
        x-when: values.server.ingress.enabled
      server.ingress.annotations:
        title: Ingress annotations
        description: Such as the issuer for cert-manager.
        type: object
        x-format: annotations
        x-when: values.server.ingress.enabled
      server.ingress.tls:
        title: TLS at the Ingress
        description: Uses the certificate in the Secret argocd-server-tls.
        type: boolean
        x-when: values.server.ingress.enabled
      configs.params[server.insecure]:
        title: Serve plain HTTP
        description: For an ingress controller or load balancer that ends TLS itself.
        type: [boolean, string]
        default: false
  - title: Users
    properties:
      configs.cm[admin.enabled]:
        title: Built-in admin
        description: Switch it off once single sign-on works.
        type: [boolean, string]
      configs.cm[oidc.config]:
        title: OpenID Connect
        description: Your provider's issuer and client, as YAML.
        type: string
        x-format: multiline
      dex.enabled:
        title: Dex
        description: Needed only for logins through GitHub, SAML or LDAP.
        type: boolean
      configs.rbac[policy.default]:
        title: Role of every user
        description: What anyone who logs in may do.
        type: string
        examples: ["role:readonly"]
        x-placeholder: Nothing
      configs.rbac[policy.csv]:
        title: Roles
        description: "One rule a line, such as: g, platform-team, role:admin"
        type: string
        x-format: multiline
  - title: Syncing
    properties:
      configs.cm[timeout.reconciliation]:
        title: Poll git every
        description: A webhook from your git host makes changes arrive at once.
        type: string
        x-format: duration
      configs.cm[kustomize.buildOptions]:
        title: Kustomize flags
        description: Passed to every kustomize build.
        type: string
        examples: [--enable-helm]
        x-placeholder: None
      configs.cm[exec.enabled]:
        title: Terminal in the browser
        description: Lets users with the exec permission open a shell in a pod.
        type: [boolean, string]
  - title: Availability
    properties:
      redis-ha.enabled:
        title: Replicated Redis
        description: Three Redis pods, which need three nodes.
        type: boolean
      server.replicas:
        title: API server replicas
        description: They serve the web page and the command.
        type: integer
        minimum: 0
      repoServer.replicas:
        title: Repository server replicas
        description: They render manifests, and are the first to run short.
        type: integer
        minimum: 0
      controller.resources:
        title: Controller resources
        description: Its memory grows with the number of objects in all clusters.
        type: object
        x-format: resources

x-presets:
  - id: standard
    title: Standard
    description: One replica of each part, reached by port forwarding.
    values: {}
  - id: ingress
    title: Behind an ingress controller
    description: The controller ends TLS, with the certificate in argocd-server-tls.
    values:
      global:
        domain: argocd.example.com
      configs:
        params:
          server.insecure: true
      server:
        ingress:
          enabled: true
          tls: true
  - id: single-sign-on
    title: With single sign-on
    description: Your Secret argocd-oidc, labelled app.kubernetes.io/part-of=argocd, supplies clientSecret.
    values:
      global:
        domain: argocd.example.com
      configs:
        params:
          server.insecure: true
        cm:
          oidc.config: |
            name: Single sign-on
            issuer: https://login.example.com
            clientID: argocd
            clientSecret: $argocd-oidc:clientSecret
            requestedScopes: [openid, profile, email, groups]
        rbac:
          policy.csv: |
            g, platform-team, role:admin
      server:
        ingress:
          enabled: true
          tls: true
      dex:
        enabled: false
  - id: highly-available
    title: Highly available
    description: Replicated Redis, and two of each server. It needs three nodes.
    values:
      redis-ha:
        enabled: true
      server:
        replicas: 2
      repoServer:
        replicas: 2
      applicationSet:
        replicas: 2

x-validations:
  - id: redirect-loop
    rule: >-
      !self.server.ingress.enabled || self.server.ingress.controller != 'generic' || self.configs.params[?'server.insecure'].orValue(false)
      in [true, 'true'] || '--insecure' in self.server.extraArgs || self.server.ingress.annotations.exists(key,
      key.matches('passthrough|backend-protocol')) || self.server.service.annotations.exists(key, key.matches('serversscheme|upstream-protocol'))
    fieldPath: [configs, params, server.insecure]
    severity: warning
    message: >-
      The ingress controller speaks HTTP to a server that redirects to HTTPS, so browsers see endless redirects.
    fix: Serve plain HTTP, or have the controller pass TLS through.
    suggestionExpression: "true"
  - id: admin-password-not-hashed
    rule: self.configs.secret.argocdServerAdminPassword.matches('^([$]2[abxy]?[$]|<|$)')
    fieldPath: [configs, secret, argocdServerAdminPassword]
    message: This must be a bcrypt hash. With the password itself, no login works.
    fix: "Enter the output of: argocd account bcrypt --password …"
  - id: nobody-can-log-in
    rule: >-
      self.configs.cm['admin.enabled'] in [true, 'true'] || self.configs.cm.exists(key, key in ['oidc.config',
      'dex.config'] || key.startsWith('accounts.'))
    fieldPath: [configs, cm, admin.enabled]
    severity: warning
    message: The admin is off and there is no other way to log in.
    fix: Set up single sign-on first.
    suggestionExpression: "true"
  - id: everyone-is-admin
    rule: self.configs.rbac['policy.default'] != 'role:admin'
    fieldPath: [configs, rbac, policy.default]
    severity: warning
    message: Anyone who can log in controls every cluster, and no rule can take that away.
    fix: Make role:readonly the default, and name the admins under Roles.
    suggestionExpression: "'role:readonly'"
  - id: settings-moved
    rule: >-
      !('config' in self.server) && !('rbacConfig' in self.server) || !versionAtLeast(${appVersion}, '2.10.0')
    fieldPath: [server]
    severity: warning
    message: Nothing reads server.config and server.rbacConfig any more.
    fix: Move their keys to configs.cm and configs.rbac.

x-samples: [example.com]
