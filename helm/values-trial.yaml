# Rowan with its own PostgreSQL, Kafka and S3, small enough for a laptop's cluster with 8 GiB.
trial:
  enabled: true

metadata:
  replicas: 1
  resources:
    requests: {cpu: 100m}

ingestion:
  replicas: 1
  heap: 256m
  resources:
    requests: {cpu: 100m, memory: 640Mi}
    limits: {memory: 640Mi}

segment:
  replicas: 1
  heap: 1g
  resources:
    requests: {cpu: 500m, memory: 2Gi}
    limits: {memory: 2Gi}
  storage: 10Gi
  cacheMiB: 6144

query:
  replicas: 1
  heap: 768m
  resources:
    requests: {cpu: 250m, memory: 1280Mi}
    limits: {memory: 1280Mi}
  scratch: 4Gi
