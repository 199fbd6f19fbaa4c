# Written by scripts/render-manifests from the chart in helm/. docs/deployment.md tells how to apply it.
---
# Lists every replica's management port. The query service's own Service, which may be public, leaves it out.
apiVersion: v1
kind: Service
metadata:
  name: rowan-metrics
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: metrics
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    rowan.dev/service: "true"
  ports:
    - {name: management, port: 9464, targetPort: management}
