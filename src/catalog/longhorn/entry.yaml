title: Longhorn
description: Makes replicated volumes from the nodes' own disks.
purpose: Storage
keywords: csi pvc bare metal
repository: https://charts.longhorn.io
chart: longhorn
version: 1.12.1
namespace: longhorn-system
docs: https://longhorn.io/docs/
origins: [github.com/longhorn]
