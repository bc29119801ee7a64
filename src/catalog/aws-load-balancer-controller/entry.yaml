title: AWS Load Balancer Controller
description: Creates AWS load balancers for Ingresses, Gateways and Services.
purpose: Ingress
keywords: eks alb nlb elb
repository: https://aws.github.io/eks-charts
chart: aws-load-balancer-controller
version: 3.5.0
namespace: kube-system
docs: https://kubernetes-sigs.github.io/aws-load-balancer-controller/
origins: [github.com/aws/eks-charts]
