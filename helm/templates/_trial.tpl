{{/*
One of the trial's servers, up to the end of its container, which the caller continues.
It takes the root context, the id of the image's user, and the component.
*/}}
{{- define "rowan.trial" -}}
{{- $root := first . }}
{{- $own := get $root.Values.trial (last .) -}}
{{ include "rowan.endpoint" . }}
---
apiVersion: apps/v1
kind: StatefulSet
{{ include "rowan.component.metadata" . }}
spec:
  serviceName: {{ include "rowan.name" $root }}-{{ last . }}
  selector:
    matchLabels:
      {{- include "rowan.component.selector" . | nindent 6 }}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: {{ $own.storage }}}
  template:
    metadata:
      labels:
        {{- include "rowan.component.selector" . | nindent 8 }}
    spec:
      enableServiceLinks: false
      {{- include "rowan.podSecurity" (index . 1) | nindent 6 }}
      containers:
        - name: {{ last . }}
          image: {{ $own.image }}
          ports:
            - {name: main, containerPort: {{ include "rowan.port" (last .) }}}
          readinessProbe:
            tcpSocket: {port: main}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
{{- end }}
