import { maskSecrets } from "@x/user-text";
import type { KnownError } from "../catalogue/known-error.js";
import { type Line, speakerOf } from "../lines/line.js";
import type { Emit, LineFormat, LineReader, Lookback } from "../lines/line-reader.js";
import { CaughtErrors } from "./caught-errors.js";
import { ENDING_PATTERNS } from "./endings.js";
import { type ErrorTable, errorTableWith } from "./error-table.js";
import { JUDGED_PATTERNS, type Judgement, judgeLine, type Message } from "./judge-line.js";
import { findLastWords, LAST_LINES } from "./last-words.js";
import { LongMessage } from "./long-message.js";
import { QuoteWatch } from "./model-text.js";
import { judgeRecordedError, RECORDED_ERROR } from "./recorded-error.js";
import { TORCHRUN_PATTERNS, TorchrunReader } from "./torchrun.js";
import { isErrorLine, type RaisedError, TRACEBACK_PATTERNS, TracebackReader } from "./tracebacks.js";
import { UnknownPrefix } from "./unknown-prefix.js";
import { WRAP_PATTERNS, WrappedLine } from "./wrapped-line.js";

const SEARCHED = { headChars: 3000, tailChars: 500 };
const MAX_MESSAGE_CHARS = 2000;
const MAX_QUOTE_CHARS = 1000;
/** How many of the lines before its traceback are taken for a child process's last words. */
const CHILD_LINES = 2;
const RANK_IN_TEXT = /\[(?:[^\][]{0,80} )?Rank (\d{1,7})\]|\bRank (\d{1,7})(?:, node |: found )/;
/** Left in the text when a prefix that no wrapper knows comes before it. */
const RANK_TAG = /\[rank(\d{1,7})\]:/;
const SPAWNED = /^-- Process (\d{1,7}) terminated with the following error/;
/**
 * An excerpt may have an exception's line with no traceback. A model's text is full of those, so a long log is
 * not searched for them.
 */
const EXCERPT_LINES = 200;

const RAY_SUCCEEDED = /(?:^|-- )Job '[^']{1,200}' succeeded$/;
/** A script that catches its error still succeeds, for Ray, within this many lines of printing it. */
const CAUGHT_LINES = 100;

/** A launcher gives the exit code after the whole command line. */
function searchedPart(text: string): string {
  const { headChars, tailChars } = SEARCHED;
  return text.length <= headChars + tailChars
    ? text
    : `${text.slice(0, headChars)} … ${text.slice(-tailChars)}`;
}

/** The end of a cut line may start inside a secret, where it cannot be masked, so it is searched but not shown. */
function beforeCut(message: string, { text }: Line): string {
  const cut = text.length > SEARCHED.headChars + SEARCHED.tailChars ? message.lastIndexOf(" … ") : -1;
  return cut < 0 ? message : `${message.slice(0, cut)} …`;
}

const quote = (line: number, text: string) => ({
  line,
  text: maskSecrets(text.trim()).slice(0, MAX_QUOTE_CHARS),
});

class TroubleReader implements LineReader {
  readonly #emit: Emit;
  readonly #table: ErrorTable;
  readonly #torchrun: TorchrunReader;
  readonly #tracebacks = new TracebackReader();
  readonly #wrapped: WrappedLine;
  readonly #long: LongMessage;
  readonly #caught: CaughtErrors;
  readonly #prefix = new UnknownPrefix();
  readonly #quotes = new QuoteWatch();
  readonly #lookback: Lookback;
  /** The process whose traceback mp.spawn is about to print, or has printed. */
  #spawned: { speaker: string; localRank: number; errorLine?: number } | undefined;
  #lineNumber = 0;
  #lastCauseLine = -Infinity;
  #lastToldLine = 0;
  /** The last line that showed a failure. */
  #lastFailureLine = -Infinity;

