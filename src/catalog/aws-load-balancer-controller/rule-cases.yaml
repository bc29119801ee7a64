iam-role-arn:
  fires:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:policy/x
  clears:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/x
no-cluster-name:
  fires:
    clusterName: ""
  clears:
    clusterName: blue
default-service-account:
  fires:
    serviceAccount:
      create: false
role-without-account:
  fires:
    clusterName: my-cluster
    region: us-east-1
    vpcId: vpc-0123456789abcdef0
    defaultTargetType: ip
    podDisruptionBudget:
      maxUnavailable: 1
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/aws-load-balancer-controller
      create: false
region-without-vpc:
  fires:
    vpcId: ""
  clears:
    vpcId: vpc-0a1b2c3d
not-a-vpc-id:
  fires:
    vpcId: production
  clears:
    vpcId: vpc-0a1b2c3d
