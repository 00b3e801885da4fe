import Gauge from "prom-client/lib/gauge.js";
import Registry from "prom-client/lib/registry.js";

import type { Summary } from "./summary.js";

type Value = number | string | null | undefined;

interface Definition {
  name: string;
  help: string;
  label?: string;
  /** With a label, a value for each of its values. */
  read(summary: Summary & Summary["facts"], nowMs: number): Value | Record<string, number>;
}

const DEFINITIONS: Definition[] = [
  { name: "step", help: "The last completed step.", read: ({ step }) => step },
  {
    name: "planned_steps",
    help: "The step at which the run will end.",
    read: ({ totalSteps }) => totalSteps,
  },
  { name: "loss", help: "The latest loss.", read: ({ values }) => values.loss?.last },
  { name: "reward", help: "The latest reward.", read: ({ values }) => values.reward?.last },
  {
    name: "step_seconds",
    help: "How long the last step took.",
    read: ({ lastStepSeconds }) => lastStepSeconds.step,
  },
  {
    name: "phase_seconds",
    help: "How long each phase took when it last ran.",
    label: "phase",
    read: ({ lastStepSeconds: { step: _, ...phases } }) => phases,
  },
  { name: "goodput_ratio", help: "Productive time over wall time.", read: ({ goodput }) => goodput },
  {
    name: "time_seconds",
    help: "Where the wall time went.",
    label: "bucket",
    read: ({ bucketSeconds }) => bucketSeconds,
  },
  {
    name: "since_progress_seconds",
    help: "Time since the last step, while the run is running.",
    read: ({ status, progressMs }, nowMs) =>
      status === "running" && progressMs ? Math.max(0, nowMs - progressMs) / 1000 : null,
  },
  {
    name: "stalled",
    help: "1 while a running job is far behind its own pace, or --stall-after.",
    read: ({ status, stalled }) => (status === "running" ? Number(stalled) : null),
  },
  {
    name: "restarts",
    help: "Starts after the first, less those that follow an attempt which finished.",
    read: ({ restarts }) => restarts,
  },
  {
    name: "refit_stage_seconds",
    help: "The slowest rank's time in each stage of a weight refit, as the median over the cycles.",
    label: "stage",
    read: ({ refitStageSeconds }) => Object.fromEntries(Object.entries(refitStageSeconds).slice(0, 32)),
  },
  {
    name: "status",
    help: "1 for the status that the run has.",
    label: "status",
    read: ({ status }) =>
      Object.fromEntries(
        ["running", "succeeded", "failed", "unknown"].map((each) => [each, Number(each === status)]),
      ),
  },
  {
    name: "failure",
    help: "1 for what ended or ruined the run.",
    label: "kind",
    read: ({ cause }) => (cause ? { [cause.kind]: 1 } : {}),
  },
];

/** The runs' gauges in Prometheus's text format. What a log cannot tell is absent. */
export function runMetrics(
  runs: readonly { id: string; name: string; summary: Summary }[],
  nowMs: number,
): Promise<string> {
  const registry = new Registry();
  const info = new Gauge({
    name: "xtrain_run_info",
    help: "1, with the run's name.",
    labelNames: ["run", "name"],
    registers: [registry],
  });
  for (const { id: run, name } of runs) info.set({ run, name }, 1);
  for (const { name, help, label, read } of DEFINITIONS) {
    const labelNames = label ? ["run", label] : ["run"];
    const gauge = new Gauge({ name: `xtrain_run_${name}`, help, labelNames, registers: [registry] });
    for (const { id: run, summary } of runs) {
      const values = read({ ...summary, ...summary.facts }, nowMs);
      if (values === null || values === undefined) continue;
      if (!label) gauge.set({ run }, Number(values));
      else for (const [key, value] of Object.entries(values)) gauge.set({ run, [label]: key }, Number(value));
    }
  }
  // The library spells it `Nan`, which the format does not know.
  return registry.metrics().then((text) => text.replaceAll("} Nan\n", "} NaN\n"));
}
