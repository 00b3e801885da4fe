import type { EventBody } from "../run-event.js";
import { type Fields, fieldsIn, numberIn, toSample, toSettings } from "./fields.js";
import { type RankStep, STEP_PHASES } from "./inside-event.js";
import { ProbeRows } from "./probe-rows.js";

export interface Process {
  host: string;
  rank: number | undefined;
  localRank: number | undefined;
  worldSize: number | undefined;
  startedMs: number;
  /** Of its latest step. */
  steppedMs?: number;
  isTimed?: boolean;
  /** The latest step that had no evaluation in it. */
  usual?: { seconds: number; inferenceSeconds: number };
  queuedSeconds?: number | undefined;
  ending?: "crashed" | "exited";
  wasLead?: boolean;
}

type Emit = (body: EventBody, timeMs: number, process?: Process) => void;
type Phases = NonNullable<RankStep["phases"]>;

const totalOf = (phases: Phases): number => STEP_PHASES.reduce((sum, phase) => sum + (phases[phase] ?? 0), 0);

function toPhases(micros: unknown): Phases {
  const [given, phases]: [Fields, Phases] = [fieldsIn(micros), {}];
  for (const phase of STEP_PHASES) {
    const each = numberIn(given[phase]);
    if (each !== undefined) phases[phase] = each / 1e6;
  }
  return phases;
}

/** Some methods run a model with no gradients in every step. An evaluation is what stands out from that. */
function evaluationSeconds({ usual }: Process, phases: Phases): number {
  const { inference = 0, checkpoint = 0 } = phases;
  if (!usual || inference <= 10 * usual.inferenceSeconds) return 0;
  return Math.max(inference, totalOf(phases) - checkpoint - usual.seconds);
}

/** Turns one node's records into events. Every rank's times are told, and the steps and values of the lowest. */
export class ProbeEvents {
  readonly #emit: Emit;
  readonly #onTraceback: (text: string, timeMs: number, process: Process) => void;
  readonly #processes = new Map<unknown, Process>();
  readonly #rows = new ProbeRows();
  #lead: Process | undefined;
  #attempt = 0;
  #step = -1;
  /** The saves since the last step. */
  #saving = { sinceMs: 0, seconds: 0 };

  constructor(emit: Emit, onTraceback: (text: string, timeMs: number, process: Process) => void) {
    this.#emit = emit;
    this.#onTraceback = onTraceback;
  }

  add(record: Fields, timeMs: number): void {
    const { type } = record;
    const process = this.#processes.get(record.pid);
    const step = numberIn(record.step);
    const emit = (body: EventBody): void => this.#emit(body, timeMs, process);
    if (type === "step" && process && step !== undefined) this.#addStep(record, process, step, timeMs);
    else if (type === "log" && step !== undefined) {
      // Ranks that all log would give each step several values.
      if (process === this.#lead || !process?.rank) emit(this.#rows.ofLog(record, step));
    } else if (type === "process") this.#addProcess(record, timeMs);
    else if (type === "sample") emit({ type: "inside", ...toSample(record) });
    else if (type === "settings") emit({ type: "inside", of: "settings", values: toSettings(record.values) });
    else if (type === "price")
      emit({ type: "inside", of: "price", perGpuHour: numberIn(record.perGpuHour) ?? 0 });
    else if (type === "off")
      emit({ type: "inside", of: "off", part: String(record.part), reason: String(record.reason) });
    else if (type === "alive") emit({ type: "heartbeat" });
    else if (type === "save" && process && process === this.#lead) this.#addSave(record, timeMs);
    else if (type === "exception" && process) {
      process.ending = "crashed";
      this.#onTraceback(String(record.traceback), timeMs, process);
    } else if (type === "exit" && process) {
      process.ending ??= "exited";
      this.#processes.delete(record.pid);
      if (process === this.#lead) {
        this.#addLastEvaluation(record, process, timeMs);
        emit({ type: "inside", of: "exit" });
      }
      const reason = `${record.dropped} records were dropped while xtrain was not reading them`;
      if (numberIn(record.dropped)) emit({ type: "inside", of: "off", part: "some steps", reason });
    }
  }

  #addProcess(record: Fields, timeMs: number): void {
    const startedMs = 1000 * (numberIn(record.started) ?? timeMs / 1000);
    const known = this.#processes.get(record.pid);
    const process = Object.assign(known?.startedMs === startedMs ? known : {}, {
      host: String(record.host),
      rank: numberIn(record.rank),
      localRank: numberIn(record.localRank),
      worldSize: numberIn(record.worldSize),
      startedMs,
    });
    this.#processes.set(record.pid, process);
  }

  /** No step follows it, so it is told with the exit. */
  #addLastEvaluation(record: Fields, process: Process, exitMs: number): void {
    const phases = toPhases(record.micros);
    const seconds = evaluationSeconds(process, phases);
    const endMs = exitMs - (numberIn(record.idleMicros) ?? 0) / 1000 - 1000 * (phases.checkpoint ?? 0);
    if (seconds > 0)
      this.#emit({ type: "activity", kind: "eval", edge: "end", name: "eval", seconds }, endMs, process);
  }

