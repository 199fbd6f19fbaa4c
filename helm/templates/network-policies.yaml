{{- if .Values.networkPolicy.enabled -}}
# Only the services reach each other and the trial's servers, and only the monitors reach the metrics.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "rowan.component.metadata" (list . "internal") }}
spec:
  podSelector:
    matchLabels:
      {{- include "rowan.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: main}]
      from:
        - podSelector:
            matchLabels:
              {{- include "rowan.selector" . | nindent 14 }}
    {{- with .Values.networkPolicy.monitors }}
    - ports: [{port: management}]
      from:
        {{- toYaml . | nindent 8 }}
    {{- end }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "rowan.component.metadata" (list . "query") }}
spec:
  podSelector:
    matchLabels:
      {{- include "rowan.component.selector" (list . "query") | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: main}]
      {{- with .Values.networkPolicy.clients }}
      from:
        {{- toYaml . | nindent 8 }}
      {{- end }}
{{- end }}
