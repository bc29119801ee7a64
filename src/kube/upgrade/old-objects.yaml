# An object for each old API version and each old way of writing a pod.
apiVersion: extensions/v1beta1 # since 2016
kind: Deployment
metadata: { name: extensions }
spec:
  rollbackTo: { revision: 0 }
  template:
    metadata:
      labels: { app: a }
    spec:
      containers: [{ name: a, image: a }]
---
apiVersion: apps/v1beta1
kind: Deployment
metadata: { name: beta1 }
spec:
  template: { metadata: { labels: { app: a } }, spec: { containers: [{ name: a, image: a }] } }
---
apiVersion: apps/v1beta2
kind: Deployment
metadata: { name: beta2 }
spec:
  selector: { matchLabels: { app: a } }
  template: { metadata: { labels: { app: a } }, spec: { containers: [{ name: a, image: a }] } }
---
apiVersion: extensions/v1beta1
kind: DaemonSet
metadata: { name: extensions }
spec:
  templateGeneration: 1
  template: { metadata: { labels: { app: a } }, spec: { containers: [{ name: a, image: a }] } }
---
apiVersion: extensions/v1beta1
kind: ReplicaSet
metadata: { name: extensions }
spec:
  template: { metadata: { labels: { app: a } }, spec: { containers: [{ name: a, image: a }] } }
---
apiVersion: apps/v1beta1
kind: StatefulSet
metadata: { name: beta1 }
spec:
  serviceName: a
  template: { metadata: { labels: { app: a } }, spec: { containers: [{ name: a, image: a }] } }
---
apiVersion: batch/v1beta1
kind: CronJob
metadata: { name: beta1 }
spec:
  schedule: "0 * * * *"
  jobTemplate: { spec: { template: { spec: { restartPolicy: Never, containers: [{ name: a, image: a }] } } } }
---
apiVersion: extensions/v1beta1
kind: Ingress
metadata: { name: extensions }
spec:
  backend:
    serviceName: fallback # for unknown hosts
    servicePort: 80 # plain
  rules:
    - host: a.example
      http:
        paths:
          - path: /
            backend:
              serviceName: a
              servicePort: web
---
apiVersion: networking.k8s.io/v1beta1
kind: Ingress
metadata: { name: beta1 }
spec:
  rules: [{ http: { paths: [{ backend: { servicePort: 8080, serviceName: a } }] } }]
---
apiVersion: extensions/v1beta1
kind: NetworkPolicy
metadata: { name: extensions }
spec: { podSelector: {}, ingress: [{ ports: [{ port: 80 }] }] }
---
apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata: { name: beta1 }
spec: { minAvailable: 1, selector: { matchLabels: { app: a } } }
---
apiVersion: autoscaling/v2beta1
kind: HorizontalPodAutoscaler
metadata: { name: beta1 }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: a }
  maxReplicas: 3
  metrics:
    - type: Resource
      resource:
        name: cpu
        targetAverageUtilization: 80 # percent
    - { type: Resource, resource: { name: memory, targetAverageValue: 1Gi } }
    - { type: Pods, pods: { metricName: load, selector: { matchLabels: { a: b } }, targetAverageValue: 1k } }
    - type: Object
      object:
        target: { apiVersion: v1, kind: Service, name: a } # the front
        metricName: hits
        targetValue: 2k
    - { type: External, external: { metricName: queue, metricSelector: { matchLabels: { a: b } }, targetValue: 30 } }
    - { type: External, external: { metricName: queue, targetAverageValue: 30 } }
---
apiVersion: autoscaling/v2beta2
kind: HorizontalPodAutoscaler
metadata: { name: beta2 }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: a }
  maxReplicas: 3
  metrics: [{ type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } } }]
