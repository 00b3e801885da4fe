import { adviseOnHang } from "../diagnosis/stalled-rank.js";
import { formatDuration } from "../format-duration.js";
import type { Finding, Interval } from "../report.js";
import { sum } from "../statistics.js";
import type { Facts, FindingDoc, Rule } from "./rule.js";
import { usualStepSeconds } from "./step-times.js";
import { percent } from "./words.js";

const MIN_SECONDS = 5;
const MIN_SHARE = 0.02;
/** An RL step that waits for one long response can take several times as long as the others. */
const MIN_STEPS = 4;
/** This long a silence matters in a run of any length, and is more than most saves take. */
const LONG_SECONDS = 600;

const secondsOf = ({ fromSeconds, toSeconds }: Interval): number => toSeconds - fromSeconds;

function describe(
  facts: Facts,
  silences: Interval[],
): Pick<Finding, "summary" | "evidence" | "costSeconds"> | undefined {
  const { time, steps } = facts.report;
  const costSeconds = sum(silences.map(secondsOf));
  const [longest] = silences.toSorted((a, b) => secondsOf(b) - secondsOf(a));
  if (!longest) return undefined;
  const seconds = secondsOf(longest);
  if (seconds < MIN_SECONDS || seconds < MIN_STEPS * usualStepSeconds(facts)) return undefined;
  if (costSeconds < MIN_SHARE * (time.wallSeconds ?? 0) && seconds < LONG_SECONDS) return undefined;

  const { attempt, afterStep } = longest;
  const at = facts.ledger?.plans[attempt]?.progress.ticks.evidenceOf(afterStep ?? Number.NaN);
  const where = steps.basis === "ordinal" || afterStep === null ? "" : ` after step ${afterStep}`;
  const others =
    silences.length > 1
      ? `, and for ${formatDuration(costSeconds)} in all over ${silences.length} stops`
      : "";
  return {
    summary: `Progress stopped for ${formatDuration(seconds)}${where}${others}.`,
    evidence: at ? [at] : [],
    costSeconds,
  };
}

/** Time in which the job printed no progress and nothing says why. */
export const stalls: Rule = (facts) => {
  const found = describe(facts, facts.ledger?.intervals.filter(({ bucket }) => bucket === "stall") ?? []);
  return (
    found && {
      id: "stall",
      severity: "warning",
      advice: adviseOnHang(facts),
      ...found,
    }
  );
};

/** A pause late in the run, which the ledger cannot tell from the first of a series of silent saves. */
export const lonePause: Rule = (facts) => {
  const { ledger, run } = facts;
  const isPause = ({ bucket, basis, attempt, afterStep }: Interval): boolean =>
    bucket === "unknown" &&
    basis === "estimated" &&
    afterStep !== null &&
    afterStep !== ledger?.plans[attempt]?.progress.ticks.at(-1)?.step;
  // Where output was lost, the job may have been working.
  const pauses = run.gaps.length > 0 ? [] : (ledger?.intervals.filter(isPause) ?? []);
  const found = describe(facts, pauses);
  return (
    found && {
      id: "pause",
      severity: pauses.some((pause) => secondsOf(pause) >= LONG_SECONDS) ? "warning" : "info",
      advice:
        "A save or an evaluation that prints nothing looks like this. If none was due, check the data loader and the file system.",
      ...found,
    }
  );
};

export const docs = (): FindingDoc[] => [
  {
    id: "stall",
    topic: "Time",
    says: "Progress stopped, and nothing says why.",
    when: `A silence lasted ${MIN_SECONDS} s and ${MIN_STEPS} steps' time. All silences add up to ${percent(MIN_SHARE)} of the run, or one lasted ${LONG_SECONDS / 60} minutes.`,
    severity: "`warning`.",
    cost: "The silences.",
  },
  {
    id: "pause",
    topic: "Time",
    says: "Progress stopped late in the run, maybe for a first save that printed nothing.",
    when: "As for `stall`.",
    severity: `\`warning\` from ${LONG_SECONDS / 60} minutes, else \`info\`.`,
    cost: "The silences.",
  },
];
