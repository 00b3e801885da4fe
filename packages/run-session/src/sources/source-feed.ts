import { dirname } from "node:path";
import {
  createLogReader,
  type EventBody,
  type KnownError,
  type LogReader,
  type RunEvent,
} from "@x/train-logs";
import { placeOf } from "../find/file-names.js";
import type { FolderState } from "../folder/folder-state.js";
import { RecorderEvents } from "../folder/recorder-events.js";
import type { Chunk, Source, SourceReader } from "./source.js";
import { SourceError } from "./source-error.js";

/** What is learnt about a source's times, and kept from one reading to the next. */
export interface Timing {
  wasSeenToGrow?: boolean;
  printsTimes?: boolean;
}

/** The events of a slice are all alive at once. Few enough of them die young, which keeps the heap small. */
const SLICE_BYTES = 64 * 1024;
const MAX_HELD_EVENTS = 1000;
const NEWLINES = Buffer.alloc(4096, 10);

/** Whether an event shows that its file is a training log. */
export function isTrainingEvent(event: RunEvent): boolean {
  if (event.type === "trouble")
    return event.weight === "cause" || event.weight === "echo" || event.pasted === true;
  return event.type !== "clock" && event.type !== "heartbeat" && event.type !== "skipped";
}

const isBlank = (byte: number): boolean =>
  (byte > 0 && byte <= 32) || byte === 0xef || byte === 0xbb || byte === 0xbf;

function countLines(bytes: Uint8Array): number {
  let count = 0;
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = buffer.indexOf(10); at >= 0; at = buffer.indexOf(10, at + 1)) count++;
  return count;
}

/**
 * The events of one source, from its start. A file that is no training log gives none, not even its times.
 *
 * If a log is seen to grow and its steps have no timestamps, every event takes the time at which its bytes
 * arrived, and those of a backlog take none: a printed time has no zone, so the two cannot mix.
 */
export class SourceFeed {
  readonly source: Source;
  readonly reader: SourceReader;
  readonly #knownErrors: readonly KnownError[] | undefined;
  readonly #timing: Timing;
  readonly #recorder: RecorderEvents | undefined;
  readonly #events: RunEvent[] = [];
  #log: LogReader | undefined;
  /** Counted only for a source whose chunks say where they are. */
  #lines: number | undefined;
  #isDatedByArrival: boolean;
  #isBlank = true;
  #isStale = false;
  folder: FolderState | undefined;
  /** When the events that were last given arrived. */
  arrivedMs: number | undefined;
  chunks = 0;
  isTraining = false;
  hasEnded = false;
  /** What the last read threw. */
  error: unknown;

  constructor(source: Source, timing: Timing, knownErrors?: readonly KnownError[]) {
    this.#knownErrors = knownErrors;
    this.source = source;
    this.reader = source.open();
    this.#timing = timing;
    this.#recorder = this.reader.folder && new RecorderEvents(dirname(source.name));
    this.#isDatedByArrival = this.#shouldDateByArrival();
    const { attempt } = placeOf(source.name);
    if (attempt !== undefined)
      this.#events.push(this.#ownEvent({ type: "start", stage: "process", attempt }));
  }

  get isStamped(): boolean {
    return this.source.stamped === true || this.#recorder !== undefined;
  }

  get isStale(): boolean {
    return (
      this.#isStale ||
      this.#recorder?.isLate === true ||
      this.reader.isStale === true ||
      this.#isDatedByArrival !== this.#shouldDateByArrival()
    );
  }

  /** Why it has given no events. */
  get problem(): SourceError | undefined {
    const { name } = this.source;
    if (this.error instanceof SourceError) return this.error;
    if (this.isTraining) return undefined;
    const advice = "If the job is running, its output may be in a buffer: set PYTHONUNBUFFERED=1.";
    return this.#isBlank
      ? new SourceError("empty", `${name} is empty. ${advice}`)
      : new SourceError("unrecognised", `${name} has no line that xtrain knows.`);
  }

