# Lists every replica's management port. The query service's own Service, which may be public, leaves it out.
apiVersion: v1
kind: Service
{{ include "rowan.component.metadata" (list . "metrics") }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "rowan.selector" . | nindent 4 }}
    rowan.dev/service: "true"
  ports:
    - {name: management, port: {{ include "rowan.port" "management" }}, targetPort: management}
{{- if .Values.monitoring.prometheusOperator }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "rowan.component.metadata" (list . "metrics") }}
    {{- with .Values.monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  selector:
    matchLabels:
      {{- include "rowan.component.selector" (list . "metrics") | nindent 6 }}
  endpoints:
    - port: management
      path: /actuator/prometheus
      relabelings:
        # The rules and dashboards tell installations apart by their job.
        - {action: replace, targetLabel: job, replacement: {{ .Release.Namespace }}/{{ include "rowan.name" . }}}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "rowan.component.metadata" (list . "alerts") }}
    {{- with .Values.monitoring.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  {{- $job := printf "job=\"%s/%s\"" .Release.Namespace (include "rowan.name" .) }}
  {{- .Files.Get "files/alerts.yaml" | replace "job=\"rowan\"" $job | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboards }}
---
apiVersion: v1
kind: ConfigMap
{{ include "rowan.component.metadata" (list . "dashboards") }}
    grafana_dashboard: "1"
data:
  {{- (.Files.Glob "files/dashboards/*.json").AsConfig | nindent 2 }}
{{- end }}
