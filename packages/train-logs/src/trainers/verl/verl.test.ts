import { expect, it } from "vitest";
import { readLog } from "../../test-log.js";

const bar = (count) =>
  `Training Progress:  ${count}%|          | ${count}/100 [0${count}:00<?, ${count ? "60.0s/it" : "?it/s"}]`;
const step = (number, rest = "timing_s/step:60.0") => `step:${number} - actor/pg_loss:0.1 - ${rest}`;

it("maps its keys, and keeps those with odd characters", () => {
  const log = readLog([
    step(
      1,
      "critic/score/mean:0.5 - critic/rewards/mean:0.4 - actor/ppo_kl:0.0 - actor/kl_loss:tensor(0.02) - actor/entropy:0.7 - response_length/mean:900 - response_length/clip_ratio:0.1 - val-core/a:b/best@4 (n-1):-1e-06 - perf/total_num_tokens:6,000 - perf/time_per_step:60 - perf/throughput:12.5 - timing_s/gen:40 - timing_s/agent_loop/tool_calls/max:35",
    ),
  ]);
  expect(log.series).toMatchObject({
    reward: [[1, 0.5]],
    kl: [[1, 0.02]],
    entropy: [[1, 0.7]],
    response_length: [[1, 900]],
    truncated_ratio: [[1, 0.1]],
    tokens_per_second: [[1, 100]],
    "val-core/a:b/best@4 (n-1)": [[1, -1e-6]],
    "timing_s/agent_loop/tool_calls/max": [[1, 35]],
  });
  expect(log.seconds).toEqual({ step: 60, rollout: 40 });
});

it.each([
  [100, undefined],
  [70, ["eval"]],
  [60, ["checkpoint", "eval"]],
])("decides what a step of %d seconds can hold", (seconds, outside) => {
  const timers = `timing_s/gen:58.0 - timing_s/adv:2.0 - timing_s/save_checkpoint:10.0 - timing_s/testing:30.0 - timing_s/step:${seconds}.0`;
  expect(readLog([step(1, timers)]).of("record")[0].times.outside).toEqual(outside);
});

it("reads the logs of 2024, and gives no rate that was rounded away", () => {
  const old = readLog([step(0, "actor/lr(1e-4):0.010 - timing/gen:5.000 - timing/ref:1.000")]);
  expect(old).toMatchObject({ steps: [0], series: { lr: [[0, 1e-6]] } });
  expect(old.seconds).toEqual({ rollout: 5, logprob: 1 });
  expect(readLog([step(1, "actor/lr:0.000")]).series.lr).toBeUndefined();
});

it("does not take validation before training for a step", () => {
  const log = readLog(["step:0 - val-core/gsm8k/reward/mean@1:0.3 - val-aux/num_turns/max:2"]);
  expect(log).toMatchObject({ trainer: "verl", steps: [] });
  expect(log.of("record")).toMatchObject([{ step: 0, role: "eval" }]);
});

it("never goes back when the bar and the step lines arrive out of turn", () => {
  expect(
    readLog([
      bar(0),
      step(1),
      step(2),
      step(3),
      bar(1),
      bar(2),
      bar(3),
      bar(4),
      bar(5),
      bar(6),
      step(4),
      step(5),
      step(6),
    ]).steps,
  ).toEqual([1, 2, 3, 4, 5, 6]);
});

it("tells of the total, a resume, a save and the end", () => {
  const log = readLog([
    "Total training steps: 21",
    "Setting global step to 20",
    "local_global_step_folder: /c/global_step_21",
    step(21),
    `("Final validation metrics: {'val/x': 1}")`,
  ]);
  expect(log.of("plan")).toMatchObject([{ totalSteps: 21 }]);
  expect(log.of("start").at(-1)).toMatchObject({ stage: "loop", resumedFrom: 20 });
  expect(log.of("activity").at(-1)).toMatchObject({ kind: "checkpoint_save", step: 21 });
  expect(log.of("finish")).toHaveLength(1);
});

it("ignores a model that reasons in steps", () => {
  expect(readLog([step(1), "step:2 - add:4 - total:9", `answer: '${step(7)}'`]).steps).toEqual([1]);
});

it("takes the supervised trainer's total from its line, or else from its first epoch's bar", () => {
  const lines = ["Epoch 1/3:   0%|  | 0/40 [00:00<?, ?it/s]step:1 - train/loss:1.5 - train/time(s):2.0"];
  expect(readLog(lines).of("progress")).toMatchObject([{ step: 1, total: 120 }]);
  const planned = readLog(["[Rank 0] Total training steps: 50,", ...lines]);
  expect([planned.of("plan")[0].totalSteps, planned.of("progress")[0].total]).toEqual([50, undefined]);
});

it("knows rllm's rollout, and that a sync on a line of its own is outside the step", () => {
  const log = readLog([
    step(1, "timing_s/collect_trajectory:40 - timing_s/step:60.0"),
    "step:1 - timing_s/param_sync:3.0",
  ]);
  expect(log.seconds).toEqual({ step: 60, rollout: 40, weight_sync: 3 });
  expect(log.of("record")[1].times.outside).toEqual(["weight_sync"]);
});

it("reads the resume of the V1 trainer", () => {
  const log = readLog([
    "INFO:2026-03-01 10:00:00,000:Resuming from /c/global_step_20, setting global step to 20",
    step(21),
  ]);
  expect(log.of("start")).toMatchObject([{ stage: "loop", resumedFrom: 20 }]);
});
