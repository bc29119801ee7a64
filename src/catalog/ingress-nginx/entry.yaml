title: Ingress NGINX
description: Serves Ingresses with NGINX.
purpose: Ingress
keywords: proxy http
repository: https://kubernetes.github.io/ingress-nginx
chart: ingress-nginx
version: 4.15.1
namespace: ingress-nginx
docs: https://kubernetes.github.io/ingress-nginx/
retired: Maintenance ended in March 2026, and it gets no security fixes. Traefik can serve its Ingresses.
origins: [github.com/kubernetes/ingress-nginx]
