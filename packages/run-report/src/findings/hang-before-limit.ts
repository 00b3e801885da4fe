import { adviseOnHang } from "../diagnosis/stalled-rank.js";
import { formatDuration } from "../format-duration.js";
import { sum } from "../statistics.js";
import type { FindingDoc, Rule } from "./rule.js";

const MIN_SILENCE_MS = 600_000;
/** Time zones are a whole number of these apart. */
const ZONE_STEP_MS = 1_800_000;

/** A job that stopped long before Slurm ended it. Slurm's line has a time, though maybe in another zone. */
export const hangBeforeLimit: Rule = (facts) => {
  const { report, ledger } = facts;
  const plan = ledger?.startedAtMs ? ledger.plans.at(-1) : undefined;
  const last = plan?.progress.ticks.at(-1);
  const { failure } = report;
  // Where the line has a timestamp like the others, the ledger has the stall.
  if (!plan || !last || failure?.kind !== "time_limit" || plan.diagnosis.diedAtMs !== null) return undefined;
  const workMs = 1000 * sum(plan.after.map(({ seconds }) => seconds ?? 0));
  const silenceMs = (plan.diagnosis.cause?.stoppedAtMs ?? Number.NaN) - last.ms - workMs;
  const ordinaryMs = 3 * plan.usualGapMs + 120_000;
  if (!(silenceMs > MIN_SILENCE_MS && silenceMs % ZONE_STEP_MS > ordinaryMs)) return undefined;
  return {
    id: "stall",
    severity: "warning",
    summary: `Progress stopped after step ${last.step}, ${formatDuration(silenceMs / 1000)} before the time limit, if Slurm and the job are in one time zone.`,
    advice: `More time would not have helped. ${adviseOnHang(facts)}`,
    evidence: [plan.progress.ticks.evidenceOf(last.step), failure.evidence[0]].filter(
      (at) => at !== undefined,
    ),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "stall",
    topic: "Time",
    says: "The job hung before Slurm's time limit, so more time would not have helped.",
    when: `Its last step came over ${MIN_SILENCE_MS / 60_000} minutes before the limit. A gap near a multiple of ${ZONE_STEP_MS / 60_000} minutes is taken for a difference of time zones.`,
    severity: "`warning`.",
  },
];
