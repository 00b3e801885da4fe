# promtool test rules deploy/prometheus-rules.test.yaml
rule_files: [prometheus-rules.yaml]
tests:
  - interval: 1m
    input_series:
      - { series: 'xtrain_run_failure{run="oom",kind="cuda_oom"}', values: "1+0x90" }
      - { series: 'xtrain_run_failure{run="nan",kind="nan_loss"}', values: "1+0x90" }
      - { series: 'xtrain_run_since_progress_seconds{run="stuck"}', values: "0+60x90" }
      - { series: 'xtrain_run_since_progress_seconds{run="slow"}', values: "0+60x90" }
      - { series: 'xtrain_run_step_seconds{run="slow"}', values: "900+0x90" }
      - { series: 'xtrain_run_restarts{run="flaky"}', values: "0 1 2 3+0x90" }
      - { series: 'xtrain_run_goodput_ratio{run="stuck"}', values: "0.2+0x90" }
      - { series: 'xtrain_run_status{run="stuck",status="running"}', values: "1+0x90" }
      - { series: 'xtrain_run_goodput_ratio{run="oom"}', values: "0.2+0x90" }
      - { series: 'xtrain_run_status{run="oom",status="running"}', values: "0+0x90" }
    promql_expr_test:
      - expr: count by (alertname, run) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples:
          - { labels: '{alertname="TrainingRunFailed",run="oom"}', value: 1 }
          - { labels: '{alertname="TrainingLossNotFinite",run="nan"}', value: 1 }
          - { labels: '{alertname="TrainingRunStalled",run="stuck"}', value: 1 }
          - { labels: '{alertname="TrainingRunRestartsOften",run="flaky"}', value: 1 }
      - expr: count by (alertname, run) (ALERTS{alertstate="firing"})
        eval_time: 80m
        exp_samples:
          - { labels: '{alertname="TrainingRunStalled",run="stuck"}', value: 1 }
          - { labels: '{alertname="TrainingGoodputLow",run="stuck"}', value: 1 }
  - name: an old failure stays quiet when the sidecar moves
    interval: 1m
    input_series:
      - { series: 'xtrain_run_failure{run="oom",kind="cuda_oom",instance="a"}', values: "1+0x100 stale" }
      - { series: 'xtrain_run_failure{run="oom",kind="cuda_oom",instance="b"}', values: "_x102 1+0x90" }
      - { series: 'xtrain_run_failure{run="nan",kind="nan_loss",instance="a"}', values: "1+0x100 stale" }
      - { series: 'xtrain_run_failure{run="nan",kind="nan_loss",instance="b"}', values: "_x102 1+0x90" }
    promql_expr_test:
      - expr: count by (alertname, run) (ALERTS{alertstate="firing"})
        eval_time: 110m
        exp_samples: []
  - name: an old failure stays quiet after a gap in scraping
    interval: 1m
    input_series:
      - {
          series: 'xtrain_run_failure{run="oom",kind="cuda_oom",instance="a"}',
          values: "1+0x100 stale _x120 1+0x90",
        }
      - {
          series: 'xtrain_run_failure{run="nan",kind="nan_loss",instance="a"}',
          values: "1+0x100 stale _x120 1+0x90",
        }
    promql_expr_test:
      - expr: count by (alertname, run) (ALERTS{alertstate="firing"})
        eval_time: 230m
        exp_samples: []
      - expr: count by (alertname, run) (ALERTS{alertstate="firing"})
        eval_time: 270m
        exp_samples: []
  - name: a failure during a gap pages when scraping resumes
    interval: 1m
    input_series:
      - { series: 'xtrain_run_info{run="oom"}', values: "1+0x10 stale _x120 1+0x20" }
      - { series: 'xtrain_run_failure{run="oom",kind="cuda_oom",instance="a"}', values: "_x132 1+0x20" }
    promql_expr_test:
      - expr: count by (alertname, run) (ALERTS{alertstate="firing"})
        eval_time: 140m
        exp_samples:
          - { labels: '{alertname="TrainingRunFailed",run="oom"}', value: 1 }
  - name: a run that is started again and fails the same way pages again
    interval: 1m
    input_series:
      - { series: 'xtrain_run_info{run="oom"}', values: "1+0x150" }
      - {
          series: 'xtrain_run_failure{run="oom",kind="cuda_oom",instance="a"}',
          values: "1+0x100 stale _x20 1+0x28",
        }
    promql_expr_test:
      - expr: count by (alertname, run) (ALERTS{alertstate="firing"})
        eval_time: 110m
        exp_samples: []
      - expr: count by (alertname, run) (ALERTS{alertstate="firing"})
        eval_time: 130m
        exp_samples:
          - { labels: '{alertname="TrainingRunFailed",run="oom"}', value: 1 }
  - name: an alert that is firing stays one alert through a gap and a move
    interval: 1m
    input_series:
      - { series: 'xtrain_run_failure{run="oom",kind="cuda_oom",instance="a"}', values: "1+0x20 stale" }
      - { series: 'xtrain_run_failure{run="oom",kind="cuda_oom",instance="b"}', values: "_x30 1+0x20" }
      - { series: 'xtrain_run_since_progress_seconds{run="stuck",instance="a"}', values: "0+60x20 stale" }
      - { series: 'xtrain_run_since_progress_seconds{run="stuck",instance="b"}', values: "_x30 1800+60x20" }
      - { series: 'xtrain_run_restarts{run="flaky",instance="a"}', values: "0 1 2 3+0x17 stale" }
      - { series: 'xtrain_run_restarts{run="flaky",instance="b"}', values: "_x30 3+0x20" }
    promql_expr_test:
      - expr: count by (alertname, run, instance) (ALERTS{alertstate="firing"})
        eval_time: 25m
        exp_samples:
          - { labels: '{alertname="TrainingRunFailed",run="oom"}', value: 1 }
          - { labels: '{alertname="TrainingRunStalled",run="stuck"}', value: 1 }
          - { labels: '{alertname="TrainingRunRestartsOften",run="flaky"}', value: 1 }
      - expr: count by (alertname, run, instance) (ALERTS{alertstate="firing"})
        eval_time: 35m
        exp_samples:
          - { labels: '{alertname="TrainingRunFailed",run="oom"}', value: 1 }
          - { labels: '{alertname="TrainingRunStalled",run="stuck"}', value: 1 }
          - { labels: '{alertname="TrainingRunRestartsOften",run="flaky"}', value: 1 }
