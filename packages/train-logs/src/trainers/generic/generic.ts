import type { Line } from "../../lines/line.js";
import type { Emit } from "../../lines/line-reader.js";
import { timeOf } from "../../lines/log-clock.js";
import { BAR, type Bar, CUT_MARK } from "../../lines/parse-bar.js";
import type { RecordEvent } from "../../run-event.js";
import { guessSharedNames } from "../../values/guess-series.js";
import { LineLayouts } from "../../values/line-layouts.js";
import { readPairs } from "../../values/read-pairs.js";
import { RenamedLoss } from "../../values/renamed-loss.js";
import { hasLossOrReward } from "../../values/shared-series.js";
import type { Values } from "../../values/values.js";
import { EpochBars } from "../epoch-bars.js";
import { evaluationOf } from "../evaluation-bar.js";
import { CLAIM, type TrainerFormat } from "../format.js";
import { ENGINE_PATTERNS, type EngineLine, parseEngineLine } from "./deepspeed-engine.js";
import { ENDINGS, isEndOfTraining } from "./end-of-training.js";
import { EPOCH_LINE, EpochSteps } from "./epoch-steps.js";
import { CHECKPOINT_PATTERNS, LoopCheckpoints } from "./loop-checkpoints.js";
import { type Count, type LoopLine, parseLoopLine, rankOf, stepSecondsOf } from "./loop-line.js";
import { StepSpelling } from "./step-spelling.js";

