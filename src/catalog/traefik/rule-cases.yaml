acme-with-replicas:
  fires:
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
acme-without-volume:
  fires:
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
      enabled: false
    updateStrategy:
      rollingUpdate:
        maxUnavailable: 1
        maxSurge: 0
    podSecurityContext:
      fsGroup: 65532
      fsGroupChangePolicy: OnRootMismatch
acme-file-permissions:
  fires:
    persistence:
      enabled: true
    podSecurityContext:
      fsGroup: 65532
  clears:
    podSecurityContext:
      fsGroupChangePolicy: OnRootMismatch
unknown-resolver:
  fires:
    ports:
      websecure:
        http:
          tls:
            certResolver: le
host-port-rollout:
  fires:
    deployment:
      kind: DaemonSet
    ports:
      web:
        hostPort: 80
  clears:
    updateStrategy:
      rollingUpdate:
        maxUnavailable: 1
        maxSurge: 0
open-dashboard:
  fires:
    ingressRoute:
      dashboard:
        enabled: true
        entryPoints: [websecure]
  clears:
    ingressRoute:
      dashboard:
        middlewares:
          - name: login
