redirect-loop:
  fires:
    server:
      ingress:
        enabled: true
admin-password-not-hashed:
  fires:
    configs:
      secret:
        argocdServerAdminPassword: hunter2
  clears:
    configs:
      secret:
        argocdServerAdminPassword: ""
nobody-can-log-in:
  fires:
    configs:
      cm:
        admin.enabled: false
everyone-is-admin:
  fires:
    configs:
      rbac:
        policy.default: role:admin
settings-moved:
  fires:
    server:
      config:
        url: https://argocd.example.org
  clears:
    server:
      config: null
