iam-role-arn:
  fires:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:policy/x
  clears:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/x
replicas-without-leader:
  fires:
    replicaCount: 2
kubelet-port-collision:
  fires:
    webhook:
      hostNetwork: true
webhook-without-certificate:
  fires:
    certController:
      create: false
cluster-push-without-push:
  fires:
    processPushSecret: false
