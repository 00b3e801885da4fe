import type { AdapterConfig } from "../config/adapter-config.js";
import { fromOrderedEntries, orderedEntries } from "../key-order.js";
import { type LoraProblem, warning } from "../problem.js";
import type { ConfigPatterns } from "../regex/config-patterns.js";
import type { AdaptedWeight } from "./lora-plan.js";
import { weightSettings } from "./lora-tensors.js";

/** The first key that matches wins, yet PEFT saves keys sorted: an adapter can load with other values. */
export function patternOrderProblems(
  config: AdapterConfig,
  weights: readonly AdaptedWeight[],
  patterns: ConfigPatterns,
): LoraProblem[] {
  return (["rank_pattern", "alpha_pattern"] as const).flatMap((field) => {
    const entries = orderedEntries(config[field]);
    const sorted = entries.toSorted(([a], [b]) => (a < b ? -1 : 1));
    if (sorted.every((entry, index) => entry === entries[index])) return [];
    const reloaded = weightSettings({ ...config, [field]: fromOrderedEntries(sorted) }, patterns);
    const key = field === "rank_pattern" ? "r" : "alpha";
    const changed = weights.find((weight) => reloaded(weight.name, [])[key] !== weight[key]);
    if (!changed) return [];
    const message = `${changed.name} trains with ${key} ${changed[key]} but will load with ${reloaded(changed.name, [])[key]}, since PEFT saves the keys of ${field} sorted.`;
    return [warning("pattern-order", field, message, "Write keys that do not overlap.")];
  });
}
