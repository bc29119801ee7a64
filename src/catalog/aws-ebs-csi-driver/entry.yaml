title: Amazon EBS CSI driver
description: Provides persistent volumes on Amazon EBS.
purpose: Storage
keywords: eks gp3 disk pvc
repository: https://kubernetes-sigs.github.io/aws-ebs-csi-driver
chart: aws-ebs-csi-driver
version: 2.64.0
namespace: kube-system
docs: https://github.com/kubernetes-sigs/aws-ebs-csi-driver
origins: [github.com/kubernetes-sigs/aws-ebs-csi-driver]
