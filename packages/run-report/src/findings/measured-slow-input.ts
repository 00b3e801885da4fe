import { formatDuration } from "../format-duration.js";
import type { Finding } from "../report.js";
import { median, sum } from "../statistics.js";
import { lineOfRank, secondsIn, windowsOf, workIn } from "./rank-phases.js";
import type { Facts, FindingDoc } from "./rule.js";
import { percent } from "./words.js";

const MIN_WINDOWS = 8;
const [MIN_SHARE, MIN_SECONDS] = [0.25, 0.01];

/** Time that most ranks spend waiting for a batch, by the probe. One rank alone is a slow rank. */
export function measuredSlowInput(facts: Facts): Finding | undefined {
  const windows = windowsOf(facts).map(({ steps, byRank }) => {
    const rows = [...byRank.values()].sort((a, b) => secondsIn(a, "input") - secondsIn(b, "input"));
    const row = rows[Math.floor((rows.length - 1) / 2)] ?? [];
    const [input, step] = [secondsIn(row, "input"), workIn(row) + secondsIn(row, "wait")];
    return { steps, input, step, queued: secondsIn(row, "queued") };
  });
  // Workers deliver in turns, so a starved loader may hold up only one step in several.
  const third = Math.ceil(windows.length / 3);
  const parts = [0, 1, 2].map((part) => windows.slice(part * third, (part + 1) * third));
  const usual = (key: "input" | "step" | "queued"): number =>
    median(
      parts.map(
        (part) => sum(part.map((each) => each[key] * each.steps)) / sum(part.map(({ steps }) => steps)),
      ),
    );
  const [input, step] = [usual("input"), usual("step")];
  const own = input - usual("queued") * (input / step);
  if (windows.length < MIN_WINDOWS || !(own >= Math.max(MIN_SECONDS, MIN_SHARE * (step - usual("queued")))))
    return undefined;
  return {
    id: "slow-input",
    severity: "warning",
    phase: "input",
    summary: `The input pipeline takes ${percent(input / step)} of a step: ${formatDuration(input)} of ${formatDuration(step)} goes to waiting for a batch.`,
    advice:
      "Give the DataLoader more workers (num_workers, with persistent_workers and pin_memory), prepare the samples ahead of time, or move the data to a local disk.",
    evidence: lineOfRank(facts, Math.min(...facts.inside.ranks.keys())),
    costSeconds: sum(windows.map((each) => each.input * each.steps)),
  };
}

export const docs = (): FindingDoc[] => [
  {
    id: "slow-input",
    topic: "Ranks, GPUs and disks",
    says: "The data loader holds up every step.",
    when: `Most ranks wait ${1000 * MIN_SECONDS} ms and ${percent(MIN_SHARE)} of a step for a batch. This replaces the rule for a printed \`data_time\`.`,
    severity: "`warning`.",
    cost: "The wait in all steps.",
  },
];
