import { type Line, speakerOf } from "../lines/line.js";
import type { Pattern } from "../lines/needles.js";
import { asPlainFrame, type Frame, moreTelling } from "./frames.js";

const HEADER = "Traceback (most recent call last)";
/** Python prints these before a traceback that does not end the process. */
const SURVIVED = [
  "Exception ignored ",
  "Exception in thread ",
  "--- Logging error",
  "was never retrieved",
  "Error in atexit",
  "Exception in callback",
];
/** An engine prints these before the traceback that ends it, whoever's prefix they are under. */
const FATAL = [
  "hit an exception",
  "EngineCore failed to start",
  "WorkerProc failed to start",
  "EngineCore encountered a fatal",
  "raised in creation task",
];

const CHAINED = /^[\s|]*(?:During handling of the above|The above exception was the direct)/;
const FRAME = /^[\s|]*File "[^"]{1,1000}", line \d+/;
/** A traceback that was not caught starts where its process did. */
const OUTERMOST = /in (?:<module>|_run_module_as_main|_bootstrap)\s*$/;
const SCRIPT = /File "([^"]{1,1000})", line \d+, in <module>\s*$/;
/** Code that scores or runs what a model wrote fails all the time, and is caught. */
const GRADER =
  /File "[^"]{0,1000}(?:reward|grade|verif|sandbox|(?<![a-z])tool|scor|math_|judge|sympy)[^"/]{0,80}(?:\/[^"/]{1,80})?"/i;
const ERROR_LINE =
  /^(?:(?:[A-Za-z_]\w{0,80}\.){0,12}\w{0,80}(?:Error|Exception|Interrupt)|(?:[a-z_]\w{0,80}\.){1,12}[A-Z]\w{0,80}|[A-Z][a-z]{1,30}(?:[A-Z][a-z]{1,30}){1,6}(?<!Warning))(?:\([\w.()]{1,200}\))?(?::(?: |$)|\s*$)/;
/** Such as `socket.timeout: `, which counts only straight after a frame. */
const ODD_ERROR_LINE = /^[a-z_]\w{0,80}\.(?:error|timeout|gaierror|herror): /;
const MAX_OPEN = 256;
/** Lines to follow after a frame, among which other ranks may be printing. */
const MAX_LINES = 1000;
/** Lines to follow after a frame with no header, which may be of a stack that was only printed. */
const HEADLESS_LINES = 12;
/** Lines to follow after an error or an announcement, for a traceback. */
const LINES_AFTER = 4;
const MAX_SOURCE_CHARS = 200;
const MAX_FRAMES_CHARS = 12_000;

export const TRACEBACK_PATTERNS: readonly Pattern[] = [HEADER, FRAME, ...SURVIVED, ...FATAL];

/** A traceback that has reached its last line. */
export interface RaisedError {
  /** `fatal`: it ended its process. `survived`: it did not. `routine`: a grader or a tool raised it. */
  fate: "fatal" | "survived" | "routine" | "unknown";
  chained: boolean;
  startMs: number | null;
  /** Whose error it is, where every rank prints one rank's, as after a distributed save. */
  rank: number | undefined;
  firstLine: number;
  frame: Frame | undefined;
  /** The file of its first frame at the top level of a module. */
  script?: string;
  /** Its last frames, each with its source on one line. */
  frames: string;
}

interface Open extends RaisedError {
  /** Ranks with no prefix may print theirs into one another. */
  count: number;
  indent: number;
  headless: boolean;
  lastLine: number;
}

/** What the lines just before say of a process's next traceback. */
type Lead = Pick<RaisedError, "fate" | "chained"> & { untilLine: number };

const indentOf = (text: string): number => text.length - text.trimStart().length;

/** Whether a message reads like the last line of a traceback. */
export const isErrorLine = (text: string): boolean => ERROR_LINE.test(text);

/** Follows Python tracebacks to their last line, apart for each process that the prefixes tell apart. */
export class TracebackReader {
  readonly #open = new Map<string, Open>();
  readonly #leads = new Map<string, Lead>();
  /** How each process's last traceback ended, for one that is chained to it. */
  readonly #fates = new Map<string, RaisedError["fate"]>();
  #linesLeft = 0;

  get following(): boolean {
    return this.#linesLeft > 0;
  }

