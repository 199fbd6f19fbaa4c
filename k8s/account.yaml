# Written by scripts/render-manifests from the chart in helm/. docs/deployment.md tells how to apply it.
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: rowan
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
