import type { FindingDoc, Rule } from "./rule.js";
import { secondsAfter } from "./step-times.js";

/** A frozen model may still serve to train something outside it, such as a prompt, so the optimizer's word counts first. */
export const nothingTrainable: Rule = (facts) => {
  const { config, configAt } = facts.inside;
  const inOptimizer = config.get("optimizer.trainable_tensors");
  if ((inOptimizer ?? config.get("model.trainable_parameters")) !== 0) return undefined;
  return {
    id: "no-trainable-parameters",
    severity: "error",
    summary: `No parameter of ${inOptimizer === undefined ? "the model" : "the optimizer"} requires a gradient, so nothing can be learnt.`,
    advice:
      "Check what freezes the model. Under PEFT, load an adapter with is_trainable=True, and make the optimizer after the adapter is added.",
    evidence: configAt ? [configAt] : [],
    costSeconds: secondsAfter(facts, -Infinity),
  };
};

/** The parts of the probe that switched themselves off. */
export const probeOff: Rule = ({ inside: { off } }) =>
  off.size === 0
    ? undefined
    : {
        id: "probe-off",
        severity: "info",
        summary: `The probe did not record ${[...off].map(([part, { reason }]) => `${part} (${reason})`).join(", ")}.`,
        advice: "The job was not affected. `xtrain run --no-probe` turns all of the probe off.",
        evidence: [...off.values()].slice(0, 1).map(({ at }) => at),
      };

export const docs = (): FindingDoc[] => [
  {
    id: "no-trainable-parameters",
    topic: "Ranks, GPUs and disks",
    says: "Nothing can be learnt.",
    when: "No parameter of the optimizer requires a gradient.",
    severity: "`error`.",
    cost: "All steps.",
  },
  {
    id: "probe-off",
    topic: "Ranks, GPUs and disks",
    says: "What the probe did not record.",
    when: "A part of the probe met an error and stopped.",
    severity: "`info`.",
  },
];
