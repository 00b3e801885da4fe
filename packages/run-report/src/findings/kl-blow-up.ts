import { type BlowUp, blowUp, blowUpDoc } from "./blow-up.js";
import type { FindingDoc, Rule } from "./rule.js";

const KL: BlowUp = {
  id: "kl-blow-up",
  series: "kl",
  name: "The KL divergence",
  // It starts at 0 in every run, and so grows many times over in a healthy one.
  floor: 0.5,
  advice:
    "The policy is moving too fast. Lower the learning rate, raise the KL coefficient or take fewer updates per rollout, and check that the rollout engine gets each new set of weights.",
};

export const klBlowUp: Rule = blowUp(KL);

export const docs = (): FindingDoc[] => [blowUpDoc(KL)];
