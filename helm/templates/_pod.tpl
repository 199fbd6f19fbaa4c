{{- define "rowan.pod" -}}
{{- $root := first . }}
{{- $role := last . }}
{{- $values := $root.Values }}
{{- $own := get $values $role }}
{{- $secrets := dict "tls" $values.security.tlsSecret "kafka" $values.kafka.existingSecret }}
{{- if eq $role "query" }}
{{- $_ := set $secrets "users" $values.security.usersSecret }}
{{- end -}}
metadata:
  labels:
    {{- include "rowan.component.selector" . | nindent 4 }}
    rowan.dev/service: "true"
  {{- with $own.podAnnotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  serviceAccountName: {{ include "rowan.name" $root }}
  # Kubernetes would otherwise define variables such as ROWAN_KAFKA_PORT for each Service.
  enableServiceLinks: false
  terminationGracePeriodSeconds: {{ add $values.shutdown.drainSeconds $values.shutdown.waitSeconds 30 }}
  {{- include "rowan.podSecurity" 65534 | nindent 2 }}
  {{- with $values.image.pullSecrets }}
  imagePullSecrets:
    {{- range . }}
    - name: {{ quote . }}
    {{- end }}
  {{- end }}
  {{- with pick $own "nodeSelector" "tolerations" }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
  affinity:
    podAntiAffinity:
      {{- if eq $values.antiAffinity "required" }}
      requiredDuringSchedulingIgnoredDuringExecution:
        - {{ include "rowan.sameNode" . | nindent 10 | trim }}
      {{- else }}
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            {{- include "rowan.sameNode" . | nindent 12 }}
      {{- end }}
  containers:
    - name: {{ $role }}
      image: {{ printf "%s-%s:%s" $values.image.repository $role ($values.image.tag | default $root.Chart.AppVersion) }}
      imagePullPolicy: {{ $values.image.pullPolicy }}
      command:
        - java
        - "@/app/config/jvm.options"
        - -XX:CompilerDirectivesFile=/app/config/compiler-directives.json
        - -Xms{{ $own.heap }}
        - -Xmx{{ $own.heap }}
        {{- range $own.javaOptions }}
        - {{ quote . }}
        {{- end }}
        - -cp
        - "@/app/jib-classpath-file"
        - dev.rowan.{{ eq $role "segment" | ternary "segments" $role }}.{{ title $role }}Application
      env:
        {{- include "rowan.environment" . | nindent 8 }}
      ports:
        - {name: main, containerPort: {{ include "rowan.port" $role }}}
        - {name: management, containerPort: {{ include "rowan.port" "management" }}}
      startupProbe:
        httpGet: {path: /actuator/health/liveness, port: management}
        periodSeconds: 2
        failureThreshold: 150
      livenessProbe:
        httpGet: {path: /actuator/health/liveness, port: management}
        timeoutSeconds: 5
        failureThreshold: 6
      readinessProbe:
        httpGet: {path: /actuator/health/readiness, port: management}
        periodSeconds: 2
        timeoutSeconds: 5
      resources:
        {{- toYaml $own.resources | nindent 8 }}
      {{- include "rowan.containerSecurity" . | nindent 6 }}
      volumeMounts:
        - {name: home, mountPath: /var/lib/rowan}
        - {name: tmp, mountPath: /tmp}
        {{- range $volume, $secret := $secrets }}
        {{- if $secret }}
        - {name: {{ $volume }}, mountPath: /etc/rowan/{{ $volume }}, readOnly: true}
        {{- end }}
        {{- end }}
        {{- with $own.volumeMounts }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
  volumes:
    {{- with $own.scratch }}
    - {name: home, emptyDir: {sizeLimit: {{ . }}}}
    {{- end }}
    - {name: tmp, emptyDir: {sizeLimit: 1Gi}}
    {{- range $volume, $secret := $secrets }}
    {{- if $secret }}
    - {name: {{ $volume }}, secret: {secretName: {{ quote $secret }}}}
    {{- end }}
    {{- end }}
    {{- with $own.volumes }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}

{{- define "rowan.sameNode" -}}
topologyKey: kubernetes.io/hostname
labelSelector:
  matchLabels:
    {{- include "rowan.component.selector" . | nindent 4 }}
{{- end }}

{{/* Takes the id of the user to run as. With the next template, it meets the "restricted" Pod Security Standard. */}}
{{- define "rowan.podSecurity" -}}
automountServiceAccountToken: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ . }}
  runAsGroup: {{ . }}
  fsGroup: {{ . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "rowan.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}