  constructor(table: ErrorTable, emit: Emit, lookback: Lookback) {
    this.#emit = emit;
    this.#table = table;
    this.#lookback = lookback;
    this.#torchrun = new TorchrunReader((body) => {
      if (body.type === "worker-exit" && !body.summary && body.exitCode > 0) this.#lookBack();
      emit(body);
    });
    this.#wrapped = new WrappedLine(table);
    this.#caught = new CaughtErrors(lookback);
    this.#long = new LongMessage(table);
  }

  wantsEveryLine(): boolean {
    return (
      this.#tracebacks.following ||
      this.#quotes.watching ||
      this.#wrapped.waiting ||
      this.#long.waiting ||
      this.#lineNumber < EXCERPT_LINES ||
      this.#torchrun.inSummary
    );
  }

  read(line: Line): void {
    const recorded = judgeRecordedError(this.#table, line);
    if (recorded) {
      this.#tell(...recorded);
      return;
    }
    this.#lineNumber = line.number;
    const wholeText = this.#prefix.strip(searchedPart(line.text), line.number);
    const text = wholeText.replace(/^ {0,20}\| /, "").trim();
    const raised = line.bar ? "inside" : this.#tracebacks.read(line, wholeText);
    const isError = raised ? raised !== "inside" : isErrorLine(text);
    const fromLine = isError ? undefined : this.#quotes.read(line, text);
    if (fromLine !== undefined) this.#emit({ type: "quoted", fromLine });
    if (raised === "inside" || this.#torchrun.read(line) || fromLine !== undefined) {
      this.#wrapped.drop();
      this.#long.endFor(line);
      return;
    }
    if (RAY_SUCCEEDED.test(text) && line.number - this.#lastCauseLine > CAUGHT_LINES)
      this.#emit({ type: "finish", isOver: true });
    const spawned = SPAWNED.exec(text);
    if (spawned) this.#spawned = { speaker: speakerOf(line), localRank: Number(spawned[1]) };
    const message = { line, text, raised };
    if (!raised) this.#noteCaught(message);
    if (!raised && this.#goesOn(line, wholeText, isError)) return;

    const judgement = judgeLine(this.#table, message);
    if (judgement?.exitCode) this.#lookBack();
    if (judgement) this.#tell(message, judgement);
    if (raised) this.#noteCaught(message);
    const isPlainError = isError && line.actor === "";
    if (raised ? judgement : isPlainError && !this.#long.waiting) this.#long.begin(message, judgement);
    if (judgement || isPlainError || WRAP_PATTERNS.some((start) => text.includes(start)))
      this.#wrapped.begin({ line, text: wholeText.trimStart(), raised, judgement });
  }

  end(): void {
    const isPaste = this.#lineNumber <= LAST_LINES && this.#lastFailureLine < 0;
    const lines = this.#lookback.lastLines(LAST_LINES + 1);
    if (isPaste) this.#tellLastWords(lines, true);
    else this.#tellLastWords(lines.filter(({ number }) => number > this.#lastToldLine));
  }

  #noteCaught(message: Message): void {
    for (const caught of this.#caught.read(message)) {
      const judgement = judgeLine(this.#table, caught);
      if (judgement) this.#tell(caught, { ...judgement, corrects: caught.line.number });
    }
  }

  /** A process has exited with an error code. */
  #lookBack(): void {
    const lines = this.#isExplained ? [] : this.#lookback.linesBefore(LAST_LINES);
    this.#tellLastWords(lines.filter(({ number }) => number > this.#lastToldLine));
    this.#lastToldLine = this.#lastFailureLine = this.#lineNumber;
  }

  get #isExplained(): boolean {
    return this.#lineNumber - this.#lastFailureLine <= LAST_LINES;
  }

  #tellLastWords(lines: readonly Line[], pasted?: true): void {
    const found = this.#isExplained ? undefined : findLastWords(this.#table, lines, pasted);
    if (found)
      this.#tell(
        { line: found.line, text: found.line.text, raised: undefined },
        { ...found.verdict, pasted },
      );
  }

  /** Whether the line goes on with the message before it, and changes what that says. */
  #goesOn(line: Line, text: string, isError: boolean): boolean {
    const later = this.#long.read(line, text.trim());
    const isDecisive = later !== undefined && later.decisive === line;
    const joined = isError || isDecisive ? undefined : this.#wrapped.join(line, text);
    if (joined) {
      if (joined.judgement.id) this.#long.endFor(line);
      const { judgement } = joined;
      this.#tell(
        joined,
        { ...judgement, corrects: joined.line.number },
        { ...joined.line, text: judgement.message },
      );
    } else if (later) {
      if (isDecisive) this.#wrapped.drop();
      const related = isDecisive ? [quote(later.line.number, later.text)] : undefined;
      this.#tell(later, { ...later.judgement, related, corrects: later.line.number }, later.decisive);
    }
    return joined !== undefined || later !== undefined;
  }

  /** What was printed just before a traceback. */
  #childLines({ firstLine }: RaisedError): Judgement["related"] {
    return this.#lookback
      .linesBefore(this.#lineNumber - firstLine + 2 * CHILD_LINES)
      .filter(({ number, text, bar }) => number < firstLine && text.trim() !== "" && !bar)
      .slice(-CHILD_LINES)
      .map(({ number, text }) => quote(number, text));
  }

  /** mp.spawn's word on whose error this is. */
  #spawnedRankOf({ line, raised }: Message): number | undefined {
    const spawned = this.#spawned;
    if (!raised || spawned?.speaker !== speakerOf(line)) return undefined;
    spawned.errorLine ??= line.number;
    return spawned.errorLine === line.number ? spawned.localRank : undefined;
  }

  #tell(message: Message, judgement: Judgement, from: Line = message.line): void {
    const { line, raised } = message;
    const { weight, role } = judgement;
    const entry = this.#torchrun.entryFor(line);
    const named = RANK_TAG.exec(line.text.slice(0, 200)) ?? RANK_IN_TEXT.exec(judgement.message);
    const spawnedRank = this.#spawnedRankOf(message);
    const localRank = entry?.localRank ?? judgement.localRank ?? spawnedRank ?? line.localRank;
    const frame = raised?.frame;
    if (weight === "cause" && raised) this.#lastCauseLine = line.number;
    if (weight === "cause" || weight === "echo") this.#lastFailureLine = this.#lineNumber;
    this.#lastToldLine = this.#lineNumber;
    this.#quotes.suspect(line);
    this.#emit(
      {
        type: "trouble",
        ...judgement,
        message: maskSecrets(beforeCut(judgement.message, line)).slice(0, MAX_MESSAGE_CHARS),
        rank: raised?.rank ?? entry?.rank ?? line.rank ?? (named ? Number(named[1] ?? named[2]) : null),
        localRank: raised?.rank === undefined ? localRank : null,
        frame: frame && { file: "", ...quote(frame.line, frame.text) },
        ownFrame: frame?.isOwn,
        related: role === "child" && raised ? this.#childLines(raised) : judgement.related,
        // PyTorch puts the rank only before a traceback that nothing caught.
        fatal: raised && (raised.fate === "fatal" || line.rank !== null || spawnedRank !== undefined),
        script: raised?.fate === "fatal" && raised.script ? maskSecrets(raised.script) : undefined,
        folded: line.repeated || undefined,
        chained: raised?.chained,
      },
      raised?.startMs ?? line.stampMs ?? line.printedMs ?? undefined,
      from,
    );
  }
}

const PATTERNS = [
  ...TRACEBACK_PATTERNS,
  ...TORCHRUN_PATTERNS,
  ...ENDING_PATTERNS,
  ...JUDGED_PATTERNS,
  ...WRAP_PATTERNS,
  RAY_SUCCEEDED,
  RECORDED_ERROR,
  SPAWNED,
];
const formats = new WeakMap<ErrorTable, LineFormat>();

/** Everything that may tell why a run died: tracebacks, known errors and the launcher's own lines. */
export function errorFormat(ownErrors?: readonly KnownError[]): LineFormat {
  const table = errorTableWith(ownErrors);
  const format = formats.get(table) ?? {
    patterns: [...PATTERNS, ...table.patterns],
    open: (emit, lookback) => new TroubleReader(table, emit, lookback),
  };
  formats.set(table, format);
  return format;
}
