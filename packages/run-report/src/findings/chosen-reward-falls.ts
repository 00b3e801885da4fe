import type { Series } from "../series/series.js";
import { noiseOf } from "../statistics.js";
import { endsOf, levelOf, methodSeries } from "./levels.js";
import type { FindingDoc, Rule } from "./rule.js";
import { figure, linesOf, percent } from "./words.js";

/** DPO's rewards are beta times a log-ratio, so at the usual beta of 0.1 this is 5 nats. */
const MIN_FALL = 0.5;
/** The chosen reward's fall, as a share of the rejected one's. Some of it is usual. */
const [INFO_SHARE, WARNING_SHARE] = [0.5, 0.7];
const MIN_SCORE = 3;

const levelsOf = (series: Series): number[] => endsOf(series, 3)?.map(levelOf) ?? [];

/** Preference training that widens its margin only by making both answers less likely. */
export const chosenRewardFalls: Rule = (facts) => {
  const chosen = methodSeries(facts, "chosenReward");
  const [was = 0, is = 0] = levelsOf(chosen);
  const [rejectedWas = 0, rejectedIs = 0] = levelsOf(methodSeries(facts, "rejectedReward"));
  const [fall, rejectedFall] = [was - is, rejectedWas - rejectedIs];
  if (
    !(
      fall >= Math.max(MIN_FALL, INFO_SHARE * rejectedFall, MIN_SCORE * noiseOf(chosen.values)) &&
      rejectedFall > 0
    )
  )
    return undefined;
  return {
    id: "chosen-reward-falls",
    severity: fall >= WARNING_SHARE * rejectedFall ? "warning" : "info",
    summary: `The chosen reward fell from ${figure(was)} to ${figure(is)}, along with the rejected one (${figure(rejectedWas)} to ${figure(rejectedIs)}).`,
    advice:
      "The model is making the preferred answers less likely too. Read some of its output. Lower the learning rate, raise beta, or add an SFT term on the chosen answers.",
    evidence: linesOf(chosen.at(-1), chosen.at(0)),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "chosen-reward-falls",
    topic: "Curves",
    says: "DPO is making the preferred answers less likely too.",
    when: `The chosen reward fell by ${MIN_FALL}, and by ${percent(INFO_SHARE)} as much as the rejected reward.`,
    severity: `\`warning\` from ${percent(WARNING_SHARE)} as much, else \`info\`.`,
  },
];
