image:
  # The images are <repository>-metadata, -ingestion, -segment and -query.
  repository: rowan
  # Default: the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

database:
  # jdbc:postgresql://host:5432/name
  url: ""
  user: rowan
  # A Secret with the key "password".
  existingSecret: ""

kafka:
  # host:port,host:port
  servers: ""
  # A Secret with the key "kafka.properties": client properties, such as those of SASL and TLS.
  existingSecret: ""

s3:
  # s3://bucket/prefix. The bucket must exist.
  uri: ""
  # A region alone chooses Amazon S3.
  region: ""
  endpoint: ""
  # A Secret with the keys "access-key-id" and "secret-access-key". Without one, the service account's identity is used.
  existingSecret: ""

# Brings up one PostgreSQL, one Kafka and one S3 server in place of the three above. None of them is replicated.
trial:
  enabled: false
  postgres:
    image: postgres:17
    storage: 2Gi
  kafka:
    image: apache/kafka:4.1.0
    storage: 5Gi
  s3:
    image: chrislusf/seaweedfs:4.18
    storage: 20Gi

security:
  # A Secret with the keys "service-token" and "admin-password", and for a trial "trial-password".
  # Without one, the chart makes them up and keeps them across upgrades.
  existingSecret: ""
  # A Secret with the key "users", which holds the users file.
  usersSecret: ""
  oidc:
    issuer: ""
    audience: ""
  # A Secret with the keys "tls.crt", "tls.key" and "ca.crt", as cert-manager writes it. It turns TLS on.
  tlsSecret: ""

# Hosts that specs may read from, besides the S3 and Kafka above.
allowedHosts: []
# Names by which clients reach the query service, besides its Service and the Ingress's host.
serverNames: []
# Any other ROWAN_ settings, for all services.
settings: {}

shutdown:
  # How long a pod that is told to stop goes on taking requests, while it is removed from its Service.
  drainSeconds: 5
  # How long it then waits for those that are open.
  waitSeconds: 30

serviceAccount:
  annotations: {}

# "preferred" spreads a service's replicas over nodes where it can; "required" leaves a replica pending otherwise.
antiAffinity: preferred

metadata:
  replicas: 2
  heap: 512m
  resources:
    requests: {cpu: 250m, memory: 1Gi}
    limits: {memory: 1Gi}
  scratch: 1Gi
  autoscaling: {enabled: false, maxReplicas: 4, cpuPercent: 80}

ingestion:
  replicas: 2
  heap: 512m
  resources:
    requests: {cpu: 250m, memory: 1Gi}
    limits: {memory: 1Gi}
  scratch: 1Gi
  autoscaling: {enabled: false, maxReplicas: 6, cpuPercent: 80}

segment:
  replicas: 2
  heap: 4g
  # What the heap leaves of the memory caches the mapped segments.
  resources:
    requests: {cpu: "2", memory: 12Gi}
    limits: {memory: 12Gi}
  # The volume holds the segment cache, and what loads and queries spill.
  storage: 100Gi
  storageClass: ""
  cacheMiB: 71680
  autoscaling: {enabled: false, maxReplicas: 8, cpuPercent: 70}

query:
  replicas: 2
  heap: 2g
  resources:
    requests: {cpu: "1", memory: 3Gi}
    limits: {memory: 3Gi}
  # Room for what queries spill.
  scratch: 20Gi
  autoscaling: {enabled: false, maxReplicas: 8, cpuPercent: 70}
  serviceType: ClusterIP

# Each of the four services also takes settings, javaOptions, podAnnotations, nodeSelector, tolerations, volumes and
# volumeMounts.

ingress:
  enabled: false
  host: ""
  className: ""
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: true
  # The peers that may reach the query service. Empty: all.
  clients: []
  # The peers that may read the metrics, which need no credentials.
  monitors:
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: monitoring

monitoring:
  # A ServiceMonitor and a PrometheusRule. They need the Prometheus Operator.
  prometheusOperator: false
  # The labels by which the operator selects them.
  labels: {}
  # A ConfigMap that Grafana's dashboard sidecar picks up.
  dashboards: false
  # host:port of a Graphite to push to.
  graphite: ""