  /** `inside` for a header, a frame, its source line or a chain's link; the error on a traceback's last line. */
  read(line: Line, wholeText: string): RaisedError | "inside" | undefined {
    if (this.#linesLeft > 0 && --this.#linesLeft === 0) this.#forget();
    if (this.#open.size + this.#leads.size + this.#fates.size > 3 * MAX_OPEN) this.#forget();
    // An exception group draws a margin.
    const text = wholeText.replace(/^ {0,20}\| /, "");
    const speaker = speakerOf(line);
    this.#noteLead(line, text, speaker);

    let open = this.#open.get(speaker);
    if (open && line.number - open.lastLine > (open.headless ? HEADLESS_LINES : MAX_LINES)) {
      this.#open.delete(speaker);
      open = undefined;
    }
    const at = text.indexOf(HEADER);
    if (at >= 0 && /^:? ?(?:\(RANK \d+\)|─.*)?\s*$/.test(text.slice(at + HEADER.length))) {
      this.#start(line, text, open?.headless ? 0 : (open?.count ?? 0), false);
      return "inside";
    }
    if (FRAME.test(text)) {
      this.#addFrame(open ?? this.#start(line, text, 0, true), line, text);
      return "inside";
    }
    if (!open) return CHAINED.test(text) ? "inside" : undefined;
    const drawn = asPlainFrame(text);
    if (drawn) {
      this.#addFrame(open, line, drawn, text);
      return "inside";
    }
    if (indentOf(text) > open.indent + 1 || /^[│╰]/.test(text)) {
      if (line.number === open.lastLine + 1) open.frames += ` ${text.trim().slice(0, MAX_SOURCE_CHARS)}`;
      return "inside";
    }
    const message = text.trimStart();
    const odd = line.number - open.lastLine <= 3 && ODD_ERROR_LINE.test(message);
    if (!odd && !isErrorLine(message)) return undefined;

    // Ray's wrapper goes on with the frames and the error of the actor.
    if (/RayTaskError.{0,200}ray::/.test(text)) open.lastLine = line.number;
    else if (--open.count === 0) this.#open.delete(speaker);
    this.#fates.set(speaker, open.fate);
    if (this.#open.size === 0) this.#linesLeft = LINES_AFTER;
    return open;
  }

  #noteLead({ number }: Line, text: string, speaker: string): void {
    const head = text.slice(0, 300);
    const says = (phrase: string): boolean => head.includes(phrase);
    const chained = this.#fates.has(speaker) && CHAINED.test(head);
    const before = chained ? this.#fates.get(speaker) : undefined;
    const fate = SURVIVED.some(says) ? "survived" : FATAL.some(says) ? "fatal" : before;
    if (!fate) return;
    this.#leads.set(speaker, { fate, chained, untilLine: number + LINES_AFTER });
    this.#linesLeft = Math.max(this.#linesLeft, LINES_AFTER);
  }

  #start(line: Line, text: string, othersOpen: number, headless: boolean): Open {
    const speaker = speakerOf(line);
    const lead = this.#leads.get(speaker);
    this.#leads.delete(speaker);
    const { fate, chained } =
      lead && line.number <= lead.untilLine ? lead : { fate: "unknown" as const, chained: false };
    const owner = /\(RANK (\d{1,7})\)/.exec(text)?.[1];
    const open: Open = {
      // A logger prints a traceback for an error that the program caught.
      fate: fate === "unknown" && line.isError ? "survived" : fate,
      chained,
      startMs: line.stampMs ?? line.printedMs,
      rank: owner === undefined ? undefined : Number(owner),
      firstLine: line.number,
      frame: undefined,
      frames: "",
      count: othersOpen + 1,
      indent: Math.max(0, indentOf(text) - (headless ? 2 : 0)),
      headless,
      lastLine: line.number,
    };
    this.#open.set(speaker, open);
    this.#linesLeft = Math.max(this.#linesLeft, headless ? HEADLESS_LINES : MAX_LINES);
    return open;
  }

  #addFrame(open: Open, line: Line, text: string, printed = text): void {
    if (!open.frame && !open.headless && line.actor === "" && !line.isError && OUTERMOST.test(text)) {
      if (open.fate !== "survived" || open.chained) open.fate = "fatal";
    } else if (
      !open.frame &&
      !open.headless &&
      open.fate !== "fatal" &&
      line.rank === null &&
      GRADER.test(text) &&
      !/in main\s*$/.test(text)
    ) {
      open.fate = "routine";
    }
    open.script ??= SCRIPT.exec(text)?.[1];
    open.frame = moreTelling(open.frame, line.number, text, printed);
    open.frames = `${open.frames.slice(-MAX_FRAMES_CHARS)}\n${text}`;
    open.lastLine = line.number;
    this.#linesLeft = Math.max(this.#linesLeft, open.headless ? HEADLESS_LINES : MAX_LINES);
  }

  #forget(): void {
    this.#open.clear();
    this.#leads.clear();
    this.#fates.clear();
  }
}
