iam-role-arn:
  fires:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:policy/x
  clears:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/x
shared-owner-id:
  fires:
    policy: sync
    txtOwnerId: ""
  clears:
    txtOwnerId: blue
sync-without-registry:
  fires:
    policy: sync
    registry: noop
txt-prefix-and-suffix:
  fires:
    txtPrefix: a-
    txtSuffix: -b
wildcard-domain-filter:
  fires:
    domainFilters: ["*.example.org"]
no-source:
  fires:
    sources: []
cloudflare-token:
  fires:
    provider:
      name: cloudflare
  clears:
    provider:
      name: cloudflare
    txtOwnerId: my-cluster
    domainFilters: [example.com]
    env:
      - name: CF_API_TOKEN
        valueFrom:
          secretKeyRef:
            name: cloudflare
            key: api-token
