import { join } from "node:path";

export const FAULTY_TRAINER_ENV = { GLOO_SOCKET_IFNAME: "lo", OMP_NUM_THREADS: "1", HF_HUB_OFFLINE: "1" };

/** Python's arguments to run faulty_trainer.py on two ranks, saving every 10 steps. */
export function faultyTrainer(steps: number, torchrunFlags: readonly string[] = []): string[] {
  return [
    ..."-m torch.distributed.run --nproc-per-node 2".split(" "),
    ..."--rdzv-backend c10d --rdzv-endpoint 127.0.0.1:0 --local-addr 127.0.0.1".split(" "),
    ...torchrunFlags,
    join(import.meta.dirname, "fixtures", "faulty_trainer.py"),
    ..."--output_dir out --use_cpu true --ddp_backend gloo --report_to none --learning_rate 0.05".split(" "),
    ...`--save_steps 10 --logging_steps 5 --max_steps ${steps}`.split(" "),
  ];
}
