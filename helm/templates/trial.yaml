{{- if .Values.trial.enabled }}
{{- $password := printf "{secretKeyRef: {name: %q, key: trial-password}}" (include "rowan.secret" .) -}}
{{ include "rowan.trial" (list . 999 "postgres") }}
          env:
            - {name: PGDATA, value: /data/postgres}
            - {name: POSTGRES_USER, value: rowan}
            - {name: POSTGRES_DB, value: postgres}
            - {name: POSTGRES_PASSWORD, valueFrom: {{ $password }}}
---
{{ include "rowan.trial" (list . 1000 "kafka") }}
          env:
            - {name: KAFKA_HEAP_OPTS, value: -Xmx512m}
            - {name: KAFKA_NODE_ID, value: "1"}
            - {name: KAFKA_PROCESS_ROLES, value: "broker,controller"}
            - {name: KAFKA_LOG_DIRS, value: /data/kafka}
            - {name: KAFKA_LISTENERS, value: "PLAINTEXT://:9092,CONTROLLER://localhost:9093"}
            - name: KAFKA_ADVERTISED_LISTENERS
              value: PLAINTEXT://{{ include "rowan.component.address" (list . "kafka") }}
            - {name: KAFKA_CONTROLLER_LISTENER_NAMES, value: CONTROLLER}
            - {name: KAFKA_CONTROLLER_QUORUM_VOTERS, value: "1@localhost:9093"}
            - {name: KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR, value: "1"}
---
{{ include "rowan.trial" (list . 1000 "s3") }}
          command:
            - weed
            - server
            - -s3
            - -dir=/data
            - -ip=127.0.0.1
            - -ip.bind=127.0.0.1
            - -s3.ip.bind=0.0.0.0
            - -s3.port.iceberg=0
            - -master.telemetry=false
            - -master.volumeSizeLimitMB=256
            - -volume.max=0
          env:
            # With these keys, the first upload creates the bucket.
            - {name: AWS_ACCESS_KEY_ID, value: rowan}
            - {name: AWS_SECRET_ACCESS_KEY, valueFrom: {{ $password }}}
{{- end }}
