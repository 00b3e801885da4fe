import type { AdapterConfig } from "../config/adapter-config.js";
import { isAtLeast, type PeftVersion } from "../config/peft-version.js";
import { lastSegment } from "../dotted-name.js";
import { findFamily } from "../family/family.js";
import { fromOrderedEntries, orderedEntries } from "../key-order.js";
import type { ModelShapes } from "../model/model-shapes.js";
import { error, type LoraProblem } from "../problem.js";
import type { ConfigPatterns } from "../regex/config-patterns.js";
import { allLinear, isAllLinear, moduleFilter } from "./module-filter.js";

const OLD_NAMES = {
  mixtral: { gate: "w1", up: "w3", down: "w2" },
  qwen2_moe: { gate: "gate_proj", up: "up_proj", down: "down_proj" },
};
const FUSED_KEY = ".*\\.gate_up_proj";

/** From 0.19, the old names of experts and routers that PEFT turns into parameters on this model. */
export function rewrittenNames(model: ModelShapes, peft: PeftVersion): Map<string, string> {
  const [like] = findFamily(model.modelType)?.facts("rewritten_like") ?? [];
  const old = like && OLD_NAMES[like];
  if (!old || model.experts === "separate" || !isAtLeast(peft, "0.19.0")) return new Map();
  return new Map([
    ["gate", "gate.weight"],
    [old.gate, "gate_up_proj"],
    [old.up, "gate_up_proj"],
    [old.down, "down_proj"],
  ]);
}

/** A fault of PEFT 0.19: its rewrite takes a string target for a set of one-letter names. */
export const splitsStrings = (model: ModelShapes, peft: PeftVersion): boolean =>
  rewrittenNames(model, peft).size > 0 && !isAtLeast(peft, "0.20.0");

/** PEFT 0.20 reduces a string to the last segments of what it matches, which loses any choice of layers. */
function lastSegmentsOf(
  config: AdapterConfig,
  model: ModelShapes,
  peft: PeftVersion,
  patterns: ConfigPatterns,
) {
  const renames = rewrittenNames(model, peft);
  if (isAllLinear(config.target_modules)) return [...allLinear(model).map(lastSegment), ...renames.keys()];
  const candidates = model.modules.flatMap(({ name, parameters }) => {
    const own = Object.keys(parameters);
    const old = [...renames].filter(([, fused]) => own.includes(fused)).map(([oldName]) => oldName);
    return [name, ...[...own, ...old].map((leaf) => `${name}.${leaf}`)];
  });
  return candidates.filter(moduleFilter(config, peft, patterns)).map(lastSegment);
}

/** The config as PEFT 0.19 and later rewrite it for fused experts. Other models and versions keep theirs. */
export function rewriteExpertTargets(
  config: AdapterConfig,
  model: ModelShapes,
  peft: PeftVersion,
  patterns: ConfigPatterns,
): { config: AdapterConfig; refusals: LoraProblem[] } {
  const renames = rewrittenNames(model, peft);
  if (renames.size === 0) return { config, refusals: [] };
  const refusals: LoraProblem[] = [];
  let entries = config.target_modules ?? [];
  if (typeof entries === "string") {
    entries = splitsStrings(model, peft) ? [...entries] : lastSegmentsOf(config, model, peft, patterns);
    if (entries.length === 0) return { config, refusals };
  }

  const named = new Set(entries.map(lastSegment).filter((name) => renames.has(name)));
  const pair = [...renames].filter(([, fused]) => fused === "gate_up_proj").map(([name]) => name);
  const halves = pair.filter((name) => named.has(name));
  if (halves.length === 1) {
    const message = `PEFT ${peft.version} refuses ${halves[0]} alone: ${pair.join(" and ")} are fused into gate_up_proj.`;
    refusals.push(error("invalid-config", "target_modules", message, "Target both, or neither."));
  }
  const doubled = (pattern: Record<string, number>, value: number) =>
    halves.length === 2 ? fromOrderedEntries([...orderedEntries(pattern), [FUSED_KEY, 2 * value]]) : pattern;
  return {
    refusals,
    config: {
      ...config,
      target_modules: [...new Set(entries.filter((entry) => !renames.has(lastSegment(entry))))],
      target_parameters: [
        ...(config.target_parameters ?? []),
        ...[...named].flatMap((n) => renames.get(n) ?? []),
      ],
      rank_pattern: doubled(config.rank_pattern, config.r),
      alpha_pattern: doubled(config.alpha_pattern, config.lora_alpha),
    },
  };
}
