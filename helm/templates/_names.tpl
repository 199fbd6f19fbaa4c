{{/* The start of every name. It leaves room for a component, a pod's ordinal and a revision's hash. */}}
{{- define "rowan.name" -}}
{{- $name := contains "rowan" .Release.Name | ternary .Release.Name (printf "%s-rowan" .Release.Name) -}}
{{- if gt (len $name) 36 -}}
{{- printf "%s-%s" (trunc 29 $name | trimSuffix "-") (sha256sum $name | trunc 6) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end }}

{{- define "rowan.secret" -}}
{{ .Values.security.existingSecret | default (include "rowan.name" .) }}
{{- end }}

{{- define "rowan.selector" -}}
app.kubernetes.io/name: rowan
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "rowan.labels" -}}
{{ include "rowan.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
{{- end }}

{{/* The templates below take a list: the root context, and a component. */}}
{{- define "rowan.component.selector" -}}
{{ include "rowan.selector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "rowan.component.metadata" -}}
metadata:
  name: {{ include "rowan.name" (first .) }}-{{ last . }}
  labels:
    {{- include "rowan.labels" (first .) | nindent 4 }}
    app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "rowan.port" -}}
{{ get (dict "metadata" 8081 "ingestion" 8090 "segment" 8083 "query" 8888 "management" 9464
    "postgres" 5432 "kafka" 9092 "s3" 8333) . }}
{{- end }}

{{- define "rowan.component.address" -}}
{{ include "rowan.name" (first .) }}-{{ last . }}:{{ include "rowan.port" (last .) }}
{{- end }}

{{- define "rowan.scheme" -}}
{{ empty .Values.security.tlsSecret | ternary "http" "https" }}
{{- end }}
