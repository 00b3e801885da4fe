import type { KnownError } from "./catalogue/known-error.js";
import { errorFormat } from "./errors/troubles.js";
import type { Block, ByteReader } from "./input/block.js";
import { Deframer } from "./input/deframer.js";
import { LineRouter } from "./line-router.js";
import { Calendar } from "./lines/calendar.js";
import type { Line } from "./lines/line.js";
import { LineCursor } from "./lines/line-cursor.js";
import type { Emit, Lookback } from "./lines/line-reader.js";
import { timeOf } from "./lines/log-clock.js";
import { Redraws } from "./lines/redraws.js";
import { type Segment, splitSegment } from "./lines/split-segment.js";
import { StepLineRepeats } from "./lines/step-line-repeats.js";
import type { EventSource, RunEvent } from "./run-event.js";
import type { Layout } from "./values/learn-layout.js";

/** Lines among which the first timestamp is looked for. */
const FIRST_TIME_LINES = 200;
/** The same after a restart, which may begin with a list of all its settings. */
const RESTART_TIME_LINES = 2000;
/** Ranks that take turns never repeat each other, so preparing for it is tried only so often. */
const LINES_BEFORE_REPEATS = 16;

export interface TextOptions {
  file: string;
  source: EventSource;
  aroundMs: number;
  knownErrors: readonly KnownError[] | undefined;
  onEvent(event: RunEvent): void;
}

/** Reads a log of lines in one pass: bytes to segments, segments to lines, and lines to the readers that want them. */
export function readText({ file, source, aroundMs, knownErrors, onEvent }: TextOptions): ByteReader {
  const calendar = new Calendar(aroundMs);
  const cursor = new LineCursor(file, source);
  let sawTime = false;
  /** While a start has no time, this many more lines are read for one, whatever they hold. */
  let linesToDate = FIRST_TIME_LINES;
  let repeats: StepLineRepeats | undefined;
  let isStamped = false;
  let linesSinceRepeat = 0;

  const emit: Emit = (body, timeMs, from) => {
    if (sawTime && body.type === "start" && body.stage === "process") linesToDate = RESTART_TIME_LINES;
    if (body.type === "progress" || (body.type === "record" && body.step !== null)) redraws.noteStep();
    onEvent(cursor.eventOf(body, timeMs, from));
  };

  function emitClock(timeMs: number | null, line: number, hasNoZone?: true): void {
    if (timeMs !== null)
      onEvent({ type: "clock", at: { file, line, text: "" }, timeMs, speaker: "", source, hasNoZone });
  }

  function linesOf(text: string, line: number): Line[] {
    const lines: Line[] = [];
    const segment = { text, line, head: undefined, overwrites: false, stamp: undefined, mayBeCut: false };
    splitSegment(segment, calendar.copy(), (each) => lines.push(each));
    return lines;
  }

  /** Of a line that was drawn several times, the last drawing. */
  const numbered = (texts: string[], lastNumber: number): Line[] =>
    texts.flatMap((text, index) =>
      linesOf(text.slice(text.lastIndexOf("\r") + 1), Math.max(1, lastNumber - texts.length + 1 + index)),
    );
  const lookback: Lookback = {
    linesBefore: (count) => numbered(input.recentLines().slice(-count - 1, -1), cursor.line.number - 1),
    lastLines: (count) => numbered(input.recentLines().slice(-count), input.line),
  };

  function emitLatestTime(): void {
    const timeOfText = (text: string): number | null => timeOf(linesOf(text.slice(0, 256), 0)[0] as Line);
    const latest = input
      .recentLines()
      .flatMap((text) => text.split("\r"))
      .findLast((text) => timeOfText(text) !== null);
    if (latest !== undefined) emitClock(timeOfText(latest), input.line);
  }

  function readLine(line: Line, fitted?: Layout<unknown>): void {
    const timeMs = timeOf(line);
    cursor.moveTo(line);
    if (!sawTime && timeMs !== null) {
      emitClock(timeMs, line.number, (line.stampMs === null && !calendar.namesZone) || undefined);
      sawTime = true;
      linesToDate = 0;
    }
    router.read(line, fitted);
    if (linesToDate === 0) return;
    if (timeMs !== null) emit({ type: "heartbeat" });
    linesToDate = timeMs === null ? linesToDate - 1 : 0;
  }

  function readSegment(segment: Segment): void {
    splitSegment(segment, calendar, readLine);
    const { layout } = router;
    if (!layout || segment.head !== undefined || ++linesSinceRepeat < LINES_BEFORE_REPEATS) return;
    linesSinceRepeat = 0;
    isStamped = segment.stamp !== undefined;
    repeats = StepLineRepeats.after(segment.text, cursor.line, layout, calendar);
  }

  function readRepeat(
    block: Block,
    from: number,
    to: number,
    number: number,
    stamp: string | undefined,
  ): boolean {
    if (redraws.isLive) return false;
    if (!repeats || repeats.layout !== router.layout || isStamped !== (stamp !== undefined)) return false;
    const line = repeats.lineAt(block, from, to, number, stamp, calendar);
    if (line) readLine(line, repeats.layout);
    return line !== undefined;
  }

  const router = new LineRouter(errorFormat(knownErrors), emit, lookback);
  const redraws = new Redraws(readSegment);
  const input = new Deframer({
    find: (block, from, to) => (linesToDate > 0 || redraws.isLive ? from : router.find(block, from, to)),
    wants: (chars) => linesToDate > 0 || redraws.isLive || router.wants(chars),
    read: (segment) => redraws.push(segment),
    readRepeat,
  });
  return {
    push: (bytes) => input.push(bytes),
    idle() {
      input.idle();
      emitLatestTime();
    },
    end(isComplete) {
      input.end(isComplete);
      redraws.end();
      emitLatestTime();
      router.end();
    },
  };
}
