iam-role-arn:
  fires:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:policy/x
  clears:
    serviceAccount:
      annotations:
        eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/x
elasticsearch-type-name:
  fires:
    config:
      outputs: |
        [OUTPUT]
            Name es
            Match *
  clears:
    config:
      inputs: |
        [INPUT]
            Name tail
            Path /var/log/containers/*.log
            Exclude_Path /var/log/containers/*fluent-bit*.log
            multiline.parser docker, cri
            Tag kube.*
            Mem_Buf_Limit 20MB
            Skip_Long_Lines On
      outputs: |
        [OUTPUT]
            Name es
            Match kube.*
            Host search.example.com
            Port 9200
            tls On
            HTTP_User ${ES_USER}
            HTTP_Passwd ${ES_PASSWORD}
            Logstash_Format On
            Replace_Dots On
            Suppress_Type_Name On
    tolerations:
      - operator: Exists
        effect: NoSchedule
    envFrom:
      - secretRef:
          name: elasticsearch
docker-parser:
  fires:
    config:
      inputs: |
        [INPUT]
            Name tail
            Parser docker
  clears:
    config:
      inputs: |
        [INPUT]
            Name tail
            Path /var/log/containers/*.log
            Exclude_Path /var/log/containers/*fluent-bit*.log
            multiline.parser docker, cri
            Tag kube.*
            Mem_Buf_Limit 20MB
            Skip_Long_Lines On
      outputs: |
        [OUTPUT]
            Name loki
            Match kube.*
            Host loki-gateway.monitoring.svc
            Port 80
            Labels job=fluent-bit, namespace=$kubernetes['namespace_name'], container=$kubernetes['container_name']
    tolerations:
      - operator: Exists
        effect: NoSchedule
health-check-off:
  fires:
    config:
      service: |
        [SERVICE]
            Flush 1
  clears:
    config:
      service: |
        [SERVICE]
            HTTP_Server On
            Health_Check On
log-files-not-mounted:
  fires:
    kind: Deployment
