import type { Line } from "../../lines/line.js";
import { timeOf } from "../../lines/log-clock.js";
import type { RecordEvent } from "../../run-event.js";
import { guessSharedNames } from "../../values/guess-series.js";
import { readPairs } from "../../values/read-pairs.js";
import { hasLossOrReward } from "../../values/shared-series.js";
import type { Values } from "../../values/values.js";
import { CLAIM } from "../format.js";
import { isEndOfTraining } from "./end-of-training.js";
import { EpochSteps } from "./epoch-steps.js";
import type { LoopBars } from "./loop-bars.js";
import { LoopCheckpoints } from "./loop-checkpoints.js";
import { type Count, type LoopLine, rankOf, stepSecondsOf } from "./loop-line.js";
import type { LoopProgress } from "./loop-progress.js";
import { StepSpelling } from "./step-spelling.js";

/** A figure on a line of its own, which belongs to the step before it. */
const AFTERWORD = /^(?:final evaluation \| )?(?:(?:val|valid|validation|eval)[ _]loss|average reward)\b/i;
const EPOCH_SUMMARY = /^\W{0,8}(?:(?:avg|average|mean)\.? )?train(?:ing)?[ _]loss\b/i;
const LINES_TO_BELIEVE = 3;

/** Reads the lines of a loop that nobody told us about. */
export class LoopLines {
  readonly #loop: LoopProgress;
  readonly #bars: LoopBars;
  readonly #checkpoints: LoopCheckpoints;
  #spelling = new StepSpelling();
  #last: Count | undefined;
  #epochs = new EpochSteps();
  /** The latest step that came with a time. */
  #timed: { step: number; seconds: number } | undefined;
  #hasRewards = false;
  #counter: Count["of"] | undefined;
  /** A step has come after batches with higher numbers, which were only its parts. */
  #hasMicroBatches = false;
  /** Lines of advancing steps with no loss or reward; undefined once a line has had one. */
  #lossless: [step: number, values: Values, line: Line][] | undefined = [];

  constructor(loop: LoopProgress, bars: LoopBars) {
    this.#loop = loop;
    this.#bars = bars;
    this.#checkpoints = new LoopCheckpoints(loop.emit);
  }

