# An OpenTelemetry Collector (the contrib build, 0.144 or later) for --otlp http://<collector>:4318.
# It passes everything on to BACKEND_OTLP_ENDPOINT, and offers the metrics to Prometheus on port 8889.
receivers:
  otlp:
    protocols:
      http:
        # Set COLLECTOR_HOST to the address that the nodes reach. The receiver checks no credentials.
        endpoint: ${env:COLLECTOR_HOST:-localhost}:4318

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 512

exporters:
  # There is no batch processor: a sidecar forgets a request once it is answered, so the answer must wait
  # until the request is in this queue on disk.
  otlp_http:
    endpoint: ${env:BACKEND_OTLP_ENDPOINT}
    sending_queue:
      storage: file_storage
    retry_on_failure:
      max_elapsed_time: 0s
  prometheus:
    endpoint: ${env:COLLECTOR_HOST:-localhost}:8889

extensions:
  file_storage:
    directory: /var/lib/otelcol/queue
    create_directory: true

service:
  extensions: [file_storage]
  pipelines:
    traces: { receivers: [otlp], processors: [memory_limiter], exporters: [otlp_http] }
    logs: { receivers: [otlp], processors: [memory_limiter], exporters: [otlp_http] }
    metrics: { receivers: [otlp], processors: [memory_limiter], exporters: [otlp_http, prometheus] }