---
apiVersion: rbac.authorization.k8s.io/v1beta1
kind: ClusterRole
metadata: { name: beta1 }
rules: [{ apiGroups: [""], resources: [pods], verbs: [get] }]
---
apiVersion: rbac.authorization.k8s.io/v1alpha1
kind: RoleBinding
metadata: { name: alpha1 }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view }
subjects: [{ apiVersion: v1, kind: ServiceAccount, name: a, namespace: default }]
---
apiVersion: scheduling.k8s.io/v1beta1
kind: PriorityClass
metadata: { name: beta1 }
value: 10
---
apiVersion: storage.k8s.io/v1beta1
kind: StorageClass
metadata: { name: beta1 }
provisioner: a.example/disk
---
apiVersion: storage.k8s.io/v1beta1
kind: CSIDriver
metadata: { name: a.example }
spec: { attachRequired: false }
---
apiVersion: discovery.k8s.io/v1beta1
kind: EndpointSlice
metadata: { name: beta1 }
addressType: IPv4
endpoints: [{ addresses: [10.0.0.1], topology: { topology.kubernetes.io/zone: b } }]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta1
kind: PriorityLevelConfiguration
metadata: { name: beta1 }
spec: { type: Limited, limited: { assuredConcurrencyShares: 5, limitResponse: { type: Reject } } }
---
apiVersion: apiregistration.k8s.io/v1beta1
kind: APIService
metadata: { name: v1.a.example }
spec:
  {
    group: a.example,
    version: v1,
    groupPriorityMinimum: 100,
    versionPriority: 100,
    service: { name: a, namespace: default },
  }
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: MutatingWebhookConfiguration
metadata: { name: beta1 }
webhooks:
  - name: hook.a.example
    sideEffects: None
    clientConfig: { service: { name: a, namespace: default } }
---
apiVersion: admissionregistration.k8s.io/v1beta1
kind: ValidatingWebhookConfiguration
metadata: { name: repeated-name }
webhooks:
  - { name: hook.a.example, clientConfig: { service: { name: a, namespace: default } } }
  - {
      name: hook.a.example,
      sideEffects: Some,
      failurePolicy: Fail,
      clientConfig: { service: { name: b, namespace: default } },
    }
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: { name: bares.a.k8s.io }
spec:
  group: a.k8s.io
  version: v1
  names: { kind: Bare, plural: bares }
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: { name: widgets.a.example }
spec:
  group: a.example
  version: v1 # the only one
  names: { kind: Widget, plural: widgets }
  subresources:
    status: {}
  additionalPrinterColumns:
    - name: Size
      type: integer
      JSONPath: .spec.size
  validation:
    openAPIV3Schema:
      properties:
        metadata: { type: object }
        # What the user asks for.
        spec:
          type: object
          properties:
            size:
              type: integer # in bytes
              description: |
                How large.

                Really.
            port:
              anyOf: [{ type: integer }, { type: string }]
            tags: { type: array }
            free: {}
            nested:
              properties:
                name: { type: string }
---
apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
metadata: { name: gadgets.a.example }
spec:
  group: a.example
  names: { kind: Gadget, plural: gadgets }
  preserveUnknownFields: false
  versions:
    - { name: v1, served: true, storage: true }
    - { name: v2, served: true, storage: false }
  validation:
    openAPIV3Schema: { type: object, properties: { spec: { type: object } } }
  conversion:
    strategy: Webhook
    webhookClientConfig:
      service: { name: a, namespace: default } # converts
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: old-pod, namespace: kube-system }
spec:
  selector: { matchLabels: { app: a } }
  template:
    metadata:
      labels: { app: a }
      annotations:
        # Keeps it on a full node.
        scheduler.alpha.kubernetes.io/critical-pod: ""
        scheduler.alpha.kubernetes.io/tolerations: '[{"key": "node-role.kubernetes.io/master", "effect": "NoSchedule"}]'
        seccomp.security.alpha.kubernetes.io/pod: docker/default
        container.seccomp.security.alpha.kubernetes.io/a: localhost/a.json
        container.apparmor.security.beta.kubernetes.io/a: runtime/default
    spec:
      containers: [{ name: a, image: a }]
      nodeSelector:
        beta.kubernetes.io/arch: amd64 # no other build
        node-role.kubernetes.io/master: ""
      topologySpreadConstraints:
        - {
            topologyKey: failure-domain.beta.kubernetes.io/zone,
            maxSkew: 1,
            whenUnsatisfiable: DoNotSchedule,
            labelSelector: {},
          }
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions: [{ key: beta.kubernetes.io/os, operator: In, values: [linux] }]
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - {
                weight: 1,
                podAffinityTerm: { topologyKey: failure-domain.beta.kubernetes.io/region, labelSelector: {} },
              }
