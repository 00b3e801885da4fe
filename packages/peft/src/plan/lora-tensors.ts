import type { AdapterConfig } from "../config/adapter-config.js";
import { isAtLeast, type PeftVersion } from "../config/peft-version.js";
import { elementCount, type TensorShape } from "../files/safetensors-header.js";
import { orderedEntries } from "../key-order.js";
import type { ModelModule } from "../model/model-shapes.js";
import type { ConfigPatterns } from "../regex/config-patterns.js";
import type { AdaptedWeight } from "./lora-plan.js";

/** Gives a weight its rank and alpha: the first key of a pattern that covers its name wins. */
export function weightSettings(
  config: AdapterConfig,
  patterns: ConfigPatterns,
): (name: string, shape: number[]) => AdaptedWeight {
  const lookUp = (field: "rank_pattern" | "alpha_pattern") => {
    const keys = orderedEntries(config[field]).map(([key, value]) => ({
      covers: patterns.tail(field, key),
      value,
    }));
    return (name: string) => keys.find(({ covers }) => covers(name))?.value;
  };
  const [rankOf, alphaOf] = [lookUp("rank_pattern"), lookUp("alpha_pattern")];
  return (name, shape) => {
    const r = rankOf(name) ?? config.r;
    const alpha = alphaOf(name) ?? config.lora_alpha;
    return { name, shape, r, alpha, scale: alpha / (config.use_rslora ? Math.sqrt(r) : r) };
  };
}

/** The tensors that LoRA adds to one module. */
export function moduleTensors(
  { name, shape, r }: AdaptedWeight,
  { kind, groups = 1 }: ModelModule,
  config: AdapterConfig,
): TensorShape[] {
  const [rows = 0, columns = 0, ...kernel] = shape;
  const [outputs, inputs] = kind === "embedding" || kind === "conv1d" ? [columns, rows] : [rows, columns];
  const [a, b] = kind === "embedding" ? ["embedding_A", "embedding_B"] : ["A.weight", "B.weight"];
  const ones = kernel.map(() => 1);
  const tensors = [
    { name: `${name}.lora_${a}`, shape: [r, inputs * groups, ...kernel] },
    { name: `${name}.lora_${b}`, shape: [outputs, r / groups, ...ones] },
  ];
  if (config.lora_bias) tensors.push({ name: `${name}.lora_B.bias`, shape: [outputs] });
  if (config.use_dora) {
    const magnitude = kernel.length > 0 ? [1, outputs, ...ones] : [outputs];
    tensors.push({ name: `${name}.lora_magnitude_vector`, shape: magnitude });
  }
  return tensors;
}

/** The tensors for one parameter. `owner` has a `.base_layer` for each later target on the same module. */
export function parameterTensors(
  { shape, r }: AdaptedWeight,
  owner: string,
  { inputFirst = false, peft }: { inputFirst?: boolean; peft: PeftVersion },
): TensorShape[] {
  const [rows = 0, columns = 0] = shape.slice(-2);
  const stacked = shape.length === 3;
  // 0.18 takes every stack as [experts, in, out], and 0.19.0 has the two kinds the wrong way round.
  const rowsAreInputs = isAtLeast(peft, "0.19.1") ? inputFirst : !(isAtLeast(peft, "0.19.0") && inputFirst);
  const [inputs, outputs] = stacked && rowsAreInputs ? [rows, columns] : [columns, rows];
  const rank = r * elementCount(shape.slice(0, -2));
  return [
    { name: `${owner}.lora_A.weight`, shape: [rank, inputs] },
    { name: `${owner}.lora_B.weight`, shape: [outputs, rank] },
  ];
}
