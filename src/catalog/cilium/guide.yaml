x-groups:
  - title: Services
    properties:
      kubeProxyReplacement:
        title: Replace kube-proxy
        description: Cilium balances Services itself. Gateway API and L2 announcements need this.
        type: [boolean, string]
      k8sServiceHost:
        title: API server host
        description: Without kube-proxy, the agents cannot reach the API server through its Service.
        type: string
        x-placeholder: Through its Service
      k8sServicePort:
        title: API server port
        description: Usually 6443, or 443 at a provider.
        type: [integer, string]
  - title: Pod network
    description: These are hard to change once pods run.
    properties:
      ipam.mode:
        title: Pod addresses from
        description: Who hands each node its addresses. From 1.19 on, eni.enabled overrules this.
        type: string
        examples: [cluster-pool, kubernetes, eni, azure, multi-pool]
      ipam.operator.clusterPoolIPv4PodCIDRList:
        title: Pod ranges
        description: They must not overlap the nodes' network or the Services' range.
        type: array
        items:
          type: string
          x-format: cidr
        x-when: values.ipam.mode == 'cluster-pool' && !values.eni.enabled
      routingMode:
        title: Routing
        description: A tunnel works on any network. Native routing needs one that can deliver pod addresses.
        type: string
        oneOf:
          - { const: tunnel, title: Through a tunnel }
          - { const: native, title: Native }
        x-placeholder: Through a tunnel
      ipv4NativeRoutingCIDR:
        title: Natively routed range
        description: Traffic to it keeps the pod's address.
        type: string
        x-format: cidr
        x-when: values.routingMode == 'native'
      autoDirectNodeRoutes:
        title: Routes between nodes
        description: For nodes that share one layer 2 network.
        type: boolean
        x-when: values.routingMode == 'native'
      encryption.enabled:
        title: Encrypt between nodes
        description: Covers traffic from pod to pod.
        type: boolean
      encryption.type:
        title: Encryption
        description: WireGuard manages its own keys. IPsec needs the Secret cilium-ipsec-keys.
        type: string
        examples: [wireguard, ipsec]
        x-when: values.encryption.enabled
  - title: Traffic from outside
    properties:
      gatewayAPI.enabled:
        title: Gateway API
        description: Its CRDs must be installed first.
        type: boolean
      ingressController.enabled:
        title: Ingress controller
        description: Serves the class cilium.
        type: boolean
      l2announcements.enabled:
        title: Announce addresses on layer 2
        description: Does what MetalLB does, with a CiliumL2AnnouncementPolicy.
        type: boolean
      bgpControlPlane.enabled:
        title: BGP
        description: Announces pod ranges and Service addresses to your routers.
        type: boolean
  - title: Operation
    properties:
      operator.replicas:
        title: Operator replicas
        description: Each needs a node of its own.
        type: integer
        minimum: 0
      hubble.relay.enabled:
        title: Hubble Relay
        description: Gathers the network flows of all nodes.
        type: boolean
      hubble.ui.enabled:
        title: Hubble's web page
        description: Draws those flows as a map of services.
        type: boolean
      rollOutCiliumPods:
        title: Restart agents on changes
        description: Otherwise they keep their old settings until you restart them.
        type: boolean

x-presets:
  - id: standard
    title: Beside kube-proxy
    description: A tunnel between nodes, with a pod range that few networks use.
    values:
      ipam:
        operator:
          clusterPoolIPv4PodCIDRList: [10.244.0.0/16]
      rollOutCiliumPods: true
      operator:
        rollOutPods: true
  - id: without-kube-proxy
    title: Without kube-proxy
    description: For kubeadm with that phase skipped. Enter the API server's address.
    values:
      ipam:
        operator:
          clusterPoolIPv4PodCIDRList: [10.244.0.0/16]
      rollOutCiliumPods: true
      operator:
        rollOutPods: true
      kubeProxyReplacement: true
      k8sServiceHost: api.example.com
      k8sServicePort: 6443
  - id: bare-metal
    title: Bare metal, all in one
    description: Also announces load balancer addresses, serves Ingresses and shows flows.
    values:
      ipam:
        operator:
          clusterPoolIPv4PodCIDRList: [10.244.0.0/16]
      rollOutCiliumPods: true
      operator:
        rollOutPods: true
      kubeProxyReplacement: true
      k8sServiceHost: api.example.com
      k8sServicePort: 6443
      l2announcements:
        enabled: true
      ingressController:
        enabled: true
        loadbalancerMode: shared
      hubble:
        relay:
          enabled: true
        ui:
          enabled: true
  - id: eks
    title: Amazon EKS, in place of the VPC CNI
    description: Pods get VPC addresses. Stop the aws-node DaemonSet first.
    values:
      eni:
        enabled: true
      routingMode: native
      rollOutCiliumPods: true
      operator:
        rollOutPods: true

