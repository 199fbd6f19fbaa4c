groups:
  - name: rowan
    rules:
      - alert: RowanServiceDown
        expr: >-
          (absent(rowan_executions{job="rowan", role="metadata"})
          or absent(rowan_executions{job="rowan", role="ingestion"})
          or absent(rowan_executions{job="rowan", role="segment"})
          or absent(rowan_executions{job="rowan", role="query"}))
          unless on (job) rowan_executions{job="rowan", role="standalone"}
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica of the {{ $labels.role }} service answers

      - alert: RowanReplicaDown
        expr: up{job="rowan"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer"

      - alert: RowanCatalogUnreachable
        expr: rowan_catalog_reachable{job="rowan"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach the catalog. Check the metadata service and PostgreSQL"

      - alert: RowanQueriesFailing
        expr: >-
          sum by (job) (rate(rowan_query_seconds_count{job="rowan",
          outcome=~"runtime_failure|service_unavailable|timeout|capacity_exceeded"}[5m]))
          / sum by (job) (rate(rowan_query_seconds_count{job="rowan"}[5m])) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of queries fail through no mistake of their own"

      - alert: RowanQueriesSlow
        expr: histogram_quantile(0.95, sum by (job, le) (rate(rowan_query_seconds_bucket{job="rowan"}[10m]))) > 5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One query in twenty takes over {{ $value | humanizeDuration }}

      - alert: RowanTasksFailing
        expr: sum by (job) (increase(rowan_tasks_ended_total{job="rowan", outcome="failed"}[30m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A task has failed. sys.tasks has the reason

      - alert: RowanTasksQueued
        expr: max by (job) (rowan_tasks{job="rowan", state="pending"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Tasks have been waiting for a slot for 30 minutes. Add segment nodes, or raise ROWAN_TASK_SLOTS

      - alert: RowanStreamBehind
        expr: >-
          sum by (job, table) (rowan_stream_lag_records{job="rowan"}) > 100000
          and sum by (job, table) (delta(rowan_stream_lag_records{job="rowan"}[10m])) >= 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.table }} is {{ $value | humanize }} records behind its topic, and not catching up"

      - alert: RowanRowsRejected
        expr: >-
          sum by (job, table) (rate(rowan_ingest_rows_total{job="rowan", outcome="rejected"}[15m]))
          / sum by (job, table) (rate(rowan_ingest_rows_total{job="rowan"}[15m])) > 0.01
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.table }} rejects {{ $value | humanizePercentage }} of its input"

      - alert: RowanDiskFilling
        expr: rowan_disk_free_bytes{job="rowan"} / rowan_disk_total_bytes{job="rowan"} < 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has {{ $value | humanizePercentage }} of its disk left"

      - alert: RowanHeapFull
        expr: rowan_jvm_gc_live_data_size_bytes{job="rowan"} / rowan_jvm_gc_max_data_size_bytes{job="rowan"} > 0.85
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Live objects fill {{ $value | humanizePercentage }} of the heap of {{ $labels.instance }}
