# The public corpus. Each folder lists its parts: a place in the folder, and the commit and path that fill it.
# A chart archive is unpacked.
commits:
  alloy-1.11.1: grafana/alloy@233907cff225ce253f812bdfc14138dac1fa0cd2
  argo-cd-3.5.1: argoproj/argo-cd@109ca7ca71139e514114499d294a492e7910a965
  argo-helm: argoproj/argo-helm@af0a9310bacbaa4636018dfe22c801a6d33a5c43
  argo-rollouts-2.17.0: argoproj/argo-helm@cd6570128151b4ae132aefb10f80545fbeba9c11
  argo-rollouts-2.34.1: argoproj/argo-helm@9892e505f17a24fd13e1aef8248222e141887201
  argo-rollouts-2.41.0: argoproj/argo-helm@8796aeaa82428f96c3a20293f75a1a805f99d32b
  autoscaler: kubernetes/autoscaler@55c37cd5eb550756c5ccc5a89e9068d77797e575
  aws-ebs-csi-driver: kubernetes-sigs/aws-ebs-csi-driver@429e202e589798e55c0f8ddcc81b2850b7f000d0
  aws-ebs-csi-driver-2.32.0: kubernetes-sigs/aws-ebs-csi-driver@1a3036815750dc6894b1f2969f373831e972dcf6
  aws-ebs-csi-driver-2.64.0: kubernetes-sigs/aws-ebs-csi-driver@9767d8523ae16f864f027f90cb952bd0e46c4b93
  aws-load-balancer-controller-3.5.0: aws/eks-charts@5239609242f3430be50fb0b714a24d3ef2b47983
  bitnami: bitnami/charts@5165628ae06697f8f68a670bef7739d93c4b7f44
  bitwarden-sdk-server: external-secrets/bitwarden-sdk-server@7a50945e81719464b40354d5a0b77b9288b0006f
  cert-manager: cert-manager/cert-manager@2d0d7f7f74241a9cbf79f0e2a7bb247238ee09fd
  cert-manager-1.21.1: cert-manager/cert-manager@24e33194fb39488eff2bbf10c6dc640f407cad44
  cilium-1.20.0: cilium/charts@009b5e9582173785abfdedb3fda7a26d85ab7aca
  cluster-autoscaler-9.43.2: kubernetes/autoscaler@c361adb7e667258b1efecabdcd59ff733486f023
  cluster-autoscaler-9.59.0: kubernetes/autoscaler@5a0b98e45f896e98132737240ac131a519d3b33d
  cluster-proportional-autoscaler: kubernetes-sigs/cluster-proportional-autoscaler@5a5dd5a15c16e5435ec020cce319faab2206adae
  coredns: coredns/helm@caac03169738feb17b42e110c211f249fa7cf026
  csi-driver-nfs: kubernetes-csi/csi-driver-nfs@d3b27c00743a5317325107c1d2fb8fd4cf057a16
  dandy: DandyDeveloper/charts@6224454507be15acba7a619c33fa6148a06bcf85
  descheduler: kubernetes-sigs/descheduler@7d2b28bf2b6a12810317936d909af0270ff38fa3
  descheduler-0.36.0: kubernetes-sigs/descheduler@3588dacd57d72d8bb18b68bb8fa7b0438e3659cc
  envoy-gateway-1.9.0: envoyproxy/gateway@39763b1c07ec30a5526fe70434a2cfe4181de642
  external-dns: kubernetes-sigs/external-dns@2bf1bf8af2b70f23579f9147c1f7e9394f7f83d5
  external-dns-1.14.3: kubernetes-sigs/external-dns@1bc685774ed38e8b91a8a4529997bbde2593d052
  external-dns-1.21.1: kubernetes-sigs/external-dns@9f26451346774099a8b3e3e5cc46a53bf2fd1461
  external-dns-1.8.0: kubernetes-sigs/external-dns@47adf3aaa22aac6edc232f6e4592992f3dfcf99b
  external-secrets-2.9.0: external-secrets/external-secrets@cc5bfbc2234ace9cb0caff4ea89c435cf517b27b
  fluent-bit-0.15.13: fluent/helm-charts@25c5950f888d413f11299376fd0b168687395402
  fluent-bit-0.33.0: fluent/helm-charts@73c0e2b6ae881be93d16164fd2596cbfab0913c6
  fluent-bit-0.58.1: fluent/helm-charts@22a564dc85600c67d97e01a5b4cdf3b829292529
  flux-helm-controller-1.6.3: fluxcd/helm-controller@372c34e2b4a455d24ef6cbb8321c82c4533dbbd8
  flux-kustomize-controller-1.9.4: fluxcd/kustomize-controller@1324b615da01038e2859cbcde604bd5434f21933
  flux-source-controller-1.9.1: fluxcd/source-controller@092bcff3c9c3f258a44310507201d295ff294ba6
  frr-k8s-0.0.25: metallb/frr-k8s@fc9b433c54374deeb461db3bd8ea91084e589837
  grafana: grafana/helm-charts@7a0ab968961a165318ab95ff678908c3b9bc3240
  grafana-10.5.15: grafana/helm-charts@570b7560be8503a031a470cf81a7dfaf865ed5b5
  grafana-6.60.1: grafana/helm-charts@2b54123ee48790eb5fefb94154884e945cd5e20e
  grafana-community: grafana-community/helm-charts@3386a1156177c6bcd7fdb1ad4c6b1dda094296e0
  ingress-nginx: kubernetes/ingress-nginx@dbb11b92ddb77bee9c35e462479129354c84f939
  ingress-nginx-4.15.1: kubernetes/ingress-nginx@0a5901f3c64f11e92e487799b8da3f00cca37515
  karpenter-1.14.1: aws/karpenter-provider-aws@1d927085dd81a9df9301e613f371dac5b4d16bfe
  keda-2.20.2: kedacore/charts@1444d00d90d7668cf7f53f270777d039371d90d0
  kops-1.30.4: kubernetes/kops@624e9ede473ef940c03644e21056035cb27586a9
  kops-1.32.4: kubernetes/kops@52805dc85bb99be21a4e6fc5721fbd8796faf8a2
  kops-1.34.3: kubernetes/kops@1c2beaa0f8ea266de428b5cfcfa6de3c3030c987
  json-schema-tests: json-schema-org/JSON-Schema-Test-Suite@44401e0c046704b476ec9d2e2fccdaee618f259d
  kops-1.36.2: kubernetes/kops@f336152672adaa587e543387d01f8c5da04ebbe9
  kube-prometheus-stack-88.5.3: prometheus-community/helm-charts@ea930baeebeba39f56d6b44e351f23b2a072a600
  kube-state-metrics-4.20.2: prometheus-community/helm-charts@e7f89114522c39605a054d4decfe8cb116c14e9a
  kube-state-metrics-5.22.0: prometheus-community/helm-charts@c45f8fb79f8708250b8a9d0bb417a7abc97229c0
  kube-state-metrics-8.4.0: prometheus-community/helm-charts@1982f1c5828920f5d4ea5d04956169e81f8c5129
  gitops-billimek: billimek/k8s-gitops@ff56e2511d273f5bea4cd07a1b442f5e89c0e035
  gitops-flux-example: fluxcd/flux2-kustomize-helm-example@4f1a5b1051b469108d1bdf0ebec6c814427e3834
  gitops-home-ops: onedr0p/home-ops@d9078e4dd52174ad68a4408ca3398f731b2f889e
  gitops-homelab-infra: NX211/homelab-infra@01c8f2030b70159802cb9fdb651b368df66f84df
  gitops-homelab-k8s: XuhuiSun95/homelab-k8s@cccf024579299e65156b97645223825bb901d46e
  kubespray-2.31.0: kubernetes-sigs/kubespray@1c9add48975060f45396b34d8e022c30d7f80dab
  kyverno: kyverno/kyverno@ead0a548e9b0e8746c6175abb53f8edff0aa5f1e
  kyverno-3.9.0: kyverno/kyverno@ee97ce09538b09b6f1b03853cc41a62654d6a58f
  longhorn-1.12.1: longhorn/longhorn@f349c091c50700cb6cb8a4df8aaa29ea214bdd48
  metallb: metallb/metallb@7938d3f89b8bd808dae2e42d97d6ae7e18e9ed54
  metallb-0.16.1: metallb/metallb@791dfcc63ced7a6b3e869131eae75e645150fff0
  metrics-server: kubernetes-sigs/metrics-server@5ed5d3a2cf940a8c7541cfbac19af822f4c97844
  metrics-server-3.13.1: kubernetes-sigs/metrics-server@842dcc8c42f22cc19f10c7d5f2d32a9f4b6013b0
  minio: minio/minio@7aac2a2c5b7c882e68c1ce017d8256be2feea27f
  node-feature-discovery: kubernetes-sigs/node-feature-discovery@76e6cc8cc0d54b8bce037098b72611ffdf66ef5a
  openreports: openreports/reports-api@769d97879794167439427e472eeaa4b936d628e2
  opentelemetry-collector-0.170.0: open-telemetry/opentelemetry-helm-charts@f5178cb97987004b474867a99e081be59b7f9bab
  prometheus: prometheus-community/helm-charts@cf408a290aec489277a94450bb3511432477a53a
  prometheus-blackbox-exporter-11.17.2: prometheus-community/helm-charts@a66a3d5b35a1edcb6670f4dd27c395b7d9784086
  prometheus-blackbox-exporter-9.0.0: prometheus-community/helm-charts@b7c6bc5f1928ce611d49a33156d0728cd3cdc191
  prometheus-node-exporter-4.3.1: prometheus-community/helm-charts@97bc2e739d04b0b6fe9ad9a2091db1c06087185a
  prometheus-node-exporter-4.30.2: prometheus-community/helm-charts@84c9334d07cfdf7478dd5ac842276dc5eef81965
  prometheus-node-exporter-4.56.1: prometheus-community/helm-charts@8b8e639cac80a3001412f187060068978f649a55
  prometheus-pushgateway-1.19.0: prometheus-community/helm-charts@9f66e2641ee968782cdd92e712b0daed60f15d74
  prometheus-pushgateway-2.7.0: prometheus-community/helm-charts@abe918aa894e7a8a3fc0d700d4608cf46d710871
  prometheus-pushgateway-3.8.0: prometheus-community/helm-charts@4fa56e1c264a2a7e8030af068dcccd4400dd620c
  redis-ha-4.29.1: DandyDeveloper/charts@ef60e7bb6f5ece0071d5c69d160fec3c40cad088
  redis-ha-4.34.7: DandyDeveloper/charts@e46bff75df29a8c76a6acc49e22b0ee7c0f23af0
  redis-ha-4.38.0: DandyDeveloper/charts@2e2539a8960ead2c268f48bdde3b2cdf2b2f1ac8
  reloader-2.2.16: stakater/Reloader@655a2b3814baadb69d3d1e105242d6cc8875d7cb
  reports-server-pages: kyverno/reports-server@e6e191e81501c17093017230ceaafdcd049dcc5a
  traefik: traefik/traefik-helm-chart@a8a66d0098703627b2cf352c66b1725c196a734a
  traefik-15.2.0: traefik/traefik-helm-chart@ec0475156f49debfedc7d9940d83bebe07e73061
  traefik-9.10.2: traefik/traefik-helm-chart@4729f7b104abca9f7f268f798e000ba0c1cac308
  vault-helm-0.22.1: hashicorp/vault-helm@5d7014c7bbaba9efe87dbd747b4461fec889d77b
  vault-helm-0.34.1: hashicorp/vault-helm@aa1c92e4adddbce9660e536dfe5222a88eda6d52
  vault-helm-0.9.0: hashicorp/vault-helm@7b5e08c4a879e269cc24d935d932160af42afac4
  velero-12.1.0: vmware-tanzu/helm-charts@73466ca986bbfe34dbd5c30bbf7d62d545d634a2
  velero-2.15.0: vmware-tanzu/helm-charts@d90d2dca9be43187ed3b0334ef89ab468453b8f0
  velero-4.1.3: vmware-tanzu/helm-charts@6696b40185b33d75d1dc6eec406f1727e2ede702

