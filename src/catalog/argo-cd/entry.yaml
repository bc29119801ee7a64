title: Argo CD
description: Keeps the cluster as git describes it.
purpose: Delivery
keywords: argocd gitops
repository: https://argoproj.github.io/argo-helm
chart: argo-cd
version: 10.1.1
namespace: argocd
docs: https://argo-cd.readthedocs.io
origins: [github.com/argoproj]
