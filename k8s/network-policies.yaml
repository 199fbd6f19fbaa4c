# Written by scripts/render-manifests from the chart in helm/. docs/deployment.md tells how to apply it.
---
# Only the services reach each other and the trial's servers, and only the monitors reach the metrics.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rowan-internal
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: internal
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: rowan
      app.kubernetes.io/instance: "rowan"
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: main}]
      from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: rowan
              app.kubernetes.io/instance: "rowan"
    - ports: [{port: management}]
      from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: monitoring
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: rowan-query
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: query
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: rowan
      app.kubernetes.io/instance: "rowan"
      app.kubernetes.io/component: query
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: main}]
