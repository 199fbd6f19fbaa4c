{{- if not .Values.security.existingSecret }}
{{- $stored := (lookup "v1" "Secret" .Release.Namespace (include "rowan.name" .)).data | default dict -}}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "rowan.name" . }}
  labels:
    {{- include "rowan.labels" . | nindent 4 }}
  annotations:
    # The trial's volumes outlive the release, and are of no use without their password.
    helm.sh/resource-policy: keep
data:
  {{- range list "service-token" "admin-password" "trial-password" }}
  {{ . }}: {{ get $stored . | default (randAlphaNum 40 | b64enc) }}
  {{- end }}
{{- end }}
