import { type AdapterConfig, isInert, RESHAPING_KEYS } from "../config/adapter-config.js";
import { endsWithAny, parentName, suffixes } from "../dotted-name.js";
import { explainDeadEntry } from "../plan/explain-dead-entry.js";
import { misspeltName } from "../plan/known-names.js";
import { weightSettings } from "../plan/lora-tensors.js";
import { hasWrongForm, isSplitString, MAX_REPORTED_ENTRIES } from "../plan/target-form-rules.js";
import { error, type LoraProblem, type LoraRule, warning } from "../problem.js";
import { BadPatternError, ConfigPatterns } from "../regex/config-patterns.js";
import { andOthers, shapeText } from "../wording.js";
import { PEFT_PREFIX, type SavedTensor } from "./saved-tensor.js";

export const GATHER = "Gather the ZeRO-3 or FSDP shards on one rank, then call save_pretrained again.";

/** One problem for all the tensors that share a fault, described by the first of them. */
export function sharedFault<Tensor extends { name: string; stored?: string }>(
  rule: LoraRule,
  tensors: readonly Tensor[],
  describe: (first: Tensor, subject: string) => [message: string, fix: string],
  create: typeof error = error,
): LoraProblem[] {
  const [first] = tensors;
  if (!first) return [];
  const subject = `This tensor${andOthers(tensors.length)}`;
  return [create(rule, first.stored ?? PEFT_PREFIX + first.name, ...describe(first, subject))];
}

export function nameProblems(tensors: SavedTensor[]): LoraProblem[] {
  const wrapped = tensors.filter(({ stored, corrected }) => stored !== corrected);
  const bare = tensors.filter(({ owner, corrected }) => owner && !corrected.startsWith(PEFT_PREFIX));
  return [
    ...sharedFault("wrapper-prefix", wrapped, ({ corrected }, subject) => [
      `${subject} has a wrapper's prefix in its name, so it may load and do nothing. Did you mean ${corrected}?`,
      "Rename the tensors, or unwrap the model and save it with save_pretrained.",
    ]),
    ...sharedFault(
      "wrapper-prefix",
      bare,
      ({ name }, subject) => [
        `${subject} lacks the prefix ${PEFT_PREFIX}, which vLLM allows and PEFT needs.`,
        `To load it with PEFT, name it ${PEFT_PREFIX}${name}.`,
      ],
      warning,
    ),
  ];
}

export const rankOf = ({ factor, shape }: SavedTensor): number | undefined => shape[factor === "A" ? 0 : 1];

export const wrongRank = (tensors: SavedTensor[], expected: (tensor: SavedTensor) => string): LoraProblem[] =>
  sharedFault("zero-size-tensor", tensors, (first, subject) => [
    `${subject} has shape ${shapeText(first.shape)}, but the config gives it ${expected(first)}.`,
    "Use the config that it was trained with. If only one rank's shard was saved, gather the shards first.",
  ]);

function rankProblems(tensors: SavedTensor[], config: AdapterConfig): LoraProblem[] {
  if (config.variants.some((key) => RESHAPING_KEYS.includes(key))) return [];
  try {
    const settle = weightSettings(config, new ConfigPatterns());
    const rank = ({ owner }: SavedTensor) => settle(owner ?? "", []).r;
    // A parameter's tensors do not carry its name, and stack a number of experts that only the model tells.
    const holders = new Set(["experts", ...(config.target_parameters ?? []).map(parentName)]);
    const isParameter = ({ owner = "" }: SavedTensor) => endsWithAny(owner, holders);
    const wrong = tensors.filter(
      (one) => one.factor && (one.shape.length < 2 || (!isParameter(one) && rankOf(one) !== rank(one))),
    );
    return wrongRank(wrong, (first) => `rank ${rank(first)}`);
  } catch (thrown) {
    // The config's own check reports it.
    if (thrown instanceof BadPatternError) return [];
    throw thrown;
  }
}

/** With no model to plan on, the tensors themselves show which targets matched. */
function unusedTargets(tensors: SavedTensor[], { target_modules: targets, ...config }: AdapterConfig) {
  const narrowed = [config.exclude_modules, config.layers_to_transform].some((rule) => !isInert(rule));
  if (!Array.isArray(targets) || isSplitString(targets) || narrowed) return [];
  const owners = tensors.flatMap(({ owner }) => owner ?? []);
  const reached = new Set([...owners.flatMap(suffixes), ...(config.modules_to_save ?? [])]);
  const dead = [...new Set(targets)].filter((entry) => !reached.has(entry) && !hasWrongForm(entry));
  return dead.slice(0, MAX_REPORTED_ENTRIES).map((entry) => {
    const meant = misspeltName(entry);
    const { message, fix } = explainDeadEntry(
      entry,
      meant ? [meant] : [],
      "saved tensor, so it trained nothing",
    );
    const field = `target_modules[${targets.indexOf(entry)}]`;
    return error("unmatched-target", field, message, meant ? fix : "Check the name against the base model.");
  });
}

/** What can be told from the config and the tensors alone. */
export function problemsWithoutPlan(
  tensors: SavedTensor[],
  whole: SavedTensor[],
  config: AdapterConfig,
): LoraProblem[] {
  const names = new Set(tensors.map(({ name }) => name));
  const partner = ({ name, factor }: SavedTensor) =>
    name.replace(/[AB](?=(\.weight)?$)/, factor === "A" ? "B" : "A");
  const single = tensors.filter((tensor) => tensor.factor && !names.has(partner(tensor)));
  return [
    ...rankProblems(whole, config),
    ...sharedFault("missing-tensor", single, (first, subject) => [
      `${subject} is saved without its partner, ${partner(first)}.`,
      GATHER,
    ]),
    ...unusedTargets(tensors, config),
  ];
}

/** Tensors that vLLM raises on, when no option in the config accounts for them. */
export function unservableTensors(tensors: SavedTensor[], config: AdapterConfig): LoraProblem[] {
  const options = [config.use_dora, config.lora_bias, config.modules_to_save, config.trainable_token_indices];
  if (config.bias !== "none" || options.some((option) => !isInert(option))) return [];
  const skipped = /(^|\.)(embed_tokens|lm_head)\.base_layer\.weight$/;
  const foreign = tensors.filter(({ factor, name }) => !factor && !skipped.test(name));
  return sharedFault("not-servable", foreign, (_, subject) => [
    `${subject} is not a LoRA factor, and vLLM refuses a file that holds any such.`,
    "Save with save_embedding_layers=False if the vocabulary was not resized; otherwise merge the adapter.",
  ]);
}
