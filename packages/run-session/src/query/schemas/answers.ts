import type { Comparison, FailureKind } from "@x/run-report";
import { z } from "zod";
import type {
  LogFile,
  LogPage,
  NamedSeries,
  RunDetail,
  RunNotes,
  RunSummary,
  RunsComparison,
  SeriesPage,
  ServedReport,
  Update,
} from "../types.js";
import { verdict } from "./inputs.js";

const text = (description: string) => z.string().describe(description);
const number = (description: string) => z.number().describe(description);
const known = (description: string) => z.number().nullable().describe(description);
/** For what is described elsewhere. */
const loose = <Shape>(description: string) =>
  z.looseObject({}).describe(description) as unknown as z.ZodType<Shape>;

const value = z.union([z.number(), z.enum(["NaN", "Infinity", "-Infinity"])]);
const setting = z.union([z.string(), z.number(), z.boolean()]);
const place = { file: text("The log's path or name."), line: number("Its number, as evidence counts.") };
const notes = { tags: z.array(z.string()).describe("The user's tags."), note: text("The user's note.") };

const summary = {
  id: text("What the other routes call it."),
  name: text("The name to show."),
  status: z.enum(["succeeded", "failed", "running", "unknown"]).describe("As in its report."),
  stalled: z.boolean().describe("Whether it is running and makes no progress."),
  verdict: verdict.describe("status, but stalled for a job that has stalled."),
  cause: z
    .object({
      kind: text("Such as cuda_oom.") as z.ZodType<FailureKind>,
      id: z.string().nullable().describe("Its row in the catalogue of known errors."),
      title: text("In a few words."),
      message: text("The error."),
      rank: known("The rank at fault."),
      step: known("The last step before it."),
    })
    .nullable()
    .describe("What ended or ruined it."),
  finding: z
    .object({
      id: text("The finding's id."),
      severity: z.enum(["info", "warning", "error"]).describe("How much it matters."),
      summary: text("What was found."),
    })
    .nullable()
    .describe("With no failure, the finding that matters most."),
  trainer: z.string().nullable().describe("The trainer that was recognised."),
  step: known("The last step."),
  totalSteps: known("The steps that were planned."),
  values: z
    .record(
      z.string(),
      z.object({
        last: value.describe("The last value. A loss of 0 that stands for NaN is NaN."),
        lastStep: known("Its step; null for a series that goes by time."),
        firstStep: number("The step of its first value.").optional(),
        best: number("The lowest loss or the highest reward.").optional(),
        bestStep: number("Its step.").optional(),
      }),
    )
    .describe("By shared name: loss, eval_loss, reward and so on."),
  goodput: known("The share of its time that went to steps which were kept."),
  stepSeconds: known("The median step time."),
  durationSeconds: known("The time that its ledger covers."),
  gpuHours: known("As xtrain run measured them."),
  restarts: number("How often it started again."),
  settings: z.record(z.string(), setting).describe("As xtrain run recorded them."),
  startedAt: z.string().nullable().describe("RFC 3339; null unless a real clock saw the start."),
  updatedAt: text("RFC 3339."),
  ...notes,
};

export const runSummary: z.ZodType<RunSummary> = z.object(summary).meta({ id: "RunSummary" });
export const runNotes: z.ZodType<RunNotes> = z.object(notes);

export const runDetail: z.ZodType<RunDetail> = z.object({
  ...summary,
  metrics: z
    .array(z.object({ name: text("Its name."), x: z.enum(["step", "time"]).describe("What it goes by.") }))
    .describe("Every series that it has."),
  hasClock: z.boolean().describe("Whether its steps have times, so that any metric can go by time."),
  marks: z
    .array(
      z.object({
        kind: z.enum(["restart", "save", "eval", "finding", "failure"]).describe("What happened."),
        step: number("Its step."),
        seconds: known("The time of that step."),
        label: text("What to show."),
        at: z.object(place).optional().describe("Its line."),
      }),
    )
    .describe("What to mark on a chart: the latest 1,000 of each kind."),
});

export const servedReport: z.ZodType<ServedReport> = loose(
  "A report, as report.schema.json describes it. While the job is stalled it also has stall: { step, silentMs, usualMs }.",
);

const page = {
  points: z
    .array(z.tuple([z.number(), value]))
    .describe("[x, value], in order. Thinning keeps spikes and NaNs."),
  exact: z.boolean().describe("Whether these are all of the window's points."),
  x: z.enum(["step", "time"]).describe("What x is."),
  count: number("How many points the window holds."),
  steps: z
    .array(z.number())
    .optional()
    .describe("Each point's step, for a metric that was asked for by time."),
  means: z
    .array(z.number().nullable())
    .optional()
    .describe("The mean of the finite values around each point. Smooth these: thinned points are extremes."),
};

export const seriesPage: z.ZodType<SeriesPage> = z.object(page);
export const namedSeries: z.ZodType<NamedSeries> = z.object({
  run: text("The run."),
  name: text("The metric."),
  ...page,
});

const line = z
  .object({
    ...place,
    text: text("With its secrets masked, and cut to 8,000 characters, which hold the match."),
    timeMs: known("When it arrived."),
    match: z
      .tuple([z.number(), z.number()])
      .optional()
      .describe("Where the first match starts and ends in text. A line of context has none."),
  })
  .meta({ id: "LogLine" });

export const logPage: z.ZodType<LogPage> = z.object({
  lines: z.array(line).describe("In order."),
  cursor: text("Pass it back for what follows."),
  unfinished: z
    .array(line)
    .describe("Each file's last line, if no newline has ended it, such as a progress bar."),
  more: z.boolean().optional().describe("In a search: whether there are matches past limit."),
  at: z.object(place).optional().describe("For step: its line."),
});

export const logFile: z.ZodType<LogFile> = z.object({
  file: place.file,
  firstLine: number("1, unless a size limit deleted its start."),
  lastLine: number("The number of its last line."),
  rank: number("Set for a file that one rank wrote.").optional(),
});

export const runsComparison: z.ZodType<RunsComparison> = z.object({
  headline: text("Which runs died, and which did best."),
  runs: z.array(runSummary).describe("In the order asked for, with the settings that differ."),
  differences: z
    .array(
      z.object({
        name: text("The setting."),
        values: z.array(setting.nullable()).describe("One for each run."),
      }),
    )
    .describe("The settings that differ."),
  metrics: z
    .array(
      z.object({
        name: text("The metric."),
        fromStep: number("The first step of the mean."),
        toStep: number("Its last."),
        values: z
          .array(value.nullable())
          .describe("One for each run; null for a run that did not get there."),
      }),
    )
    .describe("Means over the same steps in every run."),
  pair: loose<Comparison>("For two runs: step time, phases, the ledger and every curve.").optional(),
});

export const update: z.ZodType<Update> = z.object({
  changed: z.array(z.string()).describe("The ids of runs that are new or have changed."),
  removed: z.array(z.string()).describe("The ids of runs that have gone."),
  writable: z.boolean().describe("False while the store's disk is short of room."),
});