  readLine(line: Line, parsed: LoopLine | undefined): void {
    const last = this.#last;
    if (parsed?.step === undefined) this.#epochs.noteEpoch(line.text);
    if (parsed?.about.namesRank) line.rank = rankOf(line.text);
    if (parsed) this.#readValues(line, parsed);
    else this.#readAfterword(line.text);
    // A save's message may name a loss too.
    if (this.#last === last) this.#checkpoints.read(line, this.#loop.step);
  }

  #readValues(line: Line, { values, step, total, epoch, about }: LoopLine): void {
    const { printedMs } = line;
    const count: Count | undefined =
      step === undefined ? undefined : { of: about.of, printed: step, total, epoch };
    const stepSeconds = stepSecondsOf(about, values, line.text);
    guessSharedNames(values);
    if (count && !about.isVerl) this.#loop.loss.adopt(values);
    const trains = hasLossOrReward(values);
    if (!trains && !values.has("eval_loss")) {
      // Its loss was cut off, but its step is whole.
      const isNext = count && count.of === this.#counter && count.printed > (this.#last?.printed ?? Infinity);
      if (line.mayBeCut && isNext && !about.isEvaluating && !about.isProse && this.#loop.countsBy === "line")
        this.#loop.emit({
          type: "progress",
          step: this.#epochs.offset + count.printed,
          total: this.#epochs.totalOf(count),
        });
      if (count?.of === "step" && about.spelling.includes("=") && !this.#loop.countsBy)
        this.#readLossless(count.printed, values, line);
      return;
    }
    // `Step 2: The total loss = 300` is a model working out a sum.
    if (printedMs === null && about.isProse && Number.isInteger(values.get("loss") ?? values.get("reward")))
      return;
    this.#loop.claim();
    this.#lossless = undefined;

    const isEval = about.isEvaluating || !trains;
    if (!count || this.#loop.countsBy === "bar") {
      this.#readSummary(values, isEval);
      return;
    }
    const { printed } = count;
    if (!isEval) {
      if (!this.#countsSteps(count.of, printed)) return;
      if (!this.#spelling.accepts({ spelling: about.spelling, stamped: printedMs !== null, printed, total }))
        return;
      this.#loop.dropEngineSteps();
      if (this.#loop.countsBy === "plain bar")
        this.#loop.emit({ type: "trainer", trainer: "generic", replaces: true });
      this.#loop.isUndated = timeOf(line) === null;
      this.#readStep(count, values, stepSeconds);
    } else if (trains && (total !== undefined || printed < (this.#last?.printed ?? 0))) {
      // An evaluation's own batch counter is not a training step.
      this.#loop.emit({ type: "heartbeat" });
    } else {
      setApart(values, "eval");
      // Some loops print a loss only when they evaluate.
      if (!this.#loop.countsBy && printed > 0 && epoch === undefined)
        this.#loop.emit({ type: "progress", step: printed, total });
      this.#loop.emit({ type: "record", step: this.#epochs.offset + printed, values, role: "eval" });
    }
  }

  readOther(line: Line): void {
    this.#checkpoints.read(line, this.#loop.step);
    if (!line.bar) this.#epochs.noteEpoch(line.text);
    if (this.#loop.step === undefined || !isEndOfTraining(line.text)) return;
    this.#epochs.noteFinish();
    this.#loop.emit({ type: "finish" });
  }

  #readAfterword(text: string): void {
    const isSummary =
      this.#loop.countsBy !== "line" &&
      (this.#loop.countsBy || this.#bars.hasPlainBar) &&
      EPOCH_SUMMARY.test(text);
    if (!isSummary && (this.#loop.step === undefined || !AFTERWORD.test(text))) return;
    const values = guessSharedNames(readPairs(text.slice(0, 300)).values);
    if (isSummary && values.has("loss")) {
      this.#loop.claim();
      this.#readSummary(values, false);
    }
    if (isSummary || this.#loop.step === undefined) return;
    if (values.has("eval_loss"))
      this.#loop.emit({ type: "record", step: this.#loop.step, values, role: "eval" });
    else if (values.has("reward") && !this.#hasRewards)
      this.#loop.emit({ type: "record", step: this.#loop.step, values });
  }

  #countsSteps(counter: Count["of"], printed: number): boolean {
    this.#counter ??= counter;
    if (counter === "batch") return !this.#hasMicroBatches;
    if (this.#counter === "batch" && printed <= 1 && printed < (this.#last?.printed ?? 0)) {
      this.#loop.emit({ type: "trainer", trainer: "generic", replaces: true });
      this.#hasMicroBatches = true;
      this.#spelling = new StepSpelling();
      this.#epochs = new EpochSteps();
      [this.#last, this.#loop.step, this.#timed] = [undefined, undefined, undefined];
    }
    this.#counter = "step";
    return true;
  }

  /** One such line may be a list of settings, so they wait until there are several. */
  #readLossless(step: number, values: Values, line: Line): void {
    const held = this.#lossless;
    if (!held || values.names.length < 2) return;
    const believed = this.#loop.step !== undefined;
    if (step <= (held.at(-1)?.[0] ?? -1)) held.length = 0;
    if (held.push([step, values, line]) < LINES_TO_BELIEVE && !believed) return;
    this.#loop.claim(CLAIM.guess);
    this.#loop.step = step;
    for (const [step, values, from] of held.splice(0)) {
      this.#loop.emit({ type: "progress", step }, timeOf(from), from);
      this.#loop.emit({ type: "record", step, values }, timeOf(from), from);
    }
  }

  #readStep(count: Count, values: Values, seconds: number | undefined): void {
    const step = this.#epochs.read(count, values.get("loss"));
    const times = seconds === undefined ? undefined : this.#timesOf(step, seconds);
    this.#checkpoints.beforeStep(step, this.#loop.step);
    this.#hasRewards ||= values.has("reward");
    this.#loop.countsBy = "line";
    this.#last = count;
    this.#loop.step = step;
    this.#loop.emit({ type: "progress", step, total: this.#epochs.totalOf(count) });
    this.#loop.emit({ type: "record", step, values, times });
  }

  /** One step's time stands for all those since the line before. */
  #timesOf(step: number, printed: number): RecordEvent["times"] {
    const timed = this.#timed;
    if (step === timed?.step) return undefined;
    // nanoGPT evaluates and tells of it first, and then counts that in the step's time.
    const seconds = step === this.#loop.step ? Math.min(printed, timed?.seconds ?? printed) : printed;
    const steps = Math.max(1, step - (timed?.step ?? this.#loop.step ?? step));
    this.#timed = { step, seconds };
    return { step: seconds * steps, steps };
  }

  /** A line with no step of its own, such as an epoch's averages. */
  #readSummary(values: Values, isEval: boolean): void {
    if (!this.#loop.countsBy && !isEval) this.#bars.takeForEpoch();
    const step = this.#loop.step ?? null;
    // Where the steps have no loss, the epoch's is the curve.
    if (!isEval && (this.#loop.countsBy === "engine" || this.#loop.countsBy === "plain bar")) {
      this.#loop.emit({ type: "record", step, values });
      return;
    }
    // An average must not replace the last step's own value.
    if (isEval || step !== null) setApart(values, isEval ? "eval" : "epoch");
    this.#loop.emit({ type: "record", step, values, role: isEval || step !== null ? "eval" : undefined });
  }
}

function setApart(values: Values, prefix: string): void {
  values.rename("loss", `${prefix}_loss`);
  values.rename("reward", `${prefix}_reward`);
}