x-validations:
  - id: api-server-unreachable
    rule: >-
      !(self.kubeProxyReplacement in [true, 'true', 'strict']) || self.k8sServiceHost != '' || self.?k8sServiceHostRef.?name.hasValue()
      || self.kubeConfigPath != ''
    fieldPath: [k8sServiceHost]
    severity: warning
    message: Once kube-proxy is gone, the agents cannot reach the API server and no pod gets a network.
    fix: Enter the API server's own host and port.
  - id: api-server-host-is-url
    rule: "!self.k8sServiceHost.contains('://')"
    fieldPath: [k8sServiceHost]
    message: This must be a host name or an IP address alone.
    fix: Leave out https:// and the port.
  - id: native-routing-range
    rule: >-
      self.eni.enabled ||
      self.routingMode != 'native' || self.ipv4NativeRoutingCIDR != '' || !self.ipv4.enabled || !(self.ipam.mode
      in ['cluster-pool', 'kubernetes']) || !self.?enableIPv4Masquerade.orValue(true) || self.ipMasqAgent.enabled
      || self.?nativeRoutingCIDRFromClusterPool.orValue(false) || self.cni.?chainingMode.orValue('none') != 'none'
    fieldPath: [ipv4NativeRoutingCIDR]
    message: With native routing and masquerading, the agent does not start without this range.
    fix: Enter a range that covers all pods.
  - id: direct-routes-in-tunnel
    rule: >-
      !self.autoDirectNodeRoutes || self.routingMode == 'native' || self.?tunnel.orValue('') == 'disabled' ||
      self.eni.enabled || self.gke.enabled
    fieldPath: [autoDirectNodeRoutes]
    message: The agent does not start with both a tunnel and direct routes.
    fix: Switch this off, or route natively.
    suggestionExpression: "false"
  - id: needs-kube-proxy-replacement
    rule: >-
      !(self.gatewayAPI.enabled || self.l2announcements.enabled) || self.kubeProxyReplacement in [true, 'true',
      'strict'] || self.nodePort.?enabled.orValue(false)
    fieldPath: [kubeProxyReplacement]
    severity: warning
    message: Gateway API and L2 announcements do nothing while kube-proxy serves the Services.
    fix: Replace kube-proxy.
    suggestionExpression: "true"
  - id: eni-without-ipam
    rule: "!self.eni.enabled || self.ipam.mode == 'eni' || versionAtLeast(self.image.tag, '1.19.0')"
    fieldPath: [ipam, mode]
    severity: warning
    message: Before 1.19, eni.enabled alone does not give pods VPC addresses.
    fix: Set this to eni.
    suggestionExpression: "'eni'"
  - id: pod-range-too-wide
    rule: >-
      self.eni.enabled || self.ipam.mode != 'cluster-pool'
      || !('10.0.0.0/8' in self.ipam.operator.clusterPoolIPv4PodCIDRList)
    fieldPath: [ipam, operator, clusterPoolIPv4PodCIDRList]
    severity: info
    message: Pods take all of 10.0.0.0/8, so they may not reach nodes or other hosts in that range.
    fix: In a new cluster, choose a range that your network does not use.
  - id: hubble-page-without-relay
    rule: "!self.hubble.ui.enabled || self.hubble.relay.enabled || self.hubble.ui.standalone.enabled"
    fieldPath: [hubble, relay, enabled]
    message: Hubble's web page reads from the relay.
    fix: Switch the relay on.
    suggestionExpression: "true"

x-samples: [example.com]
