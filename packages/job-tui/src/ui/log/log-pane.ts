import type { Evidence } from "@x/run-report";
import type { SafeLine } from "@x/run-session";
import { readLogEntry } from "@x/run-session/format";
import { hasLevel, levelOf, shownText } from "../../log/line-text.js";
import { wrap } from "../../log/wrap.js";
import type { Box } from "../draw/layout.js";
import { HeldLines } from "./held-lines.js";
import { type Highlighter, highlighted } from "./highlighter.js";

/** A row of the screen: an index into the lines, and one into that line's wrapped rows. */
interface Place {
  index: number;
  row: number;
}

interface Shown {
  line: SafeLine;
  text: string;
  /** Where the row starts in its line. */
  offset: number;
}

/** Where a paused pane is. */
export interface Position {
  stretch: HeldLines;
  bottom: Place;
  marked?: SafeLine | undefined;
  center?: boolean;
}

const MARK_COLUMNS = 2;
const EVIDENCE_SEARCH_LINES = 20;

/** The stamp that `kubectl logs --timestamps` adds would take half of a narrow pane. */
const textOf = (line: SafeLine): string => readLogEntry(line.text).text;

/** A window on a log. It follows the end, or holds a stretch of it. */
export class LogPane {
  readonly #live: () => readonly SafeLine[];
  #size = { width: 80, height: 10 };
  #verdicts = { of: "", passes: new WeakMap<SafeLine, boolean>() };
  #filter = "";
  #level = 0;
  /** Unset while it follows. */
  position: Position | undefined;
  highlighter: Highlighter | undefined;

  constructor(live: () => readonly SafeLine[]) {
    this.#live = live;
  }

  get filter(): string {
    return this.#filter;
  }

  /** An index into `LEVELS`. */
  get level(): number {
    return this.#level;
  }

  get isPaused(): boolean {
    return this.position !== undefined;
  }

  get marked(): SafeLine | undefined {
    return this.position?.marked;
  }

  /** The lines that pass the filter and the level. */
  get matching(): SafeLine[] {
    return this.#lines.filter((line) => this.#passes(line));
  }

