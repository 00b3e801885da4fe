import { plural } from "@x/user-text";
import { formatDuration } from "../format-duration.js";
import { differences, median, sum } from "../statistics.js";
import type { FindingDoc, Rule } from "./rule.js";
import { lastLineOf, savesOf } from "./saves.js";
import { runSeconds, usualStepSeconds } from "./step-times.js";
import { percent } from "./words.js";

const INFO_SHARE = 0.03;
const WARNING_SHARE = 0.1;
/** A trial run saves often on purpose. */
const WARNING_SECONDS = 300;
const WARNING_SAVES = 3;
/** Saves this many times further apart than is best are too rare. */
const RARE_RATIO = 2;
const [LOW_RATIO, HIGH_RATIO] = [0.7, 1.4];
const DAY_SECONDS = 86_400;

/** Daly's estimate of the compute time between saves that wastes least. */
export function bestIntervalSeconds(saveSeconds: number, betweenFailuresSeconds: number): number {
  const ratio = saveSeconds / (2 * betweenFailuresSeconds);
  if (ratio >= 1) return betweenFailuresSeconds;
  return (
    Math.sqrt(2 * saveSeconds * betweenFailuresSeconds) * (1 + Math.sqrt(ratio) / 3 + ratio / 9) - saveSeconds
  );
}

/** The optimum is flat: within this range the waste is at most about 6% above its least. */
function describeRange(seconds: number, stepSeconds: number): string {
  const [low, high] = [LOW_RATIO * seconds, HIGH_RATIO * seconds];
  const times = `${formatDuration(low)} to ${formatDuration(high)}`;
  const [few, many] = [low, high]
    .map((each) => Math.max(1, Number((each / stepSeconds).toPrecision(2))))
    .map(Math.round) as [number, number];
  if (Number.isNaN(few)) return times;
  return `${few === many ? "" : `${few} to `}${plural(many, "step")} (${times})`;
}

/** What saving costs, and how often it would be best to save. */
export const checkpointCost: Rule = (facts) => {
  const saves = savesOf(facts);
  const { time, attempts } = facts.report;
  const everySteps = median(differences(saves.map(({ step }) => step)).filter((steps) => steps > 0));
  if (Number.isNaN(everySteps)) return undefined;
  const saveSeconds = median(saves.map(({ seconds }) => seconds));
  const stepSeconds = usualStepSeconds(facts);
  const costSeconds = time.phases.checkpoint ?? sum(saves.map(({ seconds }) => seconds));
  const whole = runSeconds(facts);
  if (whole <= costSeconds) return undefined;
  const share = costSeconds / whole;

  // A time limit is planned, and no interval saves a run from its own NaN.
  const stops = attempts.filter(
    ({ failure }) => failure && !["time_limit", "nan_loss"].includes(failure.kind),
  ).length;
  const betweenSeconds = stops > 0 ? (whole - (time.buckets.down?.seconds ?? 0)) / stops : DAY_SECONDS;
  const best = bestIntervalSeconds(saveSeconds, betweenSeconds);
  const tooRare = stops > 0 && everySteps * stepSeconds > RARE_RATIO * best;
  if (share < INFO_SHARE && !tooRare) return undefined;

  const range = describeRange(best, stepSeconds);
  const interval =
    stops > 0
      ? `With ${plural(stops, "unplanned stop")} in ${formatDuration(betweenSeconds * stops)}, it is best to save every ${range}.`
      : `No failure was seen. If your jobs fail once a day, save every ${range}; for another rate, scale that by the square root of the days between failures.`;
  const estimated = saves.some((save) => save.estimated);
  const about = estimated ? "about " : "";
  // Pauses are only taken for saves, which is too little to warn on.
  const isCostly =
    !estimated && share >= WARNING_SHARE && costSeconds >= WARNING_SECONDS && saves.length >= WARNING_SAVES;
  return {
    id: "checkpoint-cost",
    severity: isCostly ? "warning" : "info",
    summary: `A save every ${everySteps < 1.5 ? "step" : `${Math.round(everySteps)} steps`} takes ${about}${formatDuration(saveSeconds)}, ${formatDuration(costSeconds)} in all: ${share < 0.01 ? "under 1%" : percent(share)} of the run.`,
    advice: share < INFO_SHARE ? interval : `${interval} Asynchronous saves would block for less.`,
    evidence: lastLineOf(saves),
    costSeconds,
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "checkpoint-cost",
    topic: "Time",
    says: `What saves cost, and how often to save: ${LOW_RATIO} to ${HIGH_RATIO} times Daly's estimate, \`√(2δM) · (1 + √(δ/2M)/3 + (δ/2M)/9) − δ\`. δ is the time that a save blocks. M is the running time per unplanned stop, or 1 day if there was none. An asynchronous save also needs an interval longer than its background write.`,
    when: `Saves take ${percent(INFO_SHARE)} of the run, or the job failed and saves were over ${RARE_RATIO} times too far apart.`,
    severity: `\`warning\` if ${WARNING_SAVES} or more timed saves take ${percent(WARNING_SHARE)} of the run and ${WARNING_SECONDS / 60} minutes, else \`info\`.`,
    cost: "All saves.",
  },
];
