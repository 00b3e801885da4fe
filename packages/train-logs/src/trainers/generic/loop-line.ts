import type { Parsed } from "../../values/learn-layout.js";
import { readCount } from "../../values/read-number.js";
import { readPairs, type StepTime } from "../../values/read-pairs.js";
import type { Values } from "../../values/values.js";
import { STEPPED_METRIC } from "../elastic-metrics.js";
import type { PrintedStep } from "./epoch-steps.js";

const INTEGER = String.raw`(\d{1,3}(?:,\d{3}){1,4}(?![\d.])|\d{1,15})(?!\.?\d)`;
const COUNT = String.raw`${INTEGER}(?: {0,8}(?:/|of) {0,12}${INTEGER})?\]?`;
const counter = (words: string): RegExp =>
  new RegExp(String.raw`(?<![\w/.-])(?:${words})["']?[ :=#[]{1,12}${COUNT}`, "i");
const STEP = counter(
  "(?:(?:global|train|training|optimizer|num)[_ /])?(?:step|iter|iteration|update)s?(?:\\(train\\))?",
);
/** `Batch 10`, or the second bracket of `Epoch: [3][10/500]` or `Epoch:[1/2](10/500)`. */
const BATCH = new RegExp(
  String.raw`(?:(?<![\w/.-])batch(?:_idx)?[ :=#[]{1,12}|(?<=\d\]) ?[[(] {0,8}(?=\d+/))${COUNT}`,
  "i",
);
const EPOCH = /\bepoch\b["']?[ :=[]{1,6}(\d{1,15})(?![.\d])/i;
/** A loop's own `[Rank 1]` or `[GPU1]` before its step. `rank=8` is more often LoRA's. */
const RANK = /(?:(?<![a-z_]|lora )rank|\[gpu):? ?(\d{1,7})(?![\w.%])/i;
const MAX_STEP_OFFSET = 300;
const EVALUATING =
  /\b(?:eval|evaluation|evaluating|val|valid|validate|validating|validation|test|testing)\b[^a-z]{0,8}$/i;
// Line breaks spelt out, a chat template's marks or a table's cell before the step: this is a sample, not a log line.
const MODEL_TEXT = /\\n|<\||^│|^\[(?:prompt|response)\]/;
const PROSE = /\b(?:the|a|an|we|is|so|let|find|calculate|compute|determine)\s/i;
const VERL_STEP = /step:\d+ - \w+\//;
/** nanoGPT's `, time 120.5ms` and llm.c's `| 120.5 ms |`. A time in seconds may as well be the run's so far. */
const BARE_MS = /(?:, time |\| )(\d{1,9}\.\d{1,9}) ?ms(?:,| \||$)/;

/** A count of steps or batches, as a line printed it. */
export interface Count extends PrintedStep {
  of: "step" | "batch";
}

/** A line of an unknown loop. It has no `step` if it names only an epoch. */
export type LoopLine = Parsed<{
  of: Count["of"];
  /** How it writes its counter, without the digits. */
  spelling: string;
  isEvaluating: boolean;
  namesRank: boolean;
  /** Words such as "the" and "we" come before its loss. */
  isProse: boolean;
  /** verl's reader has left such a line alone, as a sample's imitation. */
  isVerl: boolean;
  stepTime: StepTime | undefined;
  hasMs: boolean;
}>;

/** Reads a line that says where its loop is: `step 3/9`, `Epoch 1, Batch 20` and their many spellings. */
export function parseLoopLine(text: string): LoopLine | undefined {
  const head = text.slice(0, MAX_STEP_OFFSET);
  const step = STEP.exec(head);
  const count = step ?? BATCH.exec(head);
  const epoch = EPOCH.exec(head);
  const before = text.slice(0, (count ?? epoch)?.index);
  if (!(count ?? epoch) || MODEL_TEXT.test(before) || STEPPED_METRIC.test(text)) return undefined;
  const rest = count ? `${before} ${text.slice(count.index + count[0].length)}` : text;
  const { values, stepTime } = readPairs(rest);
  return {
    values,
    step: count ? readCount(count[1]) : undefined,
    total: count?.[2] === undefined ? undefined : readCount(count[2]),
    epoch: epoch ? Number(epoch[1]) : undefined,
    about: {
      of: step ? "step" : "batch",
      spelling: count?.[0].replace(/[\d ,]+/g, "") ?? "",
      isEvaluating: EVALUATING.test(before),
      namesRank: count !== null && RANK.test(before),
      isProse: PROSE.test(rest.slice(0, rest.search(/loss|reward/i))),
      isVerl: VERL_STEP.test(head),
      stepTime,
      hasMs: text.includes("ms"),
    },
  };
}

export const rankOf = (text: string): number => Number(RANK.exec(text)?.[1]);

/** The time of one step, if the line gives it. */
export function stepSecondsOf(
  { stepTime, hasMs }: LoopLine["about"],
  values: Values,
  text: string,
): number | undefined {
  if (stepTime) return (values.get(stepTime.key) as number) / stepTime.perSecond;
  const ms = hasMs ? BARE_MS.exec(text)?.[1] : undefined;
  return ms === undefined ? undefined : Number(ms) / 1000;
}

/** `step=` is the strictest way to write a step, and is enough on a line with no loss or reward. */
export const WORTH_READING: RegExp = /loss|reward|step=|iteration=/i;