const EVALUATION_BAR = /\b(?:eval|val|test|sanity)/i;
/** `step=` is the strictest way to write a step, and is enough on a line with no loss or reward. */
const WORTH_READING = /loss|reward|step=|iteration=/i;
/** A figure on a line of its own, which belongs to the step before it. */
const AFTERWORD = /^(?:final evaluation \| )?(?:(?:val|valid|validation|eval)[ _]loss|average reward)\b/i;
const EPOCH_SUMMARY = /^\W{0,8}(?:(?:avg|average|mean)\.? )?train(?:ing)?[ _]loss\b/i;
const FIRST_EPOCH = /^\W{0,40}Epoch[ :[]{1,3}0*1 ?\/ ?(\d{1,9})\b/;
const PLAIN_LABEL = /^(?:|train(?:ing)?)$/i;
const LINES_TO_BELIEVE = 3;

/** Reads a loop that nobody told us about, by whichever count of steps it shows first. */
class UnknownLoop {
  readonly #emit: Emit;
  readonly #claim: (strength?: number) => void;
  readonly #checkpoints: LoopCheckpoints;
  readonly #bars = new EpochBars();
  readonly #loss = new RenamedLoss();
  #spelling = new StepSpelling();
  /** The last two give way to lines or bars that have a loss. */
  #countsBy: "line" | "bar" | "plain bar" | "engine" | undefined;
  /** The longest bar with no loss that ran to its end. It was an epoch if an epoch's loss follows. */
  #plainBar: Bar | undefined;
  #hasEngineSteps = false;
  /** The latest step line had no time of its own. */
  #isUndated = false;
  #last: Count | undefined;
  #epochs = new EpochSteps();
  #step: number | undefined;
  /** The latest step that came with a time. */
  #timed: { step: number; seconds: number } | undefined;
  #hasRewards = false;
  #barTotal: number | undefined;
  #barEvalLoss: number | undefined;
  #counter: Count["of"] | undefined;
  /** A step has come after batches with higher numbers, which were only its parts. */
  #hasMicroBatches = false;
  /** Lines of advancing steps with no loss or reward; undefined once a line has had one. */
  #lossless: [step: number, values: Values, line: Line][] | undefined = [];

  constructor(emit: Emit, claim: (strength?: number) => void) {
    this.#emit = emit;
    this.#claim = claim;
    this.#checkpoints = new LoopCheckpoints(emit);
  }

  readBar(bar: Bar): void {
    if (EVALUATION_BAR.test(bar.label)) {
      this.#readEvaluationBar(bar);
      return;
    }
    if (this.#countsBy === "line") return;
    const values = this.#loss.adopt(guessSharedNames(readPairs(`${bar.label} ${bar.postfix}`).values));
    // A narrow terminal may show the loss only now and then, or only its name.
    const hidesLoss =
      bar.postfix.endsWith(CUT_MARK) && (bar.total === this.#barTotal || WORTH_READING.test(bar.postfix));
    if (!hasLossOrReward(values) && !hidesLoss) {
      this.#readPlainBar(bar);
      return;
    }
    this.#claim();
    this.#dropEngineSteps();
    this.#countsBy = "bar";
    this.#barTotal = bar.total;
    const progress = this.#bars.read(bar);
    this.#step = progress?.step ?? this.#step;
    if (progress) this.#emit(progress);
    if (this.#step === undefined || !(progress || this.#bars.hasNewValues)) return;
    // Lightning keeps the latest validation's loss on its bar.
    const evalLoss = values.get("eval_loss");
    if (evalLoss === this.#barEvalLoss) values.take("eval_loss");
    this.#barEvalLoss = evalLoss ?? this.#barEvalLoss;
    if (!hidesLoss || values.names.length > 0) this.#emit({ type: "record", step: this.#step, values });
  }

  #readEvaluationBar(bar: Bar): void {
    if (this.#step === undefined) return;
    const evaluation = evaluationOf(bar);
    if (evaluation.seconds) this.#bars.noteEvaluation(evaluation.seconds);
    this.#emit(evaluation);
  }

  #readPlainBar(bar: Bar): void {
    const known = this.#plainBar;
    const namesEpoch = /^(?:train\w* )?\W?epoch\W{1,3}\d/i.test(bar.label);
    if (!namesEpoch && !PLAIN_LABEL.test(bar.label)) return;
    if (
      this.#countsBy === "plain bar"
        ? bar.total === known?.total
        : !this.#countsBy && namesEpoch && bar.count > 0
    ) {
      this.#claim(CLAIM.guess);
      this.#countPlainBar(bar);
    } else if (
      !this.#countsBy &&
      bar.count === bar.total &&
      bar.elapsedSeconds >= (known?.elapsedSeconds ?? 0)
    )
      this.#plainBar = bar;
  }

  #countPlainBar(bar: Bar): void {
    this.#countsBy = "plain bar";
    this.#plainBar = bar;
    const progress = this.#bars.read(bar);
    this.#step = progress?.step ?? this.#step;
    if (progress) this.#emit(progress);
  }

  readEngine({ step, values, isTimer }: EngineLine): void {
    if (this.#countsBy && this.#countsBy !== "engine") {
      // A script that prints no times, as DeepSpeed-Chat's, is dated by the engine's line after its own.
      if (this.#isUndated && this.#step !== undefined) this.#emit({ type: "progress", step: this.#step });
      return;
    }
    if (step === 0) return;
    this.#claim(CLAIM.guess);
    this.#countsBy = "engine";
    this.#hasEngineSteps ||= !isTimer;
    if (!isTimer || !this.#hasEngineSteps) {
      this.#step = step;
      this.#emit({ type: "progress", step });
    }
    this.#emit({ type: "record", step: this.#step ?? step, values });
  }

  #dropEngineSteps(): void {
    if (this.#countsBy !== "engine") return;
    this.#emit({ type: "trainer", trainer: "generic", replaces: true });
    this.#countsBy = this.#step = undefined;
  }

  readLine(line: Line, parsed: LoopLine | undefined): void {
    const last = this.#last;
    if (parsed?.step === undefined) this.#epochs.noteEpoch(line.text);
    if (parsed?.about.namesRank) line.rank = rankOf(line.text);
    if (parsed) this.#readValues(line, parsed);
    else this.#readAfterword(line.text);
    // A save's message may name a loss too.
    if (this.#last === last) this.#checkpoints.read(line, this.#step);
  }

  #readValues(line: Line, { values, step, total, epoch, about }: LoopLine): void {
    const { printedMs } = line;
    const count: Count | undefined =
      step === undefined ? undefined : { of: about.of, printed: step, total, epoch };
    const stepSeconds = stepSecondsOf(about, values, line.text);
    guessSharedNames(values);
    if (count && !about.isVerl) this.#loss.adopt(values);
    const trains = hasLossOrReward(values);
    if (!trains && !values.has("eval_loss")) {
      // Its loss was cut off, but its step is whole.
      const isNext = count && count.of === this.#counter && count.printed > (this.#last?.printed ?? Infinity);
      if (line.mayBeCut && isNext && !about.isEvaluating && !about.isProse && this.#countsBy === "line")
        this.#emit({
          type: "progress",
          step: this.#epochs.offset + count.printed,
          total: this.#epochs.totalOf(count),
        });
      if (count?.of === "step" && about.spelling.includes("=") && !this.#countsBy)
        this.#readLossless(count.printed, values, line);
      return;
    }
    // `Step 2: The total loss = 300` is a model working out a sum.
    if (printedMs === null && about.isProse && Number.isInteger(values.get("loss") ?? values.get("reward")))
      return;
    this.#claim();
    this.#lossless = undefined;

    const isEval = about.isEvaluating || !trains;
    if (!count || this.#countsBy === "bar") {
      this.#readSummary(values, isEval);
      return;
    }
    const { printed } = count;
    if (!isEval) {
      if (!this.#countsSteps(count.of, printed)) return;
      if (!this.#spelling.accepts({ spelling: about.spelling, stamped: printedMs !== null, printed, total }))
        return;
      this.#dropEngineSteps();
      if (this.#countsBy === "plain bar") this.#emit({ type: "trainer", trainer: "generic", replaces: true });
      this.#isUndated = timeOf(line) === null;
      this.#readStep(count, values, stepSeconds);
    } else if (trains && (total !== undefined || printed < (this.#last?.printed ?? 0))) {
      // An evaluation's own batch counter is not a training step.
      this.#emit({ type: "heartbeat" });
    } else {
      setApart(values, "eval");
      // Some loops print a loss only when they evaluate.
      if (!this.#countsBy && printed > 0 && epoch === undefined)
        this.#emit({ type: "progress", step: printed, total });
      this.#emit({ type: "record", step: this.#epochs.offset + printed, values, role: "eval" });
    }
  }

  readEpochs(text: string): void {
    if (this.#countsBy !== "line") this.#bars.epochs ??= Number(FIRST_EPOCH.exec(text)?.[1]) || undefined;
  }

  readOther(line: Line): void {
    this.#checkpoints.read(line, this.#step);
    if (!line.bar) this.#epochs.noteEpoch(line.text);
    if (this.#step === undefined || !isEndOfTraining(line.text)) return;
    this.#epochs.noteFinish();
    this.#emit({ type: "finish" });
  }

  #readAfterword(text: string): void {
    const isSummary =
      this.#countsBy !== "line" && (this.#countsBy || this.#plainBar) && EPOCH_SUMMARY.test(text);
    if (!isSummary && (this.#step === undefined || !AFTERWORD.test(text))) return;
    const values = guessSharedNames(readPairs(text.slice(0, 300)).values);
    if (isSummary && values.has("loss")) {
      this.#claim();
      this.#readSummary(values, false);
    }
    if (isSummary || this.#step === undefined) return;
    if (values.has("eval_loss")) this.#emit({ type: "record", step: this.#step, values, role: "eval" });
    else if (values.has("reward") && !this.#hasRewards)
      this.#emit({ type: "record", step: this.#step, values });
  }

  #countsSteps(counter: Count["of"], printed: number): boolean {
    this.#counter ??= counter;
    if (counter === "batch") return !this.#hasMicroBatches;
    if (this.#counter === "batch" && printed <= 1 && printed < (this.#last?.printed ?? 0)) {
      this.#emit({ type: "trainer", trainer: "generic", replaces: true });
      this.#hasMicroBatches = true;
      this.#spelling = new StepSpelling();
      this.#epochs = new EpochSteps();
      [this.#last, this.#step, this.#timed] = [undefined, undefined, undefined];
    }
    this.#counter = "step";
    return true;
  }

  /** One such line may be a list of settings, so they wait until there are several. */
  #readLossless(step: number, values: Values, line: Line): void {
    const held = this.#lossless;
    if (!held || values.names.length < 2) return;
    const believed = this.#step !== undefined;
    if (step <= (held.at(-1)?.[0] ?? -1)) held.length = 0;
    if (held.push([step, values, line]) < LINES_TO_BELIEVE && !believed) return;
    this.#claim(CLAIM.guess);
    this.#step = step;
    for (const [step, values, from] of held.splice(0)) {
      this.#emit({ type: "progress", step }, timeOf(from), from);
      this.#emit({ type: "record", step, values }, timeOf(from), from);
    }
  }

  #readStep(count: Count, values: Values, seconds: number | undefined): void {
    const step = this.#epochs.read(count, values.get("loss"));
    const times = seconds === undefined ? undefined : this.#timesOf(step, seconds);
    this.#checkpoints.beforeStep(step, this.#step);
    this.#hasRewards ||= values.has("reward");
    this.#countsBy = "line";
    this.#last = count;
    this.#step = step;
    this.#emit({ type: "progress", step, total: this.#epochs.totalOf(count) });
    this.#emit({ type: "record", step, values, times });
  }

  /** One step's time stands for all those since the line before. */
  #timesOf(step: number, printed: number): RecordEvent["times"] {
    const timed = this.#timed;
    if (step === timed?.step) return undefined;
    // nanoGPT evaluates and tells of it first, and then counts that in the step's time.
    const seconds = step === this.#step ? Math.min(printed, timed?.seconds ?? printed) : printed;
    const steps = Math.max(1, step - (timed?.step ?? this.#step ?? step));
    this.#timed = { step, seconds };
    return { step: seconds * steps, steps };
  }

  /** A line with no step of its own, such as an epoch's averages. */
  #readSummary(values: Values, isEval: boolean): void {
    if (!this.#countsBy && this.#plainBar && !isEval) this.#countPlainBar(this.#plainBar);
    const step = this.#step ?? null;
    // Where the steps have no loss, the epoch's is the curve.
    if (!isEval && (this.#countsBy === "engine" || this.#countsBy === "plain bar")) {
      this.#emit({ type: "record", step, values });
      return;
    }
    // An average must not replace the last step's own value.
    if (isEval || step !== null) setApart(values, isEval ? "eval" : "epoch");
    this.#emit({ type: "record", step, values, role: isEval || step !== null ? "eval" : undefined });
  }
}

function setApart(values: Values, prefix: string): void {
  values.rename("loss", `${prefix}_loss`);
  values.rename("reward", `${prefix}_reward`);
}

/** `step 3/9 loss=1.0` and its many spellings, from a trainer that we do not know. */
export const generic: TrainerFormat = {
  trainer: "generic",
  strength: CLAIM.generic,
  patterns: [WORTH_READING, BAR, EPOCH_LINE, ...ENGINE_PATTERNS, ...ENDINGS, ...CHECKPOINT_PATTERNS],
  hasEngines: true,
  open(emit, claim) {
    const layouts = new LineLayouts(parseLoopLine);
    const loop = new UnknownLoop(emit, claim);
    return {
      layouts,
      read(line) {
        if (line.bar) return loop.readBar(line.bar);
        const isKnown = layouts.knows(line.text);
        const engine = isKnown ? undefined : parseEngineLine(line.text);
        loop.readEpochs(line.text);
        if (engine) loop.readEngine(engine);
        else if (!isKnown && !WORTH_READING.test(line.text)) loop.readOther(line);
        else loop.readLine(line, layouts.read(line.text));
      },
    };
  },
};
