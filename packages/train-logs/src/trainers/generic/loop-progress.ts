import type { Emit } from "../../lines/line-reader.js";
import { RenamedLoss } from "../../values/renamed-loss.js";
import { CLAIM } from "../format.js";
import type { EngineLine } from "./deepspeed-engine.js";

/** The step of a loop that nobody told us about, which its lines, bars and engine all count in turn. */
export class LoopProgress {
  readonly emit: Emit;
  readonly claim: (strength?: number) => void;
  readonly loss: RenamedLoss = new RenamedLoss();
  /** The last two give way to lines or bars that have a loss. */
  countsBy: "line" | "bar" | "plain bar" | "engine" | undefined;
  step: number | undefined;
  /** The latest step line had no time of its own. */
  isUndated = false;
  #hasEngineSteps = false;

  constructor(emit: Emit, claim: (strength?: number) => void) {
    this.emit = emit;
    this.claim = claim;
  }

  readEngine({ step, values, isTimer }: EngineLine): void {
    if (this.countsBy && this.countsBy !== "engine") {
      // A script that prints no times, as DeepSpeed-Chat's, is dated by the engine's line after its own.
      if (this.isUndated && this.step !== undefined) this.emit({ type: "progress", step: this.step });
      return;
    }
    if (step === 0) return;
    this.claim(CLAIM.guess);
    this.countsBy = "engine";
    this.#hasEngineSteps ||= !isTimer;
    if (!isTimer || !this.#hasEngineSteps) {
      this.step = step;
      this.emit({ type: "progress", step });
    }
    this.emit({ type: "record", step: this.step ?? step, values });
  }

  dropEngineSteps(): void {
    if (this.countsBy !== "engine") return;
    this.emit({ type: "trainer", trainer: "generic", replaces: true });
    this.countsBy = this.step = undefined;
  }
}
