# The public corpus. Each folder lists its parts: a place in the folder, and the commit and path that fill it.
commits:
  argo-helm: argoproj/argo-helm@af0a9310bacbaa4636018dfe22c801a6d33a5c43
  autoscaler: kubernetes/autoscaler@55c37cd5eb550756c5ccc5a89e9068d77797e575
  aws-ebs-csi-driver: kubernetes-sigs/aws-ebs-csi-driver@429e202e589798e55c0f8ddcc81b2850b7f000d0
  bitnami: bitnami/charts@5165628ae06697f8f68a670bef7739d93c4b7f44
  cert-manager: cert-manager/cert-manager@2d0d7f7f74241a9cbf79f0e2a7bb247238ee09fd
  cluster-autoscaler-9.43.2: kubernetes/autoscaler@c361adb7e667258b1efecabdcd59ff733486f023
  cluster-proportional-autoscaler: kubernetes-sigs/cluster-proportional-autoscaler@5a5dd5a15c16e5435ec020cce319faab2206adae
  coredns: coredns/helm@caac03169738feb17b42e110c211f249fa7cf026
  csi-driver-nfs: kubernetes-csi/csi-driver-nfs@d3b27c00743a5317325107c1d2fb8fd4cf057a16
  dandy: DandyDeveloper/charts@6224454507be15acba7a619c33fa6148a06bcf85
  descheduler: kubernetes-sigs/descheduler@7d2b28bf2b6a12810317936d909af0270ff38fa3
  external-dns: kubernetes-sigs/external-dns@2bf1bf8af2b70f23579f9147c1f7e9394f7f83d5
  grafana: grafana/helm-charts@7a0ab968961a165318ab95ff678908c3b9bc3240
  grafana-community: grafana-community/helm-charts@3386a1156177c6bcd7fdb1ad4c6b1dda094296e0
  ingress-nginx: kubernetes/ingress-nginx@dbb11b92ddb77bee9c35e462479129354c84f939
  kops-1.30.4: kubernetes/kops@624e9ede473ef940c03644e21056035cb27586a9
  kops-1.32.4: kubernetes/kops@52805dc85bb99be21a4e6fc5721fbd8796faf8a2
  kops-1.34.3: kubernetes/kops@1c2beaa0f8ea266de428b5cfcfa6de3c3030c987
  kops-1.36.2: kubernetes/kops@f336152672adaa587e543387d01f8c5da04ebbe9
  kubespray-2.31.0: kubernetes-sigs/kubespray@1c9add48975060f45396b34d8e022c30d7f80dab
  kyverno: kyverno/kyverno@ead0a548e9b0e8746c6175abb53f8edff0aa5f1e
  metallb: metallb/metallb@7938d3f89b8bd808dae2e42d97d6ae7e18e9ed54
  metrics-server: kubernetes-sigs/metrics-server@5ed5d3a2cf940a8c7541cfbac19af822f4c97844
  minio: minio/minio@7aac2a2c5b7c882e68c1ce017d8256be2feea27f
  node-feature-discovery: kubernetes-sigs/node-feature-discovery@76e6cc8cc0d54b8bce037098b72611ffdf66ef5a
  openreports: openreports/reports-api@769d97879794167439427e472eeaa4b936d628e2
  prometheus: prometheus-community/helm-charts@cf408a290aec489277a94450bb3511432477a53a
  traefik: traefik/traefik-helm-chart@a8a66d0098703627b2cf352c66b1725c196a734a

