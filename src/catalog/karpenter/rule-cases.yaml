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
    settings:
      clusterName: ""
  clears:
    settings:
      clusterName: blue
queue-not-a-name:
  fires:
    settings:
      interruptionQueue: arn:aws:sqs:us-east-1:111122223333:blue
  clears:
    settings:
      interruptionQueue: blue
no-interruption-queue:
  fires:
    settings:
      interruptionQueue: ""
  clears:
    settings:
      interruptionQueue: blue
settings-moved:
  fires:
    settings:
      aws:
        clusterName: blue
  clears:
    settings:
      aws: null
kubernetes-too-new:
  fires:
    controller:
      image:
        tag: 1.8.0
  clears:
    controller:
      image:
        tag: 1.14.1
  kubeVersion: "1.35"
