rule_files: [../../../../../helm/files/alerts.yaml]

tests:
  - name: standalone stands for all four services
    interval: 1m
    input_series:
      - {series: 'rowan_executions{job="rowan", role="standalone"}', values: 0x20}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 15m, exp_samples: []}

  - name: a service without any replica is named
    interval: 1m
    input_series:
      - {series: 'rowan_executions{job="rowan", role="metadata"}', values: 0x20}
      - {series: 'rowan_executions{job="rowan", role="ingestion"}', values: 0x20}
      - {series: 'rowan_executions{job="rowan", role="query"}', values: 0x20}
    alert_rule_test:
      - alertname: RowanServiceDown
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: rowan, role: segment, severity: critical}
            exp_annotations: {summary: No replica of the segment service answers}

  - name: mistakes in queries do not count as failures
    interval: 1m
    input_series:
      - {series: 'rowan_query_seconds_count{job="rowan", outcome="success"}', values: 0+50x20}
      - {series: 'rowan_query_seconds_count{job="rowan", outcome="invalid_input"}', values: 0+45x20}
      - {series: 'rowan_query_seconds_count{job="rowan", outcome="timeout"}', values: 0+5x20}
    alert_rule_test:
      - alertname: RowanQueriesFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: rowan, severity: critical}
            exp_annotations: {summary: 5% of queries fail through no mistake of their own}

  - name: a stream that is catching up is left alone
    interval: 1m
    input_series:
      - {series: 'rowan_stream_lag_records{job="rowan", table="stuck"}', values: 200000x30}
      - {series: 'rowan_stream_lag_records{job="rowan", table="recovering"}', values: 900000-10000x30}
    alert_rule_test:
      - alertname: RowanStreamBehind
        eval_time: 25m
        exp_alerts:
          - exp_labels: {job: rowan, table: stuck, severity: warning}
            exp_annotations: {summary: "stuck is 200k records behind its topic, and not catching up"}
