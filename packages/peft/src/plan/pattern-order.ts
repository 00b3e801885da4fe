import type { AdapterConfig } from "../config/adapter-config.js";
import { type LoraProblem, warning } from "../problem.js";
import type { ConfigPatterns } from "../regex/config-patterns.js";
import { quote } from "../wording.js";
import type { AdaptedWeight } from "./lora-plan.js";
import { weightSettings } from "./lora-tensors.js";

type Field = "rank_pattern" | "alpha_pattern";

/** JavaScript lists an object's integer keys first, so their place in the file is lost. */
function lostOrderProblem(
  config: AdapterConfig,
  field: Field,
  weights: readonly AdaptedWeight[],
  patterns: ConfigPatterns,
): LoraProblem | undefined {
  const entries = Object.entries(config[field]);
  for (const [key, value] of entries.filter(([key]) => /^(?:0|[1-9]\d*)$/.test(key))) {
    const covers = patterns.tail(field, key);
    const names = weights.map(({ name }) => name).filter(covers);
    const rival = entries.find(([other, its]) => its !== value && names.some(patterns.tail(field, other)));
    if (!rival) continue;
    const message = `"${key}" and ${quote(rival[0])} match the same module, and PEFT takes the first. The counts assume that is "${key}": the order of a key of digits is not read.`;
    return warning("pattern-order", field, message, "Write keys that do not overlap.");
  }
  return undefined;
}

/** The first key that matches wins, yet PEFT saves keys sorted: an adapter can load with other values. */
export function patternOrderProblems(
  config: AdapterConfig,
  weights: readonly AdaptedWeight[],
  patterns: ConfigPatterns,
): LoraProblem[] {
  return (["rank_pattern", "alpha_pattern"] as const).flatMap((field) => {
    const lostOrder = lostOrderProblem(config, field, weights, patterns);
    if (lostOrder) return [lostOrder];
    const entries = Object.entries(config[field]);
    const sorted = entries.toSorted(([a], [b]) => (a < b ? -1 : 1));
    if (sorted.every((entry, index) => entry === entries[index])) return [];
    const reloaded = weightSettings({ ...config, [field]: Object.fromEntries(sorted) }, patterns);
    const key = field === "rank_pattern" ? "r" : "alpha";
    const changed = weights.find((weight) => reloaded(weight.name, [])[key] !== weight[key]);
    if (!changed) return [];
    const message = `${changed.name} trains with ${key} ${changed[key]} but will load with ${reloaded(changed.name, [])[key]}, since PEFT saves the keys of ${field} sorted.`;
    return [warning("pattern-order", field, message, "Write keys that do not overlap.")];
  });
}
