import { type Message, patternsOf, readMessage } from "../../lines/messages.js";
import type { Bar } from "../../lines/parse-bar.js";
import type { RecordEvent } from "../../run-event.js";
import { RenamedLoss } from "../../values/renamed-loss.js";
import { Values } from "../../values/values.js";
import { CLAIM } from "../format.js";
import type { TableCode, TableRun } from "../read-table.js";
import { isVerlValidation } from "./verl-keys.js";
import { WrappedStep } from "./wrapped-step.js";

interface Reader {
  run: TableRun;
  /** The latest step by a step line, and by the bar. They are on different streams, so either may lag. */
  printed: number;
  drawn: number;
  /** How many pairs the latest training step had. */
  pairs: number;
  loss: RenamedLoss;
  /** Inside a prompt or a response that the reward manager prints. */
  inSample: boolean;
  /** The total by the supervised trainer's bar, which it draws for each epoch. */
  epochsTotal?: number;
}

/** A step of RL has dozens. */
const FEW_PAIRS = 8;

function startLoop(reader: Reader, resumedFrom: number): void {
  reader.printed = reader.drawn = resumedFrom;
  reader.pairs = 0;
  reader.run.emit({ type: "start", stage: "loop", resumedFrom });
}

const MESSAGES: readonly Message<Reader>[] = [
  {
    pattern: /^\[(?:(prompt|response)|ground_truth|score)\]/,
    read(reader, [opens]) {
      reader.inSample = opens !== undefined;
    },
  },
  { pattern: /^(?:\[\w+Trainer\] )?Training from scratch\s*$/, read: (reader) => startLoop(reader, 0) },
  {
    pattern: /[Ss]etting global step to (\d+)/,
    read(reader, [step]) {
      startLoop(reader, Number(step));
      reader.run.emit({ type: "activity", kind: "checkpoint_load", edge: "begin", name: "load_checkpoint" });
    },
  },
];

const TRAINING_BAR = "Training Progress";
const FIRST_EPOCH_BAR = /^Epoch 1\/(\d+)$/;
const OWN_KEY =
  /^(?:actor|critic|timing_s|timing|training|global_seqlen|response_length|train|val[\w-]*|test_score)\//;
const hasOwnKey = (names: readonly string[]): boolean => names.some((name) => OWN_KEY.test(name));
const hasGroupedKey = (names: readonly string[]): boolean =>
  names.some((name) => /^[\w-]{1,60}\//.test(name));

/** A model can write a step line too, but not one as long as the trainer's. */
function isImitation(reader: Reader, step: number, pairs: number): boolean {
  if (reader.inSample) return pairs < Math.min(FEW_PAIRS, reader.pairs || Infinity);
  return 3 * pairs < reader.pairs && step !== reader.printed && step !== reader.printed + 1;
}

/** Returns the times of a line that may go on, which are told once it has ended. */
function readStep(reader: Reader, step: number, values: Values, mayGoOn = false): RecordEvent["times"] {
  const { emit, plan } = reader.run;
  const role = isVerlValidation(values) ? "eval" : undefined;
  const times = reader.run.rename(values);
  if (role) emit({ type: "activity", kind: "other", edge: "end", name: "validation" });
  else {
    if (step < reader.printed) reader.drawn = -1;
    if (step >= reader.drawn)
      emit({ type: "progress", step, total: plan.totalSteps ? undefined : reader.epochsTotal });
    reader.printed = step;
  }
  emit({
    type: "record",
    step,
    values: role ? values : reader.loss.adopt(values),
    role,
    times: mayGoOn ? undefined : times,
  });
  return mayGoOn ? times : undefined;
}

/** The bar is the only clock that verl prints. */
function readBar(reader: Reader, { count, total, rate, elapsedSeconds }: Bar): void {
  if (rate === null && elapsedSeconds === 0) {
    // Ray may deliver the first drawing after the first step line.
    if (reader.printed !== count + 1)
      reader.run.emit({ type: "start", stage: "loop", bar: { total }, resumedFrom: count });
    reader.drawn = count;
  } else if (count >= reader.printed && count > 0) {
    reader.drawn = count;
    const bar = { elapsedSeconds, slackSeconds: 1, redrawn: false, tentative: false };
    reader.run.emit({ type: "progress", step: count, total, bar });
  }
}

/** Keeps verl's step lines and its bar in step, and tells them from a model's imitations. */
export const verlSteps: TableCode = {
  patterns: [TRAINING_BAR, FIRST_EPOCH_BAR, ...patternsOf(MESSAGES)],
  open(run) {
    const reader: Reader = {
      run,
      printed: -1,
      drawn: -1,
      pairs: 0,
      loss: new RenamedLoss(),
      inSample: false,
    };
    let wrapped: WrappedStep | undefined;
    let times: RecordEvent["times"];

    function endWrapped(): void {
      const values = wrapped?.values();
      if (wrapped && values) readStep(reader, wrapped.step, values);
      else if (wrapped && times) run.emit({ type: "record", step: wrapped.step, values: Values.of(), times });
      wrapped = undefined;
    }

    return {
      take(line) {
        if (wrapped?.add(line)) return true;
        endWrapped();
        return false;
      },
      report({ step = 0, values }, line) {
        // A fork may print its own keys on a line of their own.
        const isDue = reader.pairs > 0 && (step === reader.printed || step === reader.printed + 1);
        if (!values.keys.ask(isDue ? hasGroupedKey : hasOwnKey)) return;
        const pairs = values.names.length;
        if (!isVerlValidation(values)) {
          if (isImitation(reader, step, pairs)) return;
          reader.pairs = step === reader.printed ? Math.max(reader.pairs, pairs) : pairs;
        }
        reader.inSample = false;
        run.claim();
        wrapped = WrappedStep.suspects(line) ? new WrappedStep(step, line) : undefined;
        times = readStep(reader, step, values, wrapped !== undefined);
      },
      readOther(line) {
        const { bar } = line;
        const epochs = bar && FIRST_EPOCH_BAR.exec(bar.label)?.[1];
        if (epochs) reader.epochsTotal = Number(epochs) * bar.total;
        if (bar?.label.endsWith(TRAINING_BAR)) {
          // Slurm may keep stderr in a file of its own, where the bar is all that there is.
          run.claim(CLAIM.guess);
          readBar(reader, bar);
        } else readMessage(MESSAGES, reader, line);
      },
      wantsEveryLine: () => wrapped !== undefined,
      end: endWrapped,
    };
  },
};
