apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "rowan.name" . }}
  labels:
    {{- include "rowan.labels" . | nindent 4 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