folders:
  bumps/argo-rollouts-2.17.0: { .: argo-rollouts-2.17.0:charts/argo-rollouts }
  bumps/argo-rollouts-2.34.1: { .: argo-rollouts-2.34.1:charts/argo-rollouts }
  bumps/argo-rollouts-2.41.0: { .: argo-rollouts-2.41.0:charts/argo-rollouts }
  bumps/aws-ebs-csi-driver-2.32.0: { .: aws-ebs-csi-driver-2.32.0:charts/aws-ebs-csi-driver }
  bumps/aws-ebs-csi-driver-2.64.0: { .: aws-ebs-csi-driver-2.64.0:charts/aws-ebs-csi-driver }
  bumps/external-dns-1.14.3: { .: external-dns-1.14.3:charts/external-dns }
  bumps/external-dns-1.21.1: { .: external-dns-1.21.1:charts/external-dns }
  bumps/external-dns-1.8.0: { .: external-dns-1.8.0:charts/external-dns }
  bumps/fluent-bit-0.15.13: { .: fluent-bit-0.15.13:charts/fluent-bit }
  bumps/fluent-bit-0.33.0: { .: fluent-bit-0.33.0:charts/fluent-bit }
  bumps/fluent-bit-0.58.1: { .: fluent-bit-0.58.1:charts/fluent-bit }
  bumps/grafana-10.5.15: { .: grafana-10.5.15:charts/grafana }
  bumps/grafana-6.60.1: { .: grafana-6.60.1:charts/grafana }
  bumps/kube-state-metrics-4.20.2: { .: kube-state-metrics-4.20.2:charts/kube-state-metrics }
  bumps/kube-state-metrics-5.22.0: { .: kube-state-metrics-5.22.0:charts/kube-state-metrics }
  bumps/kube-state-metrics-8.4.0: { .: kube-state-metrics-8.4.0:charts/kube-state-metrics }
  bumps/prometheus-blackbox-exporter-11.17.2:
    { .: prometheus-blackbox-exporter-11.17.2:charts/prometheus-blackbox-exporter }
  bumps/prometheus-blackbox-exporter-9.0.0:
    { .: prometheus-blackbox-exporter-9.0.0:charts/prometheus-blackbox-exporter }
  bumps/prometheus-node-exporter-4.3.1: { .: prometheus-node-exporter-4.3.1:charts/prometheus-node-exporter }
  bumps/prometheus-node-exporter-4.30.2: { .: prometheus-node-exporter-4.30.2:charts/prometheus-node-exporter }
  bumps/prometheus-node-exporter-4.56.1: { .: prometheus-node-exporter-4.56.1:charts/prometheus-node-exporter }
  bumps/prometheus-pushgateway-1.19.0: { .: prometheus-pushgateway-1.19.0:charts/prometheus-pushgateway }
  bumps/prometheus-pushgateway-2.7.0: { .: prometheus-pushgateway-2.7.0:charts/prometheus-pushgateway }
  bumps/prometheus-pushgateway-3.8.0: { .: prometheus-pushgateway-3.8.0:charts/prometheus-pushgateway }
  bumps/redis-ha-4.29.1: { .: redis-ha-4.29.1:charts/redis-ha }
  bumps/redis-ha-4.34.7: { .: redis-ha-4.34.7:charts/redis-ha }
  bumps/redis-ha-4.39.0: { .: dandy:charts/redis-ha }
  bumps/traefik-15.2.0: { .: traefik-15.2.0:traefik }
  bumps/traefik-41.3.0: { .: traefik:traefik }
  bumps/traefik-9.10.2: { .: traefik-9.10.2:traefik }
  bumps/vault-helm-0.22.1: { .: vault-helm-0.22.1:. }
  bumps/vault-helm-0.34.1: { .: vault-helm-0.34.1:. }
  bumps/vault-helm-0.9.0: { .: vault-helm-0.9.0:. }
  bumps/velero-12.1.0: { .: velero-12.1.0:charts/velero }
  bumps/velero-2.15.0: { .: velero-2.15.0:charts/velero }
  bumps/velero-4.1.3: { .: velero-4.1.3:charts/velero }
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
  json-schema-tests:
    draft4: json-schema-tests:tests/draft4
    draft6: json-schema-tests:tests/draft6
    draft7: json-schema-tests:tests/draft7
    draft2019-09: json-schema-tests:tests/draft2019-09
    draft2020-12: json-schema-tests:tests/draft2020-12
  gitops/flux2-kustomize-helm-example: { .: gitops-flux-example:. }
  gitops/home-ops: { .: gitops-home-ops:. }
  gitops/homelab-infra: { .: gitops-homelab-infra:. }
  gitops/homelab-k8s: { .: gitops-homelab-k8s:. }
  gitops/k8s-gitops: { .: gitops-billimek:. }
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
  catalog/cert-manager: { .: cert-manager-1.21.1:deploy/charts/cert-manager }
  catalog/external-dns: { .: external-dns-1.21.1:charts/external-dns }
  catalog/external-secrets:
    .: external-secrets-2.9.0:deploy/charts/external-secrets
    charts/bitwarden-sdk-server: bitwarden-sdk-server:deploy/charts/bitwarden-sdk-server
  catalog/traefik: { .: traefik:traefik }
  catalog/envoy-gateway:
    .: envoy-gateway-1.9.0:charts/gateway-helm
    values.yaml: envoy-gateway-1.9.0:charts/gateway-helm/values.tmpl.yaml
  catalog/ingress-nginx: { .: ingress-nginx-4.15.1:charts/ingress-nginx }
  catalog/aws-load-balancer-controller: { .: aws-load-balancer-controller-3.5.0:stable/aws-load-balancer-controller }
  catalog/aws-ebs-csi-driver: { .: aws-ebs-csi-driver-2.64.0:charts/aws-ebs-csi-driver }
  catalog/karpenter: { .: karpenter-1.14.1:charts/karpenter }
  catalog/kube-prometheus-stack:
    .: kube-prometheus-stack-88.5.3:charts/kube-prometheus-stack
    charts/kube-state-metrics: prometheus:charts/kube-state-metrics
    charts/prometheus-node-exporter: prometheus:charts/prometheus-node-exporter
    charts/grafana: grafana-community:charts/grafana
    charts/prometheus-windows-exporter: prometheus:charts/prometheus-windows-exporter
  catalog/loki:
    .: grafana-community:charts/loki
    charts/minio: minio:helm/minio
    charts/rollout-operator: grafana:charts/rollout-operator
  catalog/alloy: { .: alloy-1.11.1:operations/helm/charts/alloy }
  catalog/fluent-bit: { .: fluent-bit-0.58.1:charts/fluent-bit }
  catalog/opentelemetry-collector: { .: opentelemetry-collector-0.170.0:charts/opentelemetry-collector }
  catalog/argo-cd:
    .: argo-helm:charts/argo-cd
    charts/redis-ha: redis-ha-4.38.0:charts/redis-ha
  catalog/kyverno:
    .: kyverno-3.9.0:charts/kyverno
    charts/openreports: openreports:charts/openreports
    charts/reports-server: reports-server-pages:reports-server-0.1.6.tgz
  catalog/keda: { .: keda-2.20.2:docs/keda-2.20.2.tgz }
  catalog/velero: { .: velero-12.1.0:charts/velero }
  catalog/metallb:
    .: metallb-0.16.1:charts/metallb
    charts/frr-k8s: frr-k8s-0.0.25:charts/frr-k8s
  catalog/coredns: { .: coredns:charts/coredns }
  catalog/descheduler: { .: descheduler-0.36.0:charts/descheduler }
  catalog/reloader: { .: reloader-2.2.16:deployments/kubernetes/chart/reloader }
  catalog/metrics-server: { .: metrics-server-3.13.1:charts/metrics-server }
  catalog/cluster-autoscaler: { .: cluster-autoscaler-9.59.0:cluster-autoscaler/charts/cluster-autoscaler }
  catalog/longhorn: { .: longhorn-1.12.1:chart }
  catalog/cilium: { .: cilium-1.20.0:cilium-1.20.0.tgz }
  crds/argocd: { application.yaml: argo-cd-3.5.1:manifests/crds/application-crd.yaml }
  crds/flux:
    helm: flux-helm-controller-1.6.3:config/crd/bases
    kustomize: flux-kustomize-controller-1.9.4:config/crd/bases
    source: flux-source-controller-1.9.1:config/crd/bases

# Texts to replace, by folder and file. They do what a project's release does to the chart in its repository.
replacements:
  catalog/cert-manager:
    Chart.yaml: { v0.0.0: v1.21.1 }
  catalog/envoy-gateway:
    Chart.yaml: { v0.0.0-latest: v1.9.0, '"latest"': v1.9.0 }
    values.yaml:
      ${GatewayImage}: docker.io/envoyproxy/gateway:v1.9.0
      ${GatewayImagePullPolicy}: IfNotPresent
  catalog/kyverno:
    # This subchart, which holds some of the CRDs, is not pinned.
    Chart.yaml:
      ? |2
          - name: kyverno-api
            version: 0.0.1-alpha.4
            repository: "https://kyverno.github.io/api"
            condition: crds.install
      : ""
