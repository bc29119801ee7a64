# Made-up values for the variables that have no default.
nvidia_driver_install_container: registry.example.com/installer:1

azure_csi_tenant_id: tenant
azure_csi_subscription_id: subscription
azure_csi_aad_client_id: client
azure_csi_aad_client_secret: made-up
azure_csi_location: westeurope
azure_csi_resource_group: cluster
azure_csi_vnet_name: net
azure_csi_vnet_resource_group: cluster
azure_csi_subnet_name: nodes
azure_csi_security_group_name: nodes
scheduler_plugins_version: 0.32.7
external_hcloud_cloud:
  hcloud_api_token: made-up
  token_secret_name: hcloud
  service_account_name: cloud-controller-manager
  controller_image_tag: v1.26.0
  controller_extra_args: { v: "2" }
  with_networks: true
  network_name: cluster
gcp_cred_secret: { content: e30= }
external_vsphere_vcenter_ip: vcenter.example.com
external_vsphere_datacenter: dc1

calico_apiserver_cabundle: Y2E=
node_pod_cidr: 10.233.64.0/24
node_default_gateway_interface: eth0
etcd_client_cert_serial: "01"