  /** The new events, a slice's worth at a time. With `isLast`, also those that only the end of a log brings. */
  async *read(isLast: boolean, onBytes?: (count: number) => void): AsyncGenerator<RunEvent[]> {
    const before = this.chunks;
    for await (const chunk of this.#chunks()) {
      this.#isStale ||= this.hasEnded && chunk.bytes !== undefined;
      this.#begin(chunk);
      if (this.isStale) return;
      const { bytes, events = [], arrivedMs } = chunk;
      for (const event of events) this.#take(event);
      for (let at = 0; bytes && at < bytes.length; at += SLICE_BYTES) {
        const slice = bytes.subarray(at, at + SLICE_BYTES);
        this.#push(slice);
        onBytes?.(slice.length);
        yield this.#release();
      }
      // A progress bar has no line break after it, and must not wait for the next chunk's time.
      if (arrivedMs !== undefined) this.#log?.idle();
      yield this.#release();
    }
    if (this.error || this.isStale) return;
    const isOver = this.folder ? this.folder.state !== "running" : isLast || this.reader.isWhole;
    if (isOver && !this.hasEnded) {
      this.#log?.end({ isComplete: this.folder?.state === "ended" || this.reader.isWhole });
      this.hasEnded = this.#log !== undefined;
    } else if (this.chunks > before && !this.hasEnded) this.#log?.idle();
    if (this.folder) this.#recorder?.addExit(this.folder);
    this.#recorder?.moveUntil(Infinity, this.#events);
    yield this.#release();
  }

  /** A source that fails must not take with it what the others have read, so its error is kept. */
  async *#chunks(): AsyncGenerator<Chunk> {
    this.error = undefined;
    try {
      // run.json is read first: once it shows the end, all of the output is there.
      this.folder = this.reader.folder?.();
      if (this.folder) this.#recorder?.update(this.folder);
      this.isTraining ||= this.folder !== undefined;
      yield* this.reader.read();
    } catch (error) {
      this.error = error;
    }
  }

  #shouldDateByArrival(): boolean {
    const { kind, keepsTimes, once } = this.source;
    const { wasSeenToGrow = false, printsTimes } = this.#timing;
    return wasSeenToGrow && !printsTimes && !this.isStamped && kind !== "metrics" && !keepsTimes && !once;
  }

  #begin({ bytes, arrivedMs, linesBefore, startsJob }: Chunk): void {
    this.#timing.wasSeenToGrow ||= bytes !== undefined && arrivedMs !== undefined;
    if (this.chunks++ === 0) this.#isDatedByArrival = this.#shouldDateByArrival();
    if (this.isStale) return;
    if (startsJob && this.#log) {
      this.#log.end();
      this.#log = undefined;
      if (this.#lines !== undefined) this.#lines = 0;
      if (this.isTraining) this.#take(this.#ownEvent({ type: "new-job" }));
    }
    this.arrivedMs = arrivedMs;
    // Lines that are lost still count.
    if (linesBefore !== undefined)
      for (this.#lines ??= 0; this.#lines < linesBefore; )
        this.#push(NEWLINES.subarray(0, linesBefore - this.#lines));
    if (this.#isDatedByArrival && arrivedMs !== undefined) this.#take(this.#ownEvent({ type: "clock" }));
  }

  #push(bytes: Uint8Array): void {
    const { name: file, kind = "console", aroundMs } = this.source;
    const { localRank } = placeOf(file);
    this.#log ??= createLogReader({
      file,
      aroundMs: this.folder?.startedAtMs ?? aroundMs,
      localRank,
      rows: true,
      source: { kind },
      knownErrors: this.#knownErrors,
      onEvent: (event) => this.#take(event),
    });
    this.#isBlank &&= bytes.every(isBlank);
    if (this.#lines !== undefined) this.#lines += countLines(bytes);
    this.#log.push(bytes);
  }

  #ownEvent(body: EventBody): RunEvent {
    return { ...body, at: { file: this.source.name, line: 0, text: "" }, timeMs: null, speaker: "" };
  }

  #take(event: RunEvent): void {
    if (event.type === "record" || event.type === "row") this.#timing.printsTimes ??= event.timeMs !== null;
    // An elastic metric carries the epoch time at which it was measured.
    if (this.#isDatedByArrival && !(event.type === "metric" && event.metric.timestampSeconds !== undefined))
      event.timeMs = this.arrivedMs ?? null;
    this.#recorder?.moveUntil(event.timeMs ?? 0, this.#events);
    this.isTraining ||= isTrainingEvent(event);
    if (this.isTraining || this.#events.length < MAX_HELD_EVENTS) this.#events.push(event);
  }

  #release(): RunEvent[] {
    return this.isTraining ? this.#events.splice(0) : [];
  }
}
