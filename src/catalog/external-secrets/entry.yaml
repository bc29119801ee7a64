title: External Secrets Operator
description: Copies secrets from Vault or a cloud's secret manager into Kubernetes Secrets.
purpose: Security
keywords: eso aws azure gcp
repository: https://charts.external-secrets.io
chart: external-secrets
version: 2.9.0
namespace: external-secrets
docs: https://external-secrets.io
origins: [github.com/external-secrets]
