import { mean } from "../statistics.js";
import { seriesOf } from "./levels.js";
import type { FindingDoc, Rule } from "./rule.js";
import { linesOf, percent } from "./words.js";

const INFO_SHARE = 0.1;
const WARNING_SHARE = 0.3;
const RECORDS_TO_WARN = 3;

/** Responses that are cut off cost the most to generate, and are scored without their answer. */
export const lengthCap: Rule = (facts) => {
  const samples = seriesOf(facts, "truncated_ratio").within(0, 1);
  const size = Math.max(5, Math.ceil(samples.length / 10));
  const [was, is] = [mean(samples.slice(0, size).values), mean(samples.slice(-size).values)];
  if (!(is >= INFO_SHARE)) return undefined;
  const rose = samples.length >= 2 * size && is >= 1.5 * was;
  return {
    id: "length-cap",
    severity: is >= WARNING_SHARE && samples.length >= RECORDS_TO_WARN ? "warning" : "info",
    summary: `${percent(is)} of the latest responses hit the length cap${rose ? `, up from ${percent(was)} at the start` : ""}.`,
    advice:
      "Read some. If they were on their way to an answer, raise the cap or leave them out of the loss. If they repeat themselves, check the stop tokens and penalise length.",
    evidence: linesOf(samples.at(-1)),
  };
};

export const docs = (): FindingDoc[] => [
  {
    id: "length-cap",
    topic: "Curves",
    says: "Responses are cut off at the length cap.",
    when: `${percent(INFO_SHARE)} of the latest responses were.`,
    severity: `\`warning\` from ${percent(WARNING_SHARE)}, with ${RECORDS_TO_WARN} records or more, else \`info\`.`,
  },
];
