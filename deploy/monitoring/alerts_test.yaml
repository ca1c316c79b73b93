# promtool test rules deploy/monitoring/alerts_test.yaml
rule_files: [alerts.yaml]
tests:
  - name: a busy cluster that loses a node for a minute alerts nobody
    interval: 1m
    input_series:
      - {series: 'up{job="rollroom",instance="a"}', values: 1x9 0 1x19}
      - {series: 'rollroom_ready{instance="a"}', values: 1x8 0 stale 1x19}
      - {series: 'rollroom_ready{instance="b"}', values: 1x30}
      - {series: 'rollroom_room_pauses_total', values: 0x9 40x20}
      - {series: 'rollroom_line_breaks_total', values: 0x9 1x20}
      - {series: 'rollroom_bot_queue', values: 0x9 50 0x19}
      - {series: 'rollroom_refusals_total{reason="stale"}', values: 0+100x30}
      - {series: 'rollroom_socket_closes_total{code="4100"}', values: 0+100x30}
      - {series: 'rollroom_archive_backlog', values: 0x9 10+10x9 0x10}
      - {series: 'rollroom_webhook_backlog', values: 20x30}
      - {series: 'rollroom_webhook_attempts_total{outcome="delivered"}', values: 0+600x30}
      - {series: 'rollroom_webhook_dropped_total{cause="expired"}', values: 3x30}
      - {series: 'process_open_fds{job="rollroom"}', values: 700x30}
      - {series: 'process_max_fds{job="rollroom"}', values: 1000x30}
      - {series: 'rollroom_commit_seconds_bucket{le="0.1"}', values: 0+995x30}
      - {series: 'rollroom_commit_seconds_bucket{le="0.25"}', values: 0+1000x30}
      - {series: 'rollroom_commit_seconds_bucket{le="+Inf"}', values: 0+1000x30}
      - {series: 'rollroom_key_seconds_bucket{le="0.1"}', values: 0+995x30}
      - {series: 'rollroom_key_seconds_bucket{le="0.25"}', values: 0+1000x30}
      - {series: 'rollroom_key_seconds_bucket{le="+Inf"}', values: 0+1000x30}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[30m])
        eval_time: 30m
        exp_samples: []

  - name: each lasting fault fires its alert
    interval: 1m
    input_series:
      - {series: 'up{job="rollroom",instance="a"}', values: 0x30}
      - {series: 'rollroom_ready{instance="b"}', values: 0x30}
      - {series: 'rollroom_room_pauses_total', values: 0+1x30}
      - {series: 'rollroom_line_breaks_total', values: 0+1x30}
      - {series: 'rollroom_bot_queue', values: 11x30}
      - {series: 'rollroom_refusals_total{reason="server_full"}', values: 0+1x30}
      - {series: 'rollroom_socket_closes_total{code="4103"}', values: 0+20x30}
      - {series: 'rollroom_archive_backlog', values: 1x30}
      - {series: 'rollroom_webhook_backlog', values: 1x30}
      - {series: 'rollroom_webhook_attempts_total{outcome="delivered"}', values: 50x30}
      - {series: 'rollroom_webhook_attempts_total{outcome="failed"}', values: 0+1x30}
      - {series: 'rollroom_webhook_dropped_total{cause="expired"}', values: 0x24 1x5}
      - {series: 'process_open_fds{job="rollroom"}', values: 900x30}
      - {series: 'process_max_fds{job="rollroom"}', values: 1000x30}
      - {series: 'rollroom_commit_seconds_bucket{le="0.1"}', values: 0+950x30}
      - {series: 'rollroom_commit_seconds_bucket{le="0.25"}', values: 0+1000x30}
      - {series: 'rollroom_commit_seconds_bucket{le="+Inf"}', values: 0+1000x30}
      - {series: 'rollroom_key_seconds_bucket{le="0.1"}', values: 0+950x30}
      - {series: 'rollroom_key_seconds_bucket{le="0.25"}', values: 0+1000x30}
      - {series: 'rollroom_key_seconds_bucket{le="+Inf"}', values: 0+1000x30}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 30m
        exp_samples:
          - {labels: '{alertname="RollroomNoNodeReady"}', value: 1}
          - {labels: '{alertname="RollroomNodeDown"}', value: 1}
          - {labels: '{alertname="RollroomNodeUnready"}', value: 1}
          - {labels: '{alertname="RollroomRoomsPausing"}', value: 1}
          - {labels: '{alertname="RollroomSlowStore"}', value: 1}
          - {labels: '{alertname="RollroomSlowKeys"}', value: 1}
          - {labels: '{alertname="RollroomUnstableCluster"}', value: 1}
          - {labels: '{alertname="RollroomBotsWaiting"}', value: 1}
          - {labels: '{alertname="RollroomFull"}', value: 1}
          - {labels: '{alertname="RollroomTurningAway"}', value: 1}
          - {labels: '{alertname="RollroomFewFilesLeft"}', value: 1}
          - {labels: '{alertname="RollroomArchiveBehind"}', value: 1}
          - {labels: '{alertname="RollroomWebhookBehind"}', value: 1}
          - {labels: '{alertname="RollroomWebhookDropping"}', value: 1}

  - name: a webhook that takes events too slowly fires once for the cluster
    interval: 1m
    input_series:
      - {series: 'rollroom_webhook_backlog{instance="a"}', values: 0+200x30}
      - {series: 'rollroom_webhook_backlog{instance="b"}', values: 0+200x30}
      - {series: 'rollroom_webhook_attempts_total{outcome="delivered",instance="a"}', values: 0+600x30}
    alert_rule_test:
      - {alertname: RollroomWebhookBehind, eval_time: 20m}
      - alertname: RollroomWebhookBehind
        eval_time: 22m
        exp_alerts:
          - exp_labels: {severity: warn}
            exp_annotations: {summary: "Events wait for the webhook."}

  - name: one burst of refusals fires for five minutes
    interval: 1m
    input_series:
      - {series: 'rollroom_refusals_total{reason="server_full"}', values: 0x9 30x20}
    alert_rule_test: &one_burst_at_ten_minutes
      - {alertname: RollroomFull, eval_time: 9m}
      - alertname: RollroomFull
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: page}
            exp_annotations: {summary: "Players are told that the server is full."}
      - {alertname: RollroomFull, eval_time: 16m}

  - name: so does a burst before a node's first scrape
    interval: 1m
    input_series:
      - {series: 'rollroom_refusals_total{reason="server_full"}', values: _x10 30x20}
    alert_rule_test: *one_burst_at_ten_minutes

  - name: an old burst does not fire again after a gap in the scrapes
    interval: 1m
    input_series:
      - {series: 'rollroom_refusals_total{reason="server_full"}', values: 0 30x9 _x15 30x9}
    alert_rule_test:
      - {alertname: RollroomFull, eval_time: 28m}

  - name: strain that comes and goes fires, and one minute of it does not
    interval: 1m
    input_series:
      - {series: 'rollroom_strained{instance="a"}', values: 0x4 1 0 1 0 1 0 1 0 1 0 1 0x10}
      - {series: 'rollroom_strained{instance="b"}', values: 0x7 1 0x18}
    alert_rule_test:
      - {alertname: RollroomStrained, eval_time: 9m}
      - alertname: RollroomStrained
        eval_time: 14m
        exp_alerts:
          - exp_labels: {severity: warn, instance: a}
            exp_annotations: {summary: "a has all the play that it can carry."}
      - {alertname: RollroomStrained, eval_time: 22m}
