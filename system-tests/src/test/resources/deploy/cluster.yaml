# A namespace that warns of any pod which the strictest Pod Security Standard would refuse.
apiVersion: v1
kind: Namespace
metadata:
  name: restricted
  labels: {pod-security.kubernetes.io/warn: restricted}
---
# Stand-ins for the Prometheus Operator's definitions. They accept any spec.
{{- range $kind := list "ServiceMonitor" "PrometheusRule" }}
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: {{ lower $kind }}s.monitoring.coreos.com
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: {kind: {{ $kind }}, plural: {{ lower $kind }}s}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
{{- end }}
