{{ include "rowan.service" (list . "segment") }}
