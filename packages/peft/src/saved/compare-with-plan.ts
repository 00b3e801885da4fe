import { suffixes } from "../dotted-name.js";
import type { ModelShapes } from "../model/model-shapes.js";
import type { LoraPlan } from "../plan/lora-plan.js";
import type { LoraProblem } from "../problem.js";
import { shapeText } from "../wording.js";
import { PEFT_PREFIX, readSavedTensor, type SavedTensor } from "./saved-tensor.js";
import { GATHER, rankOf, sharedFault, wrongRank } from "./tensor-rules.js";

const RIGHT_BASE = "Check the adapter against the base model that it was trained on.";

/** `bound` is the name under which the tensor would find its module. */
export function wrongRoot(tensors: SavedTensor[], bound: (tensor: SavedTensor) => string): LoraProblem[] {
  return sharedFault("wrong-model-root", tensors, (first) => [
    `No tensor matches a module of this model, so the adapter would load and do nothing. Did you mean ${PEFT_PREFIX}${bound(first)}?`,
    "Rename the tensors to that root, or train with the model class that will be served.",
  ]);
}

/** Says so when not one LoRA tensor names a module of the model. */
export function unboundProblems(tensors: SavedTensor[], { modules }: ModelShapes): LoraProblem[] {
  const lora = tensors.filter(({ owner }) => owner !== undefined);
  const names = modules.map(({ name }) => name);
  const exists = new Set(names);
  // The head sits at the top whatever the root, so it proves nothing.
  const inLayers = lora.filter(({ owner = "" }) => /\.\d+\./.test(owner));
  const telling = inLayers.length > 0 ? inLayers : lora;
  const owner = telling[0]?.owner;
  if (owner === undefined || telling.some((tensor) => exists.has(tensor.owner ?? ""))) return [];
  for (const tail of suffixes(owner).filter((suffix) => /(^|\.)\d+\./.test(suffix))) {
    const found = names.filter((name) => name.endsWith(`.${tail}`) || name === tail);
    const meant = found.find((name) => name.includes("language_model")) ?? found[0];
    if (meant) return wrongRoot(telling, ({ name }) => meant + name.slice(owner.length));
  }
  return sharedFault("wrong-base-model", telling, () => [
    "No tensor names a module of this model.",
    RIGHT_BASE,
  ]);
}

/** Compares what was saved with what the config saves on this model. `whole` leaves out placeholders. */
export function compareWithPlan(tensors: SavedTensor[], whole: SavedTensor[], plan: LoraPlan): LoraProblem[] {
  const expected = new Map(plan.savedTensors.map((tensor) => [tensor.name, readSavedTensor(tensor)]));
  const present = new Set(tensors.map(({ name }) => name));
  const planned = (tensor: SavedTensor) => expected.get(tensor.name) ?? tensor;
  const plannedShape = (tensor: SavedTensor) => shapeText(planned(tensor).shape);
  const misshapen = whole.filter((tensor) => String(tensor.shape) !== String(planned(tensor).shape));
  const hasWrongRank = (tensor: SavedTensor) =>
    tensor.factor !== undefined && (tensor.shape.length < 2 || rankOf(tensor) !== rankOf(planned(tensor)));
  // Whether the base's own tensors are saved too depends on arguments that the config does not record.
  const missing = plan.savedTensors.filter(
    ({ name }) => !present.has(name) && !/\.base_layer\.weight$|bias$/.test(name),
  );
  const surplus = tensors.filter(({ owner, name }) => owner !== undefined && !expected.has(name));
  return [
    ...wrongRank(misshapen.filter(hasWrongRank), (first) => `shape ${plannedShape(first)}`),
    ...sharedFault(
      "wrong-base-model",
      misshapen.filter((tensor) => !hasWrongRank(tensor)),
      (first, subject) => [
        `${subject} has shape ${shapeText(first.shape)}, but on this model PEFT ${plan.peft.version} makes ${plannedShape(first)}.`,
        /embed|lm_head/.test(first.name)
          ? `If tokens were added, resize the base too. ${RIGHT_BASE}`
          : RIGHT_BASE,
      ],
    ),
    ...sharedFault("missing-tensor", missing, (_, subject) => [
      `${subject} is trained by the config, but is not in the file.`,
      `${RIGHT_BASE} If it is that one, the save was partial. ${GATHER}`,
    ]),
    ...sharedFault("unexpected-tensor", surplus, (_, subject) => [
      `${subject} is not one that the config makes on this model, so PEFT would ignore it.`,
      "Use the config and the base model that it was trained with.",
    ]),
  ];
}
