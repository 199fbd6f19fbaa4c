{{ include "rowan.service" (list . "metadata") }}
---
{{ include "rowan.endpoint" (list . "metadata") }}
