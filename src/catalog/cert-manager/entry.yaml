title: cert-manager
description: Issues and renews TLS certificates, from Let's Encrypt or your own authority.
purpose: Security
keywords: tls acme https letsencrypt
repository: oci://quay.io/jetstack/charts
chart: cert-manager
version: v1.21.1
namespace: cert-manager
docs: https://cert-manager.io/docs/installation/helm/
origins: [cert-manager.io, github.com/cert-manager, github.com/jetstack]