  #addSave({ edge, path }: Fields, timeMs: number): void {
    const save = { type: "activity", kind: "checkpoint_save", name: "save" } as const;
    if (edge === "begin") this.#saving.sinceMs = timeMs;
    else this.#saving.seconds += (timeMs - this.#saving.sinceMs) / 1000;
    const { seconds } = this.#saving;
    const named = typeof path === "string" && { path };
    this.#emit(
      edge === "begin" ? { ...save, edge, ...named } : { ...save, edge: "end", seconds },
      timeMs,
      this.#lead,
    );
  }

  #chooseLead(process: Process, step: number, phases: Phases, timeMs: number): void {
    const lead = this.#lead;
    if (process.wasLead) return;
    const isRestart = !lead || process.startedMs > (lead.steppedMs ?? 0);
    if (!isRestart && (process.rank ?? Infinity) >= (lead.rank ?? Infinity)) return;
    [this.#lead, process.wasLead] = [process, true];
    if (!isRestart) return;
    if (lead?.ending === "exited" && step === 1)
      this.#emit({ type: "finish" }, lead.steppedMs ?? timeMs, lead);
    const start = { type: "start", attempt: this.#attempt++, resumedFrom: step - 1 } as const;
    const { input = 0, forward = 0, backward = 0, optimizer = 0 } = phases;
    this.#step = -1;
    this.#emit({ ...start, stage: "process" }, process.startedMs, process);
    this.#emit(
      { ...start, stage: "loop" },
      timeMs - 1000 * (input + forward + backward + optimizer),
      process,
    );
    this.#emit({ type: "plan", worldSize: process.worldSize }, timeMs, process);
  }

  /** On a GPU a step is told twice: at once, `early`, by the host's clock, and again when its kernels have run. */
  #addStep(record: Fields, process: Process, step: number, timeMs: number): void {
    const all = toPhases(record.micros);
    if (process !== this.#lead) this.#chooseLead(process, step, all, timeMs);
    process.steppedMs = timeMs;
    const isLead = process === this.#lead;
    const seconds = evaluationSeconds(process, all);
    if (isLead && step > this.#step) {
      [this.#step, this.#saving.seconds] = [step, 0];
      if (seconds > 0)
        this.#emit({ type: "activity", kind: "eval", edge: "end", name: "eval", seconds }, timeMs, process);
      this.#emit({ type: "progress", step, total: numberIn(record.total) }, timeMs, process);
    }
    if (record.early || (!isLead && process.rank === undefined)) return;

    const phases = process.isTimed && seconds === 0 ? all : undefined;
    process.isTimed = true;
    // A method that starts to generate in every step is not evaluating for ever.
    if (seconds > 0 && process.usual) process.usual.inferenceSeconds = (all.inference ?? 0) / 5;
    if (phases)
      process.usual = { seconds: totalOf(all) - (all.checkpoint ?? 0), inferenceSeconds: all.inference ?? 0 };
    if (isLead) this.#emit(this.#rows.ofStep(record, step, phases), timeMs, process);
    const [queued, before] = [numberIn(record.queuedSeconds), process.queuedSeconds];
    process.queuedSeconds = queued ?? before;
    const timed: EventBody = {
      type: "inside",
      of: "step",
      rank: process.rank ?? 0,
      host: process.host,
      step,
      phases,
      clock: record.clock === "cuda" ? "cuda" : "host",
      heapBytes: numberIn(record.heapBytes),
      queuedSeconds: queued === undefined || before === undefined ? undefined : queued - before,
      gpuBytes: numberIn(record.gpuBytes),
      gpuTotalBytes: numberIn(record.gpuTotalBytes),
    };
    this.#emit(timed, timeMs, process);
  }
}
