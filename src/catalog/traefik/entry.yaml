title: Traefik
description: Routes traffic into the cluster, by Ingress, Gateway API or its own routes.
purpose: Ingress
keywords: proxy http
repository: https://traefik.github.io/charts
chart: traefik
version: 41.3.0
namespace: traefik
docs: https://doc.traefik.io/traefik/
origins: [traefik.io, github.com/traefik]
