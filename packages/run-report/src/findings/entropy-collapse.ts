import { mean, noiseOf } from "../statistics.js";
import { crossing, endsOf, finiteSeries, levelOf } from "./levels.js";
import type { Facts, FindingDoc, Rule } from "./rule.js";
import { figure, linesOf, percent, placeOf } from "./words.js";

/** Entropy falls in every RL run, often to a quarter of its start. */
const COLLAPSED_SHARE = 0.15;
const GONE_SHARE = 0.05;
/** In nats per token. Above this, samples of one prompt still differ. */
const LOW_ENTROPY = 0.1;

function isStillLearning(facts: Facts): boolean {
  const rewards = finiteSeries(facts, "reward").values;
  const size = Math.floor(rewards.length / 4);
  const gain = mean(rewards.slice(-size)) - mean(rewards.slice(-2 * size, -size));
  return gain > 2 * noiseOf(rewards) * Math.sqrt(2 / size);
}

/** A policy that has stopped exploring. In supervised training, entropy just follows the loss. */
export const entropyCollapse: Rule = (facts) => {
  const samples = finiteSeries(facts, "entropy");
  const ends = facts.series.has("reward") ? endsOf(samples, 5) : undefined;
  if (!ends) return undefined;
  const [was, is] = ends.map(levelOf) as [number, number];
  if (!(was > 0 && is >= 0 && is <= COLLAPSED_SHARE * was && is < LOW_ENTROPY)) return undefined;
  const onset = crossing(samples, Math.min(LOW_ENTROPY, COLLAPSED_SHARE * was), -1);
  const learning = isStillLearning(facts);
  return {
    id: "entropy-collapse",
    severity: is <= GONE_SHARE * was || !learning ? "warning" : "info",
    summary: `Entropy fell from ${figure(was)} to ${figure(is)}, and has been low since ${placeOf(facts, onset)}.${learning ? " The reward is still rising." : ""}`,
    advice:
      "Samples of one prompt that hardly differ teach little. Raise the upper clip ratio or the sampling temperature, add an entropy bonus, or bring in harder prompts.",
    evidence: linesOf(onset, samples.at(0)),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "entropy-collapse",
    topic: "Curves",
    says: "An RL policy has stopped exploring.",
    when: `Entropy ends under ${LOW_ENTROPY}, and at ${percent(COLLAPSED_SHARE)} of its start or less.`,
    severity: `\`warning\` if the reward has stopped rising or ${percent(GONE_SHARE)} or less is left, else \`info\`.`,
  },
];
