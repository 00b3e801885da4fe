# A two-node torchrun job with a sidecar in each pod. Needs Kubernetes 1.29 or later, and kubernetes-head.yaml.
# Replace the two images and the training command. The trainer's image needs xtrain.
apiVersion: v1
kind: Service
metadata:
  name: sft
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    job-name: sft
---
apiVersion: batch/v1
kind: Job
metadata:
  name: sft
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  # A restart costs a failed pod on each node, so this allows three.
  backoffLimit: 6
  podFailurePolicy:
    rules:
      # An eviction or a preemption is not the job's fault, and does not count.
      - action: Ignore
        onPodConditions: [{ type: DisruptionTarget, status: "True" }]
      # 75 is --retry-exit-code. Any other failure would only happen again.
      - action: FailJob
        onExitCodes: { containerName: trainer, operator: NotIn, values: [75] }
  template:
    spec:
      subdomain: sft
      restartPolicy: Never
      # The trainer stops first, and the sidecar gets what is left of this.
      terminationGracePeriodSeconds: 90
      securityContext:
        fsGroup: 1000
      initContainers:
        # An init container that always restarts is a native sidecar: it starts before the trainer, does not
        # keep the Job from completing, and gets SIGTERM once the trainer has exited.
        - name: xtrain-sidecar
          image: xtrain-sidecar
          imagePullPolicy: IfNotPresent
          restartPolicy: Always
          args:
            # Unlike the host name, the pod's name is new for each try.
            - --node=$(POD_NAME)
            - --head=http://xtrain-head:4318
            - --max-store-mb=2048
            - --shutdown-timeout=30
          env:
            - name: POD_NAME
              valueFrom: { fieldRef: { fieldPath: metadata.name } }
            - name: XTRAIN_SIDECAR_TOKEN
              valueFrom: { secretKeyRef: { name: xtrain, key: token } }
          startupProbe:
            httpGet: { path: /healthz, port: 4318 }
            periodSeconds: 1
            failureThreshold: 120
          resources:
            requests: { cpu: 50m, memory: 200Mi }
            limits: { memory: 512Mi }
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
          volumeMounts:
            - { name: store, mountPath: /data }
      containers:
        - name: trainer
          image: your-trainer-image
          command:
            - bash
            - -c
            # With exec, SIGTERM reaches xtrain and its exit code is the container's.
            - >-
              exec xtrain run --name sft --kill-after auto --retry-exit-code 75 --otlp http://127.0.0.1:4318 --
              torchrun --nnodes 2 --nproc-per-node 8 --node-rank "$JOB_COMPLETION_INDEX"
              --master-addr sft-0.sft --master-port 29500 train.py
          env:
            - { name: XTRAIN_DIR, value: /xtrain }
            - name: XTRAIN_SIDECAR_TOKEN
              valueFrom: { secretKeyRef: { name: xtrain, key: token } }
            - { name: OTEL_EXPORTER_OTLP_HEADERS, value: "authorization=Bearer%20$(XTRAIN_SIDECAR_TOKEN)" }
          resources:
            limits: { nvidia.com/gpu: 8 }
          volumeMounts:
            - { name: runs, mountPath: /xtrain }
            - { name: shm, mountPath: /dev/shm }
      volumes:
        - { name: runs, emptyDir: {} }
        - { name: store, emptyDir: {} }
        - { name: shm, emptyDir: { medium: Memory } }
