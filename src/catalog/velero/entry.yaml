title: Velero
description: Backs up and restores the cluster's objects and volumes.
purpose: Storage
keywords: backup snapshot disaster recovery
repository: https://vmware-tanzu.github.io/helm-charts
chart: velero
version: 12.1.0
namespace: velero
docs: https://velero.io/docs/
origins: [github.com/vmware-tanzu]
