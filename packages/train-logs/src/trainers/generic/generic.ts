import { BAR } from "../../lines/parse-bar.js";
import { LineLayouts } from "../../values/line-layouts.js";
import { CLAIM, type TrainerFormat } from "../format.js";
import { ENGINE_PATTERNS, parseEngineLine } from "./deepspeed-engine.js";
import { ENDINGS } from "./end-of-training.js";
import { EPOCH_LINE } from "./epoch-steps.js";
import { LoopBars } from "./loop-bars.js";
import { CHECKPOINT_PATTERNS } from "./loop-checkpoints.js";
import { parseLoopLine, WORTH_READING } from "./loop-line.js";
import { LoopLines } from "./loop-lines.js";
import { LoopProgress } from "./loop-progress.js";

/** `step 3/9 loss=1.0` and its many spellings, from a trainer that we do not know. */
export const generic: TrainerFormat = {
  trainer: "generic",
  strength: CLAIM.generic,
  patterns: [WORTH_READING, BAR, EPOCH_LINE, ...ENGINE_PATTERNS, ...ENDINGS, ...CHECKPOINT_PATTERNS],
  hasEngines: true,
  open(emit, claim) {
    const layouts = new LineLayouts(parseLoopLine);
    const loop = new LoopProgress(emit, claim);
    const bars = new LoopBars(loop);
    const lines = new LoopLines(loop, bars);
    return {
      layouts,
      read(line) {
        if (line.bar) return bars.readBar(line.bar);
        const isKnown = layouts.knows(line.text);
        const engine = isKnown ? undefined : parseEngineLine(line.text);
        bars.readEpochs(line.text);
        if (engine) loop.readEngine(engine);
        else if (!isKnown && !WORTH_READING.test(line.text)) lines.readOther(line);
        else lines.readLine(line, layouts.read(line.text));
      },
    };
  },
};