folders:
  charts/kubernetes+cluster-autoscaler: { .: autoscaler:cluster-autoscaler/charts/cluster-autoscaler }
  charts/kubernetes+vertical-pod-autoscaler: { .: autoscaler:vertical-pod-autoscaler/charts/vertical-pod-autoscaler }
  charts/kubernetes-sigs+metrics-server: { .: metrics-server:charts/metrics-server }
  charts/kubernetes-sigs+cluster-proportional-autoscaler:
    { .: cluster-proportional-autoscaler:charts/cluster-proportional-autoscaler }
  charts/coredns+coredns: { .: coredns:charts/coredns }
  charts/kubernetes-sigs+external-dns: { .: external-dns:charts/external-dns }
  charts/kubernetes+ingress-nginx: { .: ingress-nginx:charts/ingress-nginx }
  charts/cert-manager+cert-manager: { .: cert-manager:deploy/charts/cert-manager }
  charts/metallb+metallb: { .: metallb:charts/metallb }
  charts/traefik+traefik: { .: traefik:traefik }
  charts/traefik+hub-manager: { .: traefik:hub-manager }
  charts/prometheus-community+kube-prometheus-stack:
    .: prometheus:charts/kube-prometheus-stack
    charts/kube-state-metrics: prometheus:charts/kube-state-metrics
    charts/prometheus-node-exporter: prometheus:charts/prometheus-node-exporter
    charts/grafana: grafana-community:charts/grafana
    charts/prometheus-windows-exporter: prometheus:charts/prometheus-windows-exporter
  charts/prometheus-community+prometheus:
    .: prometheus:charts/prometheus
    charts/alertmanager: prometheus:charts/alertmanager
    charts/kube-state-metrics: prometheus:charts/kube-state-metrics
    charts/prometheus-node-exporter: prometheus:charts/prometheus-node-exporter
    charts/prometheus-pushgateway: prometheus:charts/prometheus-pushgateway
  charts/prometheus-community+alertmanager: { .: prometheus:charts/alertmanager }
  charts/prometheus-community+kube-state-metrics: { .: prometheus:charts/kube-state-metrics }
  charts/prometheus-community+prometheus-node-exporter: { .: prometheus:charts/prometheus-node-exporter }
  charts/prometheus-community+prometheus-adapter: { .: prometheus:charts/prometheus-adapter }
  charts/prometheus-community+prometheus-blackbox-exporter: { .: prometheus:charts/prometheus-blackbox-exporter }
  charts/prometheus-community+prometheus-pushgateway: { .: prometheus:charts/prometheus-pushgateway }
  charts/prometheus-community+prometheus-operator-crds: { .: prometheus:charts/prometheus-operator-crds }
  charts/prometheus-community+prometheus-windows-exporter: { .: prometheus:charts/prometheus-windows-exporter }
  charts/prometheus-community+prometheus-operator-admission-webhook:
    { .: prometheus:charts/prometheus-operator-admission-webhook }
  charts/prometheus-community+prometheus-postgres-exporter: { .: prometheus:charts/prometheus-postgres-exporter }
  charts/argoproj+argo-cd:
    .: argo-helm:charts/argo-cd
    charts/redis-ha: dandy:charts/redis-ha
  charts/argoproj+argo-events: { .: argo-helm:charts/argo-events }
  charts/argoproj+argo-rollouts: { .: argo-helm:charts/argo-rollouts }
  charts/argoproj+argo-workflows: { .: argo-helm:charts/argo-workflows }
  charts/argoproj+argocd-apps: { .: argo-helm:charts/argocd-apps }
  charts/argoproj+argocd-image-updater: { .: argo-helm:charts/argocd-image-updater }
  charts/kubernetes-sigs+descheduler: { .: descheduler:charts/descheduler }
  charts/kubernetes-sigs+aws-ebs-csi-driver: { .: aws-ebs-csi-driver:charts/aws-ebs-csi-driver }
  charts/grafana-community+grafana: { .: grafana-community:charts/grafana }
  charts/grafana-community+loki:
    .: grafana-community:charts/loki
    charts/minio: minio:helm/minio
    charts/rollout-operator: grafana:charts/rollout-operator
  charts/grafana-community+tempo: { .: grafana-community:charts/tempo }
  charts/grafana-community+tempo-distributed:
    .: grafana-community:charts/tempo-distributed
    charts/agent-operator: grafana:charts/agent-operator
    charts/rollout-operator: grafana:charts/rollout-operator
  charts/grafana-community+synthetic-monitoring-agent: { .: grafana-community:charts/synthetic-monitoring-agent }
  charts/kubernetes-csi+csi-driver-nfs: { .: csi-driver-nfs:charts/latest/csi-driver-nfs }
  charts/kubernetes-sigs+node-feature-discovery: { .: node-feature-discovery:deployment/helm/node-feature-discovery }
  charts/kyverno+kyverno:
    .: kyverno:charts/kyverno
    charts/openreports: openreports:charts/openreports
  charts/kyverno+kyverno-policies: { .: kyverno:charts/kyverno-policies }
  charts/bitnami+cert-manager:
    .: bitnami:bitnami/cert-manager
    charts/common: bitnami:bitnami/common
  charts/bitnami+cilium:
    .: bitnami:bitnami/cilium
    charts/etcd: bitnami:bitnami/etcd
    charts/common: bitnami:bitnami/common
  charts/bitnami+contour:
    .: bitnami:bitnami/contour
    charts/common: bitnami:bitnami/common
  charts/bitnami+external-dns:
    .: bitnami:bitnami/external-dns
    charts/common: bitnami:bitnami/common
  charts/bitnami+kube-prometheus:
    .: bitnami:bitnami/kube-prometheus
    charts/node-exporter: bitnami:bitnami/node-exporter
    charts/kube-state-metrics: bitnami:bitnami/kube-state-metrics
    charts/common: bitnami:bitnami/common
  charts/bitnami+metallb:
    .: bitnami:bitnami/metallb
    charts/common: bitnami:bitnami/common
  charts/bitnami+metrics-server:
    .: bitnami:bitnami/metrics-server
    charts/common: bitnami:bitnami/common
  charts/bitnami+nginx-ingress-controller:
    .: bitnami:bitnami/nginx-ingress-controller
    charts/common: bitnami:bitnami/common
  charts/bitnami+sealed-secrets:
    .: bitnami:bitnami/sealed-secrets
    charts/common: bitnami:bitnami/common
  charts/bitnami+thanos:
    .: bitnami:bitnami/thanos
    charts/minio: bitnami:bitnami/minio
    charts/common: bitnami:bitnami/common
  charts/bitnami+redis:
    .: bitnami:bitnami/redis
    charts/common: bitnami:bitnami/common
  charts/bitnami+postgresql:
    .: bitnami:bitnami/postgresql
    charts/common: bitnami:bitnami/common
  cluster-autoscaler-9.43.2: { .: cluster-autoscaler-9.43.2:charts/cluster-autoscaler }
  kubespray: { .: kubespray-2.31.0:. }
  kops:
    upup/models/cloudup/resources/addons: kops-1.36.2:upup/models/cloudup/resources/addons
    tests/integration/update_cluster: kops-1.36.2:tests/integration/update_cluster
  kops-1.34.3:
    upup/models/cloudup/resources/addons: kops-1.34.3:upup/models/cloudup/resources/addons
    tests/integration/update_cluster: kops-1.34.3:tests/integration/update_cluster
  kops-1.32.4:
    upup/models/cloudup/resources/addons: kops-1.32.4:upup/models/cloudup/resources/addons
    tests/integration/update_cluster: kops-1.32.4:tests/integration/update_cluster
  kops-1.30.4:
    upup/models/cloudup/resources/addons: kops-1.30.4:upup/models/cloudup/resources/addons
    tests/integration/update_cluster: kops-1.30.4:tests/integration/update_cluster
