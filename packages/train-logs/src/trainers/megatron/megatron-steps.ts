import type { Line } from "../../lines/line.js";
import { type Message, patternsOf, readMessage } from "../../lines/messages.js";
import { Values } from "../../values/values.js";
import type { StepValues, TableCode, TableRun } from "../read-table.js";
import { MegatronTimers, TIMER_PATTERNS } from "./megatron-timers.js";
import { WrappedIteration } from "./wrapped-iteration.js";

/** What the lines between Megatron's iterations have said. */
interface Reader {
  run: TableRun;
  settings: { seq_length?: number; log_interval?: number };
  /** The iteration that the checkpoint held. */
  loaded?: number;
  /** The iteration from which the next line's average runs. */
  previous?: number;
}

function readMark(reader: Reader, [mark = "", date, clock]: (string | undefined)[], line: Line): void {
  const { emit, claim } = reader.run;
  const printedMs = Date.parse(`${date}T${clock}Z`);
  const timeMs = line.stampMs ?? (Number.isNaN(printedMs) ? null : printedMs);
  claim();
  if (mark === "after megatron is initialized") {
    reader.loaded = undefined;
    emit({ type: "start", stage: "process" }, timeMs);
  } else if (mark === "before the start of training step") {
    reader.previous = reader.loaded;
    emit({ type: "start", stage: "loop", resumedFrom: reader.loaded }, timeMs);
  } else emit({ type: mark.startsWith("after training is done") ? "finish" : "clock" }, timeMs);
}

const MESSAGES: readonly Message<Reader>[] = [
  { pattern: /\[([^[\]]{1,100})\] datetime: (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d(?:\.\d+)?)/, read: readMark },
  {
    pattern: /^\s*(seq_length|log_interval) \.+ (\d+)/,
    read({ settings }, [name, value]) {
      settings[name as keyof Reader["settings"]] = Number(value);
    },
  },
  {
    pattern:
      /successfully loaded checkpoint from .* at iteration +(\d+)|will not load any checkpoints and will start from random/,
    read(reader, [step = "0"]) {
      reader.loaded = Number(step);
    },
  },
];

/** Megatron's step time is a mean over the steps since its line before, which other lines tell. */
export const megatronSteps: TableCode = {
  patterns: [...TIMER_PATTERNS, ...patternsOf(MESSAGES)],
  open(run) {
    const { emit } = run;
    const reader: Reader = { run, settings: {} };
    const timers = new MegatronTimers(emit);
    /** An average over a number of steps that only the next line will tell. */
    let unspanned: { step: number; seconds: number } | undefined;

    function span(steps: number): void {
      if (!unspanned) return;
      const { step, seconds } = unspanned;
      unspanned = undefined;
      emit({ type: "record", step, values: Values.of(), times: { step: seconds * steps, steps } });
    }

    /** The latest iteration, while more of its line may follow. */
    let wrapped: { line: WrappedIteration; step: number; steps?: number; isTimed: boolean } | undefined;

    /** Gives the values their shared names, and returns the mean time of a step. */
    function readValues(values: Values): number | undefined {
      const ms = values.get("elapsed time per iteration (ms)");
      const seconds = ms === undefined ? values.get("elapsed time per iteration (s)") : ms / 1000;
      const length = values.get("actual seqlen") ?? reader.settings.seq_length ?? 0;
      const tokens = (values.get("global batch size") ?? 0) * length;
      if (tokens && seconds) values.set("tokens_per_second", tokens / seconds);
      run.rename(values);
      return seconds;
    }

    function record(step: number, values: Values, seconds?: number, steps?: number): void {
      if (seconds !== undefined && !steps) unspanned = { step, seconds };
      const times = seconds !== undefined && steps ? { step: seconds * steps, steps } : undefined;
      emit({ type: "record", step, values, times });
    }

    function readIteration(step: number, { total, values }: StepValues, line: Line): void {
      const { previous, settings } = reader;
      const interval = settings.log_interval;
      const gap = previous !== undefined && previous < step ? step - previous : undefined;
      const steps = step === 1 ? 1 : gap ? Math.min(gap, interval ?? gap) : interval;
      const seconds = readValues(values);

      timers.closeTable();
      if (unspanned) span(Math.min(gap ?? 1, unspanned.step));
      reader.previous = timers.step = step;
      emit({ type: "progress", step, total });
      record(step, values, seconds, steps);
      if (WrappedIteration.suspects(line))
        wrapped = { line: new WrappedIteration(line), step, steps, isTimed: seconds !== undefined };
    }

    function endWrapped(): void {
      const values = wrapped?.line.values();
      if (wrapped && values) {
        const seconds = readValues(values);
        record(wrapped.step, values, wrapped.isTimed ? undefined : seconds, wrapped.steps);
      }
      wrapped = undefined;
    }

    return {
      take(line) {
        if (wrapped?.line.add(line)) return true;
        endWrapped();
        return false;
      },
      report(parsed, line) {
        const { step = timers.step, values, about } = parsed;
        if (about.kind.isEvaluation) {
          emit({ type: "activity", kind: "eval", edge: "end", name: "evaluate" });
          run.rename(values);
          if (step !== undefined) emit({ type: "record", step, values, role: "eval" });
        } else {
          run.claim();
          if (step !== undefined && step !== reader.previous) readIteration(step, parsed, line);
        }
      },
      readOther: (line) => timers.read(line) || readMessage(MESSAGES, reader, line),
      wantsEveryLine: () => timers.inTable || wrapped !== undefined,
      end() {
        endWrapped();
        timers.closeTable();
        span(1);
      },
    };
  },
};
