# Needs Prometheus 2.42 or later. Alerts about runs carry no `instance`, which changes when a sidecar moves.
groups:
  - name: xtrain-runs
    rules:
      # When a failure was first scraped, or 0 once the run is seen without it. A failed run stays in /metrics,
      # so the rule reads its own last value, which outlasts a gap in scraping of up to a week.
      - record: xtrain:failed_since:timestamp_seconds
        expr: |
          (last_over_time(xtrain:failed_since:timestamp_seconds[1w]) > 0 and on (run, kind) xtrain_run_failure)
          or time() * group by (run, kind) (xtrain_run_failure)
          or (0 * last_over_time(xtrain:failed_since:timestamp_seconds[1w]) and on (run) xtrain_run_info)
      - alert: TrainingRunFailed
        expr: time() - last_over_time(xtrain:failed_since:timestamp_seconds{kind!="nan_loss"}[1h]) < 3600
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.run }} failed: {{ $labels.kind }}"
      - alert: TrainingLossNotFinite
        expr: time() - last_over_time(xtrain:failed_since:timestamp_seconds{kind="nan_loss"}[1h]) < 3600
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.run }} has a loss that is not finite"
      # Ten minutes, or ten steps where those take longer.
      - alert: TrainingRunStalled
        expr: |
          max by (run) (
            xtrain_run_since_progress_seconds > 600
            unless xtrain_run_since_progress_seconds < 10 * xtrain_run_step_seconds
          )
        for: 1m
        keep_firing_for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.run }} has made no progress for {{ $value | humanizeDuration }}"
      - alert: TrainingRunRestartsOften
        expr: max by (run) (last_over_time(xtrain_run_restarts[1h]) - min_over_time(xtrain_run_restarts[1h])) >= 3
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.run }} restarted {{ $value }} times in an hour"
      - alert: TrainingGoodputLow
        expr: min by (run) (xtrain_run_goodput_ratio < 0.5 and ignoring (status) xtrain_run_status{status="running"} == 1)
        for: 1h
        keep_firing_for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.run }} trains for only {{ $value | humanizePercentage }} of its time"
  - name: xtrain-sidecar
    rules:
      - alert: SidecarCannotWrite
        expr: xtrain_sidecar_store_writable == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.instance }} takes no data: its disk is short of room, or failing"
      - alert: SidecarDropsData
        expr: increase(xtrain_sidecar_dropped_total{what!="runs_deleted"}[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is dropping data: {{ $labels.what }}"
      - alert: SidecarCannotForward
        expr: xtrain_sidecar_queue_requests > 100 or xtrain_sidecar_head_lag_bytes > 1e6
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} has data that waits to be forwarded"
      - alert: SidecarFallsBehind
        expr: xtrain_sidecar_tail_lag_bytes > 1e7
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} is {{ $value | humanize1024 }}B behind its logs"
