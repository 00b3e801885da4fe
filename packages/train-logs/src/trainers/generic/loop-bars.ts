import { type Bar, CUT_MARK } from "../../lines/parse-bar.js";
import { guessSharedNames } from "../../values/guess-series.js";
import { readPairs } from "../../values/read-pairs.js";
import { hasLossOrReward } from "../../values/shared-series.js";
import { EpochBars } from "../epoch-bars.js";
import { evaluationOf } from "../evaluation-bar.js";
import { CLAIM } from "../format.js";
import { WORTH_READING } from "./loop-line.js";
import type { LoopProgress } from "./loop-progress.js";

const EVALUATION_BAR = /\b(?:eval|val|test|sanity)/i;
const FIRST_EPOCH = /^\W{0,40}Epoch[ :[]{1,3}0*1 ?\/ ?(\d{1,9})\b/;
const PLAIN_LABEL = /^(?:|train(?:ing)?)$/i;

/** Reads the progress bars of a loop that nobody told us about. */
export class LoopBars {
  readonly #loop: LoopProgress;
  readonly #bars = new EpochBars();
  /** The longest bar with no loss that ran to its end. It was an epoch if an epoch's loss follows. */
  #plainBar: Bar | undefined;
  #barTotal: number | undefined;
  #barEvalLoss: number | undefined;

  constructor(loop: LoopProgress) {
    this.#loop = loop;
  }

  get hasPlainBar(): boolean {
    return this.#plainBar !== undefined;
  }

  /** An epoch's loss has come, so a bar with no loss before it was that epoch. */
  takeForEpoch(): void {
    if (this.#plainBar) this.#countPlainBar(this.#plainBar);
  }

  readEpochs(text: string): void {
    if (this.#loop.countsBy !== "line")
      this.#bars.epochs ??= Number(FIRST_EPOCH.exec(text)?.[1]) || undefined;
  }

  readBar(bar: Bar): void {
    if (EVALUATION_BAR.test(bar.label)) {
      this.#readEvaluationBar(bar);
      return;
    }
    if (this.#loop.countsBy === "line") return;
    const values = this.#loop.loss.adopt(guessSharedNames(readPairs(`${bar.label} ${bar.postfix}`).values));
    // A narrow terminal may show the loss only now and then, or only its name.
    const hidesLoss =
      bar.postfix.endsWith(CUT_MARK) && (bar.total === this.#barTotal || WORTH_READING.test(bar.postfix));
    if (!hasLossOrReward(values) && !hidesLoss) {
      this.#readPlainBar(bar);
      return;
    }
    this.#loop.claim();
    this.#loop.dropEngineSteps();
    this.#loop.countsBy = "bar";
    this.#barTotal = bar.total;
    const progress = this.#bars.read(bar);
    this.#loop.step = progress?.step ?? this.#loop.step;
    if (progress) this.#loop.emit(progress);
    if (this.#loop.step === undefined || !(progress || this.#bars.hasNewValues)) return;
    // Lightning keeps the latest validation's loss on its bar.
    const evalLoss = values.get("eval_loss");
    if (evalLoss === this.#barEvalLoss) values.take("eval_loss");
    this.#barEvalLoss = evalLoss ?? this.#barEvalLoss;
    if (!hidesLoss || values.names.length > 0)
      this.#loop.emit({ type: "record", step: this.#loop.step, values });
  }

  #readEvaluationBar(bar: Bar): void {
    if (this.#loop.step === undefined) return;
    const evaluation = evaluationOf(bar);
    if (evaluation.seconds) this.#bars.noteEvaluation(evaluation.seconds);
    this.#loop.emit(evaluation);
  }

  #readPlainBar(bar: Bar): void {
    const known = this.#plainBar;
    const namesEpoch = /^(?:train\w* )?\W?epoch\W{1,3}\d/i.test(bar.label);
    if (!namesEpoch && !PLAIN_LABEL.test(bar.label)) return;
    if (
      this.#loop.countsBy === "plain bar"
        ? bar.total === known?.total
        : !this.#loop.countsBy && namesEpoch && bar.count > 0
    ) {
      this.#loop.claim(CLAIM.guess);
      this.#countPlainBar(bar);
    } else if (
      !this.#loop.countsBy &&
      bar.count === bar.total &&
      bar.elapsedSeconds >= (known?.elapsedSeconds ?? 0)
    )
      this.#plainBar = bar;
  }

  #countPlainBar(bar: Bar): void {
    this.#loop.countsBy = "plain bar";
    this.#plainBar = bar;
    const progress = this.#bars.read(bar);
    this.#loop.step = progress?.step ?? this.#loop.step;
    if (progress) this.#loop.emit(progress);
  }
}
