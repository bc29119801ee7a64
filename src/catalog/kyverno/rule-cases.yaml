exceptions-without-namespace:
  fires:
    features:
      policyExceptions:
        enabled: true
kube-system-checked:
  fires:
    config:
      webhooks:
        namespaceSelector:
          matchExpressions:
            - key: kubernetes.io/metadata.name
              operator: NotIn
              values: [ci]
  clears:
    config:
      webhooks:
        namespaceSelector:
          matchExpressions:
            - key: kubernetes.io/metadata.name
              operator: NotIn
              values: [ci, kube-system]
own-namespace-checked:
  fires:
    config:
      excludeKyvernoNamespace: false
host-network-dns:
  fires:
    admissionController:
      hostNetwork: true
