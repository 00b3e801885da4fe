import type { Bucket, Phase } from "@x/run-report";
import type { Fill } from "../charts/chart-spec.js";

export const BUCKET_FILLS: Record<Bucket, Fill> = {
  productive: { color: "green", hatch: "solid" },
  startup: { color: "sky", hatch: "up" },
  checkpoint_load: { color: "purple", hatch: "rows" },
  warmup: { color: "teal", hatch: "down" },
  checkpoint_save: { color: "purple", hatch: "columns" },
  eval: { color: "blue", hatch: "dots" },
  lost_work: { color: "orange", hatch: "cross" },
  down: { color: "red", hatch: "down" },
  stall: { color: "amber", hatch: "rows" },
  shutdown: { color: "grey", hatch: "up" },
  unknown: { color: "grey", hatch: "dots" },
};

export const PHASE_FILLS: Record<Phase | "other", Fill> = {
  rollout: { color: "sky", hatch: "up" },
  reward: { color: "amber", hatch: "rows" },
  logprob: { color: "teal", hatch: "down" },
  train: { color: "green", hatch: "solid" },
  weight_sync: { color: "orange", hatch: "cross" },
  checkpoint: { color: "purple", hatch: "columns" },
  eval: { color: "blue", hatch: "dots" },
  other: { color: "grey", hatch: "dots" },
};

export const fillClass = ({ color, hatch }: Fill): string => `fill ${color} ${hatch}`;
