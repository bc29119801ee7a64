# A member starts from a preset of its guide, and `values` go on top. `${name}` stands for the answer to a question.
sets:
  - id: eks
    title: Amazon EKS
    description: Load balancers, volumes, nodes, DNS records, certificates and pod metrics for a new EKS cluster.
    note: >-
      Give the four addons that call AWS their IAM roles through EKS Pod Identity. Karpenter also needs an SQS queue
      named after the cluster, and a NodePool.
    questions:
      - id: clusterName
        title: Cluster name
        description: As EKS lists it.
        example: my-cluster
        pattern: ^[0-9A-Za-z][\w-]{0,99}$
      - id: region
        title: Region
        description: The AWS region of the cluster.
        example: us-east-1
        pattern: ^[a-z]+(-[a-z]+)+-\d+$
      - id: vpcId
        title: VPC ID
        description: The VPC of the cluster, where load balancers are created.
        example: vpc-0123456789abcdef0
        pattern: ^vpc-[0-9a-f]+$
      - id: domain
        title: Domain
        description: The Route 53 zone in which records are kept.
        example: example.com
        pattern: ^([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z0-9-]+$
    members:
      - id: aws-load-balancer-controller
        preset: pod-identity
        values:
          clusterName: ${clusterName}
          region: ${region}
          vpcId: ${vpcId}
          # The other members create Services before this webhook answers.
          serviceMutatorWebhookConfig: { failurePolicy: Ignore }
      - id: aws-ebs-csi-driver
        preset: gp3
        values:
          controller:
            region: ${region}
            k8sTagClusterId: ${clusterName}
      - id: karpenter
        preset: pod-identity
        values:
          settings:
            clusterName: ${clusterName}
            interruptionQueue: ${clusterName}
      - id: external-dns
        preset: route53
        values:
          txtOwnerId: ${clusterName}
          domainFilters:
            - ${domain}
          env:
            - name: AWS_DEFAULT_REGION
              value: ${region}
      - id: cert-manager
        preset: standard
      - id: metrics-server
        preset: standard

  - id: bare-metal
    title: Bare metal
    description: Load balancer addresses, ingress, certificates, volumes and pod metrics for your own machines.
    note: >-
      Give MetalLB an IPAddressPool that holds the ingress address, and an L2Advertisement. Longhorn needs three nodes
      with open-iscsi.
    questions:
      - id: ingressAddress
        title: Ingress address
        description: A free IPv4 address on the nodes' network. MetalLB announces it, and Traefik answers on it.
        example: 192.168.1.240
        pattern: ^((25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(25[0-5]|2[0-4]\d|1?\d?\d)$
    members:
      - id: metallb
        preset: layer-2
      - id: traefik
        preset: standard
        values:
          service:
            annotations:
              metallb.io/loadBalancerIPs: ${ingressAddress}
            spec: { externalTrafficPolicy: Local }
      - id: cert-manager
        preset: standard
      - id: longhorn
        preset: standard
      - id: metrics-server
        preset: self-signed-kubelets

  - id: observability
    title: Observability
    description: Metrics, alerts and the logs of every pod, together in one Grafana.
    note: Prometheus and Loki keep their data on volumes of the default storage class.
    questions:
      - id: clusterName
        title: Cluster name
        description: Becomes the cluster label of alerts and logs.
        example: my-cluster
        pattern: ^[0-9A-Za-z][\w.-]*$
    members:
      - id: kube-prometheus-stack
        preset: standard
        values:
          prometheus:
            prometheusSpec:
              externalLabels:
                cluster: ${clusterName}
          grafana:
            additionalDataSources:
              - { name: Loki, type: loki, access: proxy, url: "http://loki-gateway.monitoring.svc" }
      - id: loki
        preset: filesystem
      - id: alloy
        preset: pod-logs
        values:
          alloy:
            extraEnv:
              - name: CLUSTER_NAME
                value: ${clusterName}
