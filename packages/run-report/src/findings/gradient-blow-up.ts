import { type BlowUp, blowUp, blowUpDoc } from "./blow-up.js";
import type { FindingDoc, Rule } from "./rule.js";

const GRADIENT: BlowUp = {
  id: "gradient-blow-up",
  series: "grad_norm",
  name: "The gradient norm",
  // The usual clipping threshold.
  floor: 1,
  advice:
    "Clipping bounds the update but does not cure the cause. Lower the learning rate, look at the batches where it began, and keep optimizer states in fp32.",
};

export const gradientBlowUp: Rule = blowUp(GRADIENT);

export const docs = (): FindingDoc[] => [blowUpDoc(GRADIENT)];
