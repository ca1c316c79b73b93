# Scrape each node's admin listener as the job "rollroom".
# docs/operations.md says what to do about each alert.
groups:
  - name: rollroom
    rules:
      - alert: RollroomNoNodeReady
        expr: absent(rollroom_ready == 1)
        for: 1m
        labels: {severity: page}
        annotations: {summary: "No node is ready, so nobody can play."}
      - alert: RollroomNodeDown
        expr: up{job="rollroom"} == 0
        for: 2m
        labels: {severity: warn}
        annotations: {summary: "{{ $labels.instance }} does not answer."}
      - alert: RollroomNodeUnready
        expr: rollroom_ready == 0
        for: 2m
        labels: {severity: warn}
        annotations: {summary: "{{ $labels.instance }} runs but is not ready."}
      - alert: RollroomRoomsPausing
        expr: sum(increase(rollroom_room_pauses_total[2m])) > 0
        for: 5m
        labels: {severity: page}
        annotations: {summary: "Games keep pausing."}
      - alert: RollroomSlowStore
        expr: histogram_quantile(0.99, sum by (le) (rate(rollroom_commit_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: {severity: warn}
        annotations: {summary: "One write in 100 takes over 100 ms."}
      - alert: RollroomSlowKeys
        expr: histogram_quantile(0.99, sum by (le, instance) (rate(rollroom_key_seconds_bucket[5m]))) > 0.1
        for: 10m
        labels: {severity: warn}
        annotations: {summary: "One key in 100 takes over 100 ms on {{ $labels.instance }}."}
      - alert: RollroomUnstableCluster
        expr: sum(increase(rollroom_line_breaks_total[5m])) > 0
        for: 20m
        labels: {severity: warn}
        annotations: {summary: "Nodes keep losing each other."}
      - alert: RollroomBotsWaiting
        expr: min_over_time(rollroom_bot_queue[5m]) > 10
        for: 5m
        labels: {severity: warn}
        annotations: {summary: "Bots wait to think on {{ $labels.instance }}."}
      - alert: RollroomFull
        # The second half sees a node that was already refusing when it was first scraped.
        expr: |
          sum(
            increase(rollroom_refusals_total{reason="server_full"}[5m]) > 0
            or (
              rollroom_refusals_total{reason="server_full"} > 0
              unless last_over_time(rollroom_refusals_total{reason="server_full"}[1h] offset 5m)
            )
          )
        for: 1m
        labels: {severity: page}
        annotations: {summary: "Players are told that the server is full."}
      - alert: RollroomStrained
        # A node at its capacity goes in and out of strain, as games end and others begin.
        expr: avg_over_time(rollroom_strained[5m]) > 0.25
        for: 5m
        labels: {severity: warn}
        annotations: {summary: "{{ $labels.instance }} has all the play that it can carry."}
      - alert: RollroomTurningAway
        expr: sum(rate(rollroom_socket_closes_total{code="4103"}[5m])) > 0.2
        for: 10m
        labels: {severity: warn}
        annotations: {summary: "Sockets keep being closed for being over a limit."}
      - alert: RollroomFewFilesLeft
        expr: process_open_fds{job="rollroom"} / process_max_fds > 0.8
        for: 5m
        labels: {severity: warn}
        annotations: {summary: "{{ $labels.instance }} has used 80% of its file descriptors."}
      # Every node gives the whole cluster's backlogs.
      - alert: RollroomArchiveBehind
        expr: max(rollroom_archive_backlog) > 0
        for: 15m
        labels: {severity: warn}
        annotations: {summary: "Finished games wait for PostgreSQL."}
      - alert: RollroomWebhookBehind
        # A busy server always has a few events on their way.
        expr: |
          max(rollroom_webhook_backlog) > 1000
          or (
            max(rollroom_webhook_backlog) > 0
            unless sum(increase(rollroom_webhook_attempts_total{outcome="delivered"}[5m])) > 0
          )
        for: 15m
        labels: {severity: warn}
        annotations: {summary: "Events wait for the webhook."}
      - alert: RollroomWebhookDropping
        expr: sum(increase(rollroom_webhook_dropped_total[15m])) > 0
        labels: {severity: page}
        annotations: {summary: "Events were dropped before the webhook took them."}
