# Turns on every part of the chart. A volume's size cannot change in an upgrade, so it is the trial's.
image: {repository: registry.example.com/rowan, tag: "1.0", pullSecrets: [registry]}
database: {url: "jdbc:postgresql://postgres.example.com/rowan", existingSecret: database}
kafka: {servers: "kafka-1.example.com:9092,kafka-2.example.com:9092", existingSecret: kafka}
s3: {uri: "s3://analytics/rowan", region: eu-west-1, existingSecret: s3}
security:
  usersSecret: users
  tlsSecret: tls
  oidc: {issuer: "https://login.example.com", audience: rowan}
allowedHosts: [files.example.com]
serverNames: [rowan.internal]
settings: {ROWAN_LOG_FORMAT: text, ROWAN_ALLOW_STALE_CATALOG: true}
serviceAccount:
  annotations: {example.com/role: rowan}
antiAffinity: required
segment:
  storage: 10Gi
  autoscaling: {enabled: true}
  settings: {ROWAN_MAX_UPLOAD_MIB: 2000000, ROWAN_INPUT_ROOTS: /import}
  javaOptions: [-XX:+UseTransparentHugePages]
  podAnnotations: {example.com/team: data}
  nodeSelector: {disk: local}
  tolerations: [{key: dedicated, operator: Exists}]
  volumes: [{name: import, persistentVolumeClaim: {claimName: import}}]
  volumeMounts: [{name: import, mountPath: /import, readOnly: true}]
query:
  autoscaling: {enabled: true}
  serviceType: LoadBalancer
ingress:
  enabled: true
  host: rowan.example.com
  className: nginx
  tlsSecret: front
  annotations: {example.com/timeout: "300"}
networkPolicy:
  clients: [{namespaceSelector: {matchLabels: {team: data}}}]
monitoring:
  prometheusOperator: true
  labels: {release: prometheus}
  dashboards: true
  graphite: graphite.example.com:2003
