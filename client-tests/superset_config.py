"""A throw-away Superset that keeps its state in SUPERSET_HOME, caches nothing and reports to nobody."""

import os
import secrets

SECRET_KEY = secrets.token_hex()
WTF_CSRF_ENABLED = False
TALISMAN_ENABLED = False
RATELIMIT_ENABLED = False
LOG_LEVEL = "CRITICAL"
FEATURE_FLAGS = {"DRUID_JOINS": os.environ.get("DRUID_JOINS") == "true", "ENABLE_TELEMETRY": False}