  get visible(): SafeLine[] {
    return [...new Set(this.#window().map(({ line }) => line))];
  }

  /** The number of the log's last whole line. */
  get lastLine(): number {
    return this.#live().findLast(({ remark, partial }) => !remark && !partial)?.line ?? 0;
  }

  /** Lines that the screen is close to, or has room for, and that are not in memory. */
  get missing(): { earlier: boolean; later: boolean } {
    const { height } = this.#size;
    const { position } = this;
    const isNear = (rows: number) => this.#walk(this.#bottom(), rows).moved < Math.abs(rows);
    if (position)
      return {
        earlier: position.stretch.from > 1 && isNear(-3 * height),
        later: position.stretch.to < this.lastLine && isNear(2 * height),
      };
    const first = this.#live().find(({ remark }) => !remark)?.line ?? 1;
    return { earlier: this.#filter !== "" && first > 1 && this.#window().length < height, later: false };
  }

  get #lines(): readonly SafeLine[] {
    return this.position?.stretch.lines ?? this.#live();
  }

  /** Shows only the lines that hold the text and have at least the level, and stays where it is in the log. */
  narrow(filter: string, level: number): void {
    const { position } = this;
    if (position?.stretch.isFiltered && (filter !== this.#filter || level !== this.#level)) {
      const anchor = this.#window().at(-1)?.line ?? position.stretch.lines.at(-1);
      this.position = anchor && { stretch: new HeldLines([anchor]), bottom: { index: 0, row: Infinity } };
    }
    [this.#filter, this.#level] = [filter, level];
  }

  pause(): Position {
    this.position ??= {
      stretch: new HeldLines(this.#live()),
      bottom: { index: this.#live().length - 1, row: Infinity },
    };
    return this.position;
  }

  /** Adds a page to the held lines, which then reach line `edge`. The screen does not move. */
  extend(side: "earlier" | "later", page: readonly SafeLine[], edge: number): void {
    const position = this.pause();
    const { stretch } = position;
    const { index, row } = side === "later" && this.#window().length > 0 ? this.#bottom() : position.bottom;
    const kept = page.filter((line) => this.#passes(line));
    stretch.isFiltered ||= this.#filter !== "" || this.#level > 0;
    position.bottom = { index: stretch[side === "earlier" ? "prepend" : "append"](kept, edge, index), row };
  }

  /** Holds the log's first lines, which are yet to be added. */
  rewind(): void {
    this.position = { stretch: new HeldLines([]), bottom: { index: -1, row: 0 } };
  }

  follow(): void {
    this.position = undefined;
  }

  /** Holds these lines with the evidence marked. Returns whether it is among them. */
  show(lines: readonly SafeLine[], { line, text }: Pick<Evidence, "line" | "text">): boolean {
    const first = lines.findIndex((each) => each.line >= line && !each.remark);
    if (first < 0) return false;
    // A line that came in several records bears the number of the last, and another stream's may lie between.
    const sharing = lines.findLastIndex((each) => each.line === line && !each.remark) + 1 - first;
    const wanted = shownText(text).slice(0, 60);
    const found = lines
      .slice(first, first + Math.max(sharing, EVIDENCE_SEARCH_LINES))
      .findIndex((each) => each.text.includes(wanted));
    // Lines that end in carriage returns share a number, so among many of them only the text can tell.
    if (found < 0 && sharing > EVIDENCE_SEARCH_LINES) return false;
    this.mark(lines, first + Math.max(0, found));
    return true;
  }

  /** Holds these lines, unfiltered, with one marked. The screen moves only if that one is not on it. */
  mark(lines: readonly SafeLine[], index: number): void {
    const marked = lines[index];
    if (!marked) return;
    const start = this.highlighter?.rangesIn([textOf(marked)])[0]?.[0]?.[0] ?? 0;
    const row = Math.max(
      0,
      this.#rowsOf(marked).findLastIndex(({ offset }) => offset <= start),
    );
    const isPlain = this.#filter === "" && this.#level === 0;
    const isShown = isPlain && this.#window().some((each) => each.line === marked && each.row === row);
    [this.#filter, this.#level] = ["", 0];
    this.position =
      isShown && this.position
        ? { ...this.position, marked }
        : { stretch: new HeldLines(lines), bottom: { index, row }, marked, center: true };
  }

  /** Scrolling up pauses, and scrolling down past the end follows again. */
  scroll(rows: number): void {
    if (rows < 0) this.pause();
    const held = this.position;
    if (!held) return;
    const bottom =
      rows === -Infinity
        ? { index: -1, row: 0 }
        : this.#walk(this.#bottom(), rows === Infinity ? 0 : rows).place;
    const isAtEnd = rows > 0 && this.#walk(this.#bottom(), 1).moved === 0;
    if (rows === Infinity || (isAtEnd && !held.marked && held.stretch.to >= this.lastLine)) this.follow();
    else held.bottom = bottom;
  }

  /** Brings a line that was just marked to the middle of the screen. */
  settle(): void {
    const { position } = this;
    if (!position?.center) return;
    position.bottom = this.#walk(position.bottom, Math.floor(this.#size.height * 0.4)).place;
    position.center = false;
  }

  draw({ screen, width, height }: Box, hasNumbers: boolean): string[] {
    const digits = hasNumbers && width >= 40 ? Math.max(3, String(this.lastLine + 1).length) : 0;
    this.#size = { width: Math.max(4, width - MARK_COLUMNS - (digits && digits + 1)), height };
    this.settle();
    const window = this.#window();
    const ranges = this.highlighter?.rangesIn(window.map(({ line }) => textOf(line)));
    const rows = window.map(({ line, text: plain, offset, row }, at) => {
      const text = highlighted(plain, offset, ranges?.[at] ?? []);
      const number = row === 0 && !line.remark ? String(line.line) : "";
      const gutter = digits > 0 ? `${screen.paint(number.padStart(digits), "dim")} ` : "";
      if (line === this.marked)
        return gutter + screen.paint(`${row === 0 ? "▶" : "│"} ${text}`, "bold", "cyan");
      const style = line.remark ? "dim" : ({ 2: "yellow", 3: "red" } as const)[levelOf(line.text) as 2 | 3];
      return (
        gutter + (row === 0 ? "  " : screen.paint("↪ ", "dim")) + (style ? screen.paint(text, style) : text)
      );
    });
    const { earlier, later } = rows.length > 0 ? { earlier: false, later: false } : this.missing;
    const none =
      this.#live().length === 0
        ? "No output yet."
        : !earlier && !later
          ? "No line matches."
          : this.position
            ? "Reading…"
            : "No recent line matches.";
    return rows.length > 0 || height === 0 ? rows : [screen.paint(`  ${none}`, "dim")];
  }

  #passes(line: SafeLine): boolean {
    if (!this.filter && this.level === 0) return true;
    const of = `${this.level} ${this.filter}`;
    if (this.#verdicts.of !== of) this.#verdicts = { of, passes: new WeakMap() };
    let passes = this.#verdicts.passes.get(line);
    if (passes === undefined) {
      passes = hasLevel(line.text, this.level) && line.text.toLowerCase().includes(this.filter.toLowerCase());
      this.#verdicts.passes.set(line, passes);
    }
    return passes;
  }

  #rowsOf(line: SafeLine): Shown[] {
    let end = 0;
    return wrap(textOf(line), this.#size.width).map((text) => {
      end += text.length;
      return { line, text, offset: end - text.length };
    });
  }

  /** The rows of the lines that pass, from a place onwards or backwards. */
  *#rowsFrom({ index, row }: Place, direction: 1 | -1): Generator<Shown & Place> {
    const lines = this.#lines;
    for (let at = direction > 0 ? Math.max(0, index) : index; at >= 0 && at < lines.length; at += direction) {
      const line = lines[at] as SafeLine;
      if (!this.#passes(line)) continue;
      const rows = this.#rowsOf(line);
      const start = at === index ? Math.min(row, rows.length - 1) : direction > 0 ? 0 : rows.length - 1;
      for (let each = start; each >= 0 && each < rows.length; each += direction)
        yield { ...(rows[each] as Shown), index: at, row: each };
    }
  }

  #walk(from: Place, rows: number): { place: Place; moved: number } {
    let [place, moved] = [from, -1];
    for (place of this.#rowsFrom(from, rows < 0 ? -1 : 1)) if (++moved === Math.abs(rows)) break;
    return { place, moved: Math.max(0, moved) };
  }

  #bottom(): Place {
    return this.#window().at(-1) ?? { index: -1, row: 0 };
  }

  #window(): (Shown & Place)[] {
    const take = (rows: Iterable<Shown & Place>) => {
      const taken: (Shown & Place)[] = [];
      for (const row of rows) if (taken.push(row) >= this.#size.height) break;
      return taken.slice(0, this.#size.height);
    };
    const above = take(
      this.#rowsFrom(this.position?.bottom ?? { index: this.#lines.length - 1, row: Infinity }, -1),
    );
    // Near the start, the screen is filled from the first line instead.
    return this.position && above.length < this.#size.height
      ? take(this.#rowsFrom({ index: 0, row: 0 }, 1))
      : above.reverse();
  }
}
