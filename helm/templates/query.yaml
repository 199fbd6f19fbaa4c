{{ include "rowan.service" (list . "query") }}
---
{{ include "rowan.endpoint" (list . "query") }}
  type: {{ .Values.query.serviceType }}
