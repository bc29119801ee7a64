title: Karpenter
description: Starts the EC2 instances that pending pods need, and removes idle ones.
purpose: Scaling
keywords: eks aws nodes spot autoscaler
repository: oci://public.ecr.aws/karpenter
chart: karpenter
version: 1.14.1
namespace: kube-system
docs: https://karpenter.sh/docs/
origins: [karpenter.sh, github.com/aws/karpenter, github.com/aws/karpenter-provider-aws]
