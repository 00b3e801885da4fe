#!/usr/bin/env bash
#SBATCH --job-name=sft
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=8
#SBATCH --cpus-per-task=64
#SBATCH --mem=0
#SBATCH --requeue
#SBATCH --open-mode=append
#
#   sbatch deploy/train.sbatch train.py --its --arguments
#
# Submit it from a folder on a disk that all nodes share. Each node records into .xtrain/runs there, and the
# whole job's report goes to the end of slurm-<job id>.out and to xtrain-<job id>.json.
# Fit the CPUs to your nodes: the one task starts all eight workers. --mem=0 asks for all of a node's memory.
set -uo pipefail

MAX_REQUEUES=${MAX_REQUEUES:-3}
# srun exits with the highest code of its tasks, so the lowest means that every node that failed asks for a retry.
RETRY=1
# srun's own errors must not look like that.
export SLURM_EXIT_ERROR=2
RUN=slurm-$SLURM_JOB_ID
FIRST_NODE=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | head -n 1)

# At the time limit and on scancel, Slurm sends SIGTERM to this shell too. It stays to write the report.
trap 'is_stopped=1' TERM

# Slurm 22.05 does not pass --cpus-per-task on to srun. With the next two flags, one node's exit does not kill
# the others before they have recorded their own end. --kill-after ends those that hang.
srun --cpus-per-task="$SLURM_CPUS_PER_TASK" --kill-on-bad-exit=0 --wait=0 \
  xtrain run --name "$RUN" --kill-after auto --retry-exit-code "$RETRY" -- \
  torchrun --nnodes "$SLURM_NNODES" --nproc-per-node "${WORKERS_PER_NODE:-gpu}" \
  --rdzv-backend c10d --rdzv-id "$SLURM_JOB_ID" --rdzv-endpoint "$FIRST_NODE:${MASTER_PORT:-29500}" "$@"
status=$?

xtrain report "$RUN" --json >"xtrain-$SLURM_JOB_ID.json"
xtrain report "$RUN"

if [[ $status == "$RETRY" && -z ${is_stopped:-} ]] && ((${SLURM_RESTART_COUNT:-0} < MAX_REQUEUES)); then
  scontrol requeue "$SLURM_JOB_ID"
fi
exit "$status"
