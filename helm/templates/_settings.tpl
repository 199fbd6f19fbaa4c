{{/* The settings of one service that are no secret, as YAML. */}}
{{- define "rowan.settings" -}}
{{- $root := first . }}
{{- $role := last . }}
{{- $values := $root.Values }}
{{- $trial := $values.trial.enabled }}
{{- $service := printf "%s-%s" (include "rowan.name" $root) $role }}
{{- $inNamespace := printf "%s.%s" $service $root.Release.Namespace }}
{{- $names := list $service $inNamespace (print $inNamespace ".svc") (print $inNamespace ".svc.cluster.local") }}
{{- if eq $role "query" }}
{{- $names = concat $names $values.serverNames (list $values.ingress.host) | compact }}
{{- end -}}
ROWAN_HOME: /var/lib/rowan
ROWAN_BIND: 0.0.0.0
ROWAN_PORT: {{ include "rowan.port" $role }}
ROWAN_MANAGEMENT_PORT: {{ include "rowan.port" "management" }}
ROWAN_SERVER_NAMES: {{ join "," $names | quote }}
ROWAN_LOG_FORMAT: json
ROWAN_DRAIN_SECONDS: {{ $values.shutdown.drainSeconds }}
ROWAN_SHUTDOWN_SECONDS: {{ $values.shutdown.waitSeconds }}
ROWAN_ALLOWED_HOSTS: {{ join "," $values.allowedHosts | quote }}
ROWAN_GRAPHITE: {{ $values.monitoring.graphite | quote }}
{{- if $trial }}
ROWAN_KAFKA: {{ include "rowan.component.address" (list $root "kafka") }}
{{- else }}
ROWAN_KAFKA: {{ required "Set kafka.servers, or use values-trial.yaml" $values.kafka.servers | quote }}
{{- end }}
{{- if $values.kafka.existingSecret }}
ROWAN_KAFKA_PROPERTIES: /etc/rowan/kafka/kafka.properties
{{- end }}
{{- if $values.security.tlsSecret }}
ROWAN_TLS_CERTIFICATE: /etc/rowan/tls/tls.crt
ROWAN_TLS_KEY: /etc/rowan/tls/tls.key
ROWAN_TLS_CA: /etc/rowan/tls/ca.crt
{{- end }}

{{- if ne $role "metadata" }}
ROWAN_METADATA_URL: {{ include "rowan.scheme" $root }}://{{ include "rowan.component.address" (list $root "metadata") }}
{{- else if $trial }}
ROWAN_DATABASE_URL: jdbc:postgresql://{{ include "rowan.component.address" (list $root "postgres") }}/postgres
ROWAN_DATABASE_USER: rowan
{{- else }}
ROWAN_DATABASE_URL: {{ required "Set database.url, or use values-trial.yaml" $values.database.url | quote }}
ROWAN_DATABASE_USER: {{ $values.database.user | quote }}
{{- end }}

{{- if eq $role "segment" }}
ROWAN_SEGMENT_CACHE_MIB: {{ int64 $values.segment.cacheMiB }}
{{- if $trial }}
ROWAN_DEEP_STORAGE: s3://rowan/segments
ROWAN_S3_ENDPOINT: http://{{ include "rowan.component.address" (list $root "s3") }}
ROWAN_S3_ACCESS_KEY_ID: rowan
{{- else }}
ROWAN_DEEP_STORAGE: {{ required "Set s3.uri, or use values-trial.yaml" $values.s3.uri | quote }}
{{- $_ := required "Set s3.region or s3.endpoint" (print $values.s3.region $values.s3.endpoint) }}
ROWAN_S3_REGION: {{ $values.s3.region | quote }}
ROWAN_S3_ENDPOINT: {{ $values.s3.endpoint | quote }}
{{- end }}
{{- end }}

{{- if eq $role "query" }}
{{- if $values.security.usersSecret }}
ROWAN_USERS_FILE: /etc/rowan/users/users
{{- end }}
ROWAN_OIDC_ISSUER: {{ $values.security.oidc.issuer | quote }}
ROWAN_OIDC_AUDIENCE: {{ $values.security.oidc.audience | quote }}
{{- end }}
{{- end }}

{{/* One service's environment. The operator's own settings override the chart's. */}}
{{- define "rowan.environment" -}}
{{- $root := first . }}
{{- $role := last . }}
{{- $values := $root.Values }}
{{- $own := include "rowan.secret" $root }}
{{- $secrets := dict "ROWAN_SERVICE_TOKEN" (list $own "service-token") }}
{{- if eq $role "query" }}
{{- $_ := set $secrets "ROWAN_ADMIN_PASSWORD" (list $own "admin-password") }}
{{- else if and (eq $role "metadata") $values.trial.enabled }}
{{- $_ := set $secrets "ROWAN_DATABASE_PASSWORD" (list $own "trial-password") }}
{{- else if and (eq $role "metadata") $values.database.existingSecret }}
{{- $_ := set $secrets "ROWAN_DATABASE_PASSWORD" (list $values.database.existingSecret "password") }}
{{- else if and (eq $role "segment") $values.trial.enabled }}
{{- $_ := set $secrets "ROWAN_S3_SECRET_ACCESS_KEY" (list $own "trial-password") }}
{{- else if and (eq $role "segment") $values.s3.existingSecret }}
{{- $_ := set $secrets "ROWAN_S3_ACCESS_KEY_ID" (list $values.s3.existingSecret "access-key-id") }}
{{- $_ := set $secrets "ROWAN_S3_SECRET_ACCESS_KEY" (list $values.s3.existingSecret "secret-access-key") }}
{{- end }}
{{- $settings := include "rowan.settings" . | fromYaml }}
{{- range $given := list $values.settings (get $values $role).settings }}
{{- range $name, $value := $given }}
{{- $_ := set $settings $name $value }}
{{- end }}
{{- end -}}
- name: ROWAN_ADVERTISED_HOST
  valueFrom:
    fieldRef: {fieldPath: status.podIP}
{{- range $name, $value := $settings }}
{{- /* YAML reads every number as a float, which would be printed as 1e+06. */}}
{{- $text := kindIs "float64" $value | ternary (int64 $value) $value | toString }}
{{- if $text }}
- {name: {{ $name }}, value: {{ quote $text }}}
{{- end }}
{{- end }}
{{- range $name, $source := $secrets }}
- name: {{ $name }}
  valueFrom:
    secretKeyRef: {name: {{ first $source | quote }}, key: {{ last $source }}}
{{- end }}
{{- end }}
