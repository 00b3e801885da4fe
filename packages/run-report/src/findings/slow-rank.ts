import { formatDuration } from "../format-duration.js";
import type { Finding } from "../report.js";
import { MAX_RECENT, type RankReading, type RankTimer, SLOW_RATIO } from "../run/rank-time-log.js";
import { byFrequency, median, sum } from "../statistics.js";
import { measuredSlowRank } from "./measured-slow-rank.js";
import type { Facts, FindingDoc, Rule } from "./rule.js";
import { usualStepSeconds } from "./step-times.js";
import { percent } from "./words.js";

/** Jitter makes another rank the slowest each time. */
const MIN_SHARE_OF_READINGS = 0.7;
/** In standard errors. The rank and the start of its spell are each the best of many. */
const MIN_SCORE = 5.5;
const READINGS_TO_WARN = 3;
const MIN_SHARE_OF_STEP = 0.03;
const MIN_SECONDS = 0.01;

type Sighting = RankReading & { seconds: number };

const sightingsOf = (readings: readonly RankReading[], rank: number): Sighting[] =>
  readings.flatMap((reading) =>
    reading.slow.filter(([each]) => each === rank).map(([, seconds]) => ({ ...reading, seconds })),
  );

/**
 * The readings in which a rank is slow, if they are most of the recent ones. For a rank that has only lately
 * become slow, most of the latest few will do, when it is further out than the ranks' own jitter would put it.
 */
function findSlowSpell(recent: readonly RankReading[], rank: number): Sighting[] | undefined {
  const spread = median(recent.map((reading) => reading.spread));
  for (let from = 0; from < recent.length; from++) {
    const count = recent.length - from;
    const seen = sightingsOf(recent.slice(from), rank);
    if (seen.length < MIN_SHARE_OF_READINGS * count) continue;
    const excess = sum(seen.map(({ seconds, typicalSeconds }) => Math.log(seconds / typicalSeconds)));
    if (from === 0 || (count >= 2 && excess >= MIN_SCORE * spread * Math.sqrt(count))) return seen;
  }
  return undefined;
}

function judge(facts: Facts, name: string, { readings, recent, timesSlow }: RankTimer): Finding | undefined {
  const [{ rank, seen } = { rank: 0, seen: [] }] = byFrequency(
    recent.flatMap(({ slow }) => slow.map(([each]) => each)),
  ).flatMap((rank) => {
    const seen = findSlowSpell(recent, rank);
    return seen ? { rank, seen } : [];
  });
  const latest = seen.at(-1);
  if (!latest) return undefined;
  const lostSeconds = median(seen.map(({ seconds, typicalSeconds }) => seconds - typicalSeconds));
  if (lostSeconds < MIN_SECONDS || lostSeconds < MIN_SHARE_OF_STEP * usualStepSeconds(facts))
    return undefined;

  const ratio = median(seen.map(({ seconds, typicalSeconds }) => seconds / typicalSeconds));
  const alike = median(seen.map(({ slowCount }) => slowCount));
  // The first and last stages of a pipeline also hold the embedding and the loss.
  const mayBeStage = alike >= Math.max(2, latest.ranks / 8);
  const steps = sum(
    facts.attempts.map(({ attempt: { ticks } }) => (ticks.lastStep ?? -1) - (ticks.firstStep ?? 0) + 1),
  );
  const others = alike >= 2 ? ` ${Math.round(alike)} of ${latest.ranks} ranks are slow there.` : "";
  return {
    id: "slow-rank",
    severity: mayBeStage || seen.length < READINGS_TO_WARN ? "info" : "warning",
    summary: `Rank ${rank} takes ${ratio.toFixed(1)} times as long as ${latest.ranks === 2 ? "the fastest" : "the others"} in ${name}, which adds up to ${formatDuration(lostSeconds)} to each step.${others}`,
    advice: mayBeStage
      ? "If those ranks are one pipeline stage, move layers off it. If they are one node, check it or replace it."
      : `Check rank ${rank}'s GPU clocks and temperature, and what else runs on its node. If it is a pipeline stage by itself, move layers off it.`,
    evidence: [latest.at],
    costSeconds: (lostSeconds * steps * (timesSlow.get(rank) ?? seen.length)) / readings || undefined,
  };
}

/** The rank that works longest, time after time, by timers that leave out waiting. */
export const slowRank: Rule = (facts) =>
  measuredSlowRank(facts) ??
  [...facts.run.rankTimes.timers]
    .flatMap(([name, timer]) => judge(facts, name, timer) ?? [])
    .sort(
      (a, b) =>
        Number(a.severity === "info") - Number(b.severity === "info") ||
        (b.costSeconds ?? 0) - (a.costSeconds ?? 0),
    )[0];

export const docs = (): FindingDoc[] => [
  {
    id: "slow-rank",
    topic: "Time",
    says: "Which rank is slow, by a printed per-rank timer such as Megatron's.",
    when: `In ${percent(MIN_SHARE_OF_READINGS)} of the last ${MAX_RECENT} readings, one rank is ${percent(SLOW_RATIO - 1)} above the median, by ${percent(MIN_SHARE_OF_STEP)} of a step. The latest 2 readings are enough if it is far outside the ranks' spread.`,
    severity: `\`warning\` from ${READINGS_TO_WARN} readings, unless enough ranks are slow to be a pipeline stage, else \`info\`.`,
    cost: "The wait in all steps, at most.",
  },
];
