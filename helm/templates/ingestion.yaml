{{ include "rowan.service" (list . "ingestion") }}
