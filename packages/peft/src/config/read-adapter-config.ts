import { nearestName } from "@x/user-text";
import { isRecord } from "../is-record.js";
import { fromOrderedEntries, orderedEntries } from "../key-order.js";
import { error, type LoraProblem, warning } from "../problem.js";
import { quote } from "../wording.js";
import {
  ADAPTER_FIELDS,
  type AdapterConfig,
  DESCRIPTIVE_KEYS,
  isInert,
  VARIANT_KEYS,
} from "./adapter-config.js";

const KNOWN_KEYS = new Set([
  "peft_type",
  ...Object.keys(ADAPTER_FIELDS),
  ...DESCRIPTIVE_KEYS,
  ...VARIANT_KEYS,
]);
const MAX_UNKNOWN_KEYS = 50;

/** What training scripts and other tools call PEFT's fields. */
const OTHER_NAMES = new Map([
  ["rank", "r"],
  ["lora_r", "r"],
  ["lora_rank", "r"],
  ["alpha", "lora_alpha"],
  ["dropout", "lora_dropout"],
  ["adapter_type", "peft_type"],
  ["targets", "target_modules"],
  ["lora_target", "target_modules"],
  ["lora_target_modules", "target_modules"],
]);

/** Why this is not a LoRA config at all, if it is not. */
function foreignFile(raw: Record<string, unknown>): LoraProblem | undefined {
  const foreign = (message: string, fix: string) => error("not-lora", "peft_type", message, fix);
  if (raw.peft_type !== undefined) {
    if (typeof raw.peft_type === "string" && raw.peft_type.toUpperCase() === "LORA") return undefined;
    return foreign(
      `peft_type is ${quote(raw.peft_type)}, not LoRA.`,
      'For a LoRA adapter, set it to "LORA".',
    );
  }
  if ("fine_tune_type" in raw || "lora_parameters" in raw) {
    return foreign(
      "This is an MLX adapter config, not a PEFT file. Neither PEFT nor vLLM can load it.",
      "Convert the adapter to PEFT's format, or fuse it into its base model with MLX.",
    );
  }
  if ("model_type" in raw && !("target_modules" in raw)) {
    return foreign(
      "This is a model's config, not a PEFT file.",
      "Check the adapter's config, on this model.",
    );
  }
  if (Object.keys(raw).some((key) => KNOWN_KEYS.has(key) || OTHER_NAMES.has(key))) return undefined;
  return foreign(
    "This is not a PEFT file: it has no peft_type, r or target_modules.",
    "Give a LoRA config, an adapter's folder, a Cortex Training job file, or a config of axolotl, LLaMA-Factory, TRL, verl, ms-swift or torchtune.",
  );
}

function unknownKey(key: string, raw: Record<string, unknown>): LoraProblem[] {
  const meant = OTHER_NAMES.get(key) ?? nearestName(key, KNOWN_KEYS);
  const message = `PEFT has no field ${quote(key)}, and drops it.`;
  // A later PEFT may know the key, and then it is saved switched off.
  if (isInert(raw[key])) return [];
  if (meant === undefined || meant in raw) {
    return [
      warning("unknown-field", key, message, "Remove it, unless your trainer or a newer PEFT reads it."),
    ];
  }
  return [error("unknown-field", key, `${message} Did you mean "${meant}"?`, `Rename it to "${meant}".`)];
}

/**
 * Reads parsed JSON from any PEFT version or tool. A field with a bad value is reported and given its default,
 * so that the rest can still be checked. `config` is null when this is not a LoRA config at all.
 */
export function readAdapterConfig(raw: unknown): { config: AdapterConfig | null; problems: LoraProblem[] } {
  if (!isRecord(raw)) {
    const message = `A LoRA config is a JSON object, not ${quote(raw)}.`;
    return {
      config: null,
      problems: [error("not-lora", null, message, "Give an object with r and targets.")],
    };
  }
  const foreign = foreignFile(raw);
  if (foreign) return { config: null, problems: [foreign] };

  const problems: LoraProblem[] = [];
  const fields = Object.entries(ADAPTER_FIELDS).map(([key, [schema, expected]]) => {
    const parsed = schema.safeParse(raw[key]);
    if (parsed.success) return [key, parsed.data];
    const message = `${key} must be ${expected}, not ${quote(raw[key])}.`;
    problems.push(error("invalid-config", key, message, `Set it to ${expected}.`));
    return [key, schema.parse(undefined)];
  });
  const unknown = Object.keys(raw).filter((key) => !KNOWN_KEYS.has(key));
  problems.push(...unknown.slice(0, MAX_UNKNOWN_KEYS).flatMap((key) => unknownKey(key, raw)));

  const variants = VARIANT_KEYS.filter((key) => !isInert(raw[key]));
  const config = { ...Object.fromEntries(fields), variants } as AdapterConfig;
  for (const field of ["rank_pattern", "alpha_pattern"] as const) {
    const [written, valid] = [raw[field], config[field]];
    if (!isRecord(written)) continue;
    const keys = orderedEntries(written).filter(([key]) => Object.hasOwn(valid, key));
    config[field] = fromOrderedEntries(keys as [string, number][]);
  }
  if (raw.peft_type === "Lora") {
    // The weight-sync form has defaults of its own.
    if (raw.task_type === undefined) config.task_type = "CAUSAL_LM";
    if (raw.target_modules === undefined) config.target_modules = [];
  }
  return { config, problems };
}
