{{/* One of the four services: its workload, disruption budget and autoscaler. */}}
{{- define "rowan.service" -}}
{{- $root := first . }}
{{- $role := last . }}
{{- $own := get $root.Values $role }}
{{- $name := printf "%s-%s" (include "rowan.name" $root) $role }}
{{- /* A segment node keeps its identity and its cache across restarts, so its segments stay where they are. */}}
{{- $kind := eq $role "segment" | ternary "StatefulSet" "Deployment" -}}
apiVersion: apps/v1
kind: {{ $kind }}
{{ include "rowan.component.metadata" . }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  # The other services hear of a new replica with their next heartbeat, and must have before an old one goes.
  minReadySeconds: 5
  {{- if eq $kind "StatefulSet" }}
  serviceName: {{ include "rowan.name" $root }}-metrics
  podManagementPolicy: Parallel
  volumeClaimTemplates:
    - metadata: {name: home}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $own.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ $own.storage }}}
  {{- else }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  {{- end }}
  selector:
    matchLabels:
      {{- include "rowan.component.selector" . | nindent 6 }}
  template:
    {{- include "rowan.pod" . | nindent 4 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "rowan.component.metadata" . }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "rowan.component.selector" . | nindent 6 }}
{{- if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
{{ include "rowan.component.metadata" . }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: {{ $kind }}, name: {{ $name }}}
  minReplicas: {{ $own.replicas }}
  maxReplicas: {{ $own.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }}}
  behavior:
    # A new JVM is busy compiling at first, which is no reason for yet another.
    scaleUp:
      stabilizationWindowSeconds: 120
    scaleDown:
      policies:
        - {type: Pods, value: 1, periodSeconds: 300}
{{- end }}
{{- end }}

{{/* A Service for one port of a component. */}}
{{- define "rowan.endpoint" -}}
apiVersion: v1
kind: Service
{{ include "rowan.component.metadata" . }}
spec:
  selector:
    {{- include "rowan.component.selector" . | nindent 4 }}
  ports:
    - {name: main, port: {{ include "rowan.port" (last .) }}, targetPort: main}
{{- end }}
