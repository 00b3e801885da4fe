import { createLineSplitter } from "@x/train-logs";
import { maskSecrets, SECRET_CONTEXT_CHARS, type TextEncoding } from "@x/user-text";
import { LineSplitter } from "../line-splitter.js";
import { DECORATION, type FindInLine, type SafeLine } from "../log-line.js";
import type { PageLine } from "../types.js";
import type { LogBytes } from "./log-bytes.js";
import { takeTurn } from "./take-turn.js";

export interface IndexedLine extends PageLine {
  /** Sorts the lines of several logs as they arrived. */
  order: number;
  /** No line break has ended it yet. */
  partial: boolean;
}

/** `skip` bytes into the chunk at `offset`, a line starts. Only there is a container's record known for one. */
type Mark = { offset: number; skip: number; line: number };

type ReadOptions = { signal?: AbortSignal | undefined; find?: FindInLine };

const SLICE_BYTES = 16_384;
/**
 * Lines before a window show whether its first is part of a secret, such as a private key. Lines after it may
 * hold the rest of one that a container's log has cut into records.
 */
const MARGIN_LINES = 64;
const MAX_JOINED_CHARS = 8000;
const STAMP = /^\d{4}-\d\d-\d\dT[\d:.]{8,18}Z /;
const BYTE_ORDER_MARKS = { "utf-8": [], "utf-16le": [0xff, 0xfe], "utf-16be": [0xfe, 0xff] };

const isOnlyBar = (text: string): boolean => /%\||(?:it|B)\/s|s\/it/.test(text) && !/[s?t]\]\s*\S/.test(text);

/** A line is shown as it was last drawn, after any message that a progress bar was drawn over. */
function redrawn(before: IndexedLine | undefined, text: string): string {
  const keeps = before && !isOnlyBar(before.text) && before.text.trim() !== "";
  return keeps ? `${before.text.slice(-MAX_JOINED_CHARS)} ${text}` : text;
}

/** One log's lines, masked, and numbered as evidence is. It keeps where every few hundredth one starts. */
export class LineIndex {
  readonly bytes: LogBytes;
  #counter: LineSplitter | undefined;
  #marks: Mark[] = [];
  #offset = 0;
  /** The first and last lines of stretches that were found to hold no secret. */
  #plain: [number, number][] = [];
  #queue: Promise<unknown> = Promise.resolve();
  /** The number of its last finished line, as of the latest `catchUp`. */
  count = 0;

  constructor(bytes: LogBytes) {
    this.bytes = bytes;
  }

  get firstLine(): number {
    return this.#marks[0]?.line ?? 1;
  }

  /** Counts the lines that are new. */
  catchUp(): Promise<void> {
    const done = this.#queue.then(() => this.#catchUp());
    this.#queue = done.catch(() => {});
    return done;
  }

  /** The finished lines from `first` to `last`. In a container's log, not every number has one. */
  async between(first: number, last: number, options: ReadOptions = {}): Promise<IndexedLine[]> {
    const end = Math.min(last, this.count);
    const mark = this.#markBefore(first);
    const lines = first > end ? [] : await this.#read(mark, first, end, options);
    // Of a container's records, a later one may have ended while this line is still being drawn.
    return lines.filter(({ partial }) => !partial);
  }

  /**
   * Whether the pattern may be in these lines, or near them. It is many times faster than `between`. Lines with a
   * secret always may, unless the asker `isTrusted`, since the time taken would else tell what the secret holds.
   */
  async mayHold(
    pattern: RegExp,
    first: number,
    last: number,
    { signal, isTrusted }: { signal?: AbortSignal | undefined; isTrusted?: boolean },
  ): Promise<boolean> {
    const mark = this.#markBefore(first);
    if (!mark || this.bytes.encoding() !== "utf-8") return true;
    const splitter = createLineSplitter();
    splitter.line = mark.line;
    const isChecked = isTrusted || this.#plain.some(([from, to]) => from <= first && last <= to);
    let before = "";
    for (const { start, bytes } of this.bytes.from(mark.offset)) {
      const lines = splitter.push(
        bytes.subarray(start === mark.offset ? mark.skip : 0),
        first - MARGIN_LINES,
      );
      const texts = lines.map(({ text }) => text);
      const text = before + texts.join("\n").replace(DECORATION, "");
      if (pattern.test(text) || (!isChecked && maskSecrets(text) !== text)) return true;
      if (splitter.line > last + MARGIN_LINES) break;
      // A line that the chunk cut comes again, whole.
      before = (lines.at(-1)?.partial ? text.slice(0, text.lastIndexOf("\n") + 1) : `${text}\n`).slice(
        -SECRET_CONTEXT_CHARS,
      );
      await takeTurn(signal);
    }
    if (!isChecked && last <= this.count) this.#markPlain(first, last);
    return false;
  }

  #markPlain(first: number, last: number): void {
    const near = this.#plain.find(([from, to]) => from <= last + 1 && first - 1 <= to);
    if (near) [near[0], near[1]] = [Math.min(near[0], first), Math.max(near[1], last)];
    else this.#plain.push([first, last]);
  }

  /** The `limit` lines that start at `first`. */
  async from(first: number, limit: number): Promise<IndexedLine[]> {
    const start = Math.max(first, this.firstLine);
    for (let span = limit; ; span *= 4) {
      const lines = await this.between(start, start + span - 1);
      if (lines.length >= limit || start + span > this.count) return lines.slice(0, limit);
    }
  }

  /** The `limit` lines that end at `last`. */
  async upTo(last: number, limit: number): Promise<IndexedLine[]> {
    const end = Math.min(last, this.count);
    for (let span = limit; limit > 0; span *= 4) {
      const lines = await this.between(end - span + 1, end);
      if (lines.length >= limit || end - span < this.firstLine) return lines.slice(-limit);
    }
    return [];
  }

  /** What follows its last line break, such as a progress bar. */
  async unfinished(options: ReadOptions = {}): Promise<IndexedLine | undefined> {
    // A bar that is drawn for hours is one line, whose start only a search needs.
    const mark = options.find ? this.#markBefore(this.count) : this.#marks.at(-2);
    const lines = await this.#read(mark, this.count - MARGIN_LINES, Infinity, options);
    return lines.findLast(({ partial, text }) => partial && text.trim() !== "");
  }

  #markBefore(first: number): Mark | undefined {
    return this.#marks.findLast(({ line }) => line < first - MARGIN_LINES) ?? this.#marks[0];
  }

  async #catchUp(): Promise<void> {
    const start = await this.bytes.catchUp(this.#offset);
    if (!this.#counter || start.isRewritten || (this.#marks[0]?.offset ?? start.offset) !== start.offset)
      [this.#counter, this.#marks, this.#offset, this.#plain] = [
        new LineSplitter(this.bytes.name, start.lines + 1),
        [],
        0,
        [],
      ];
    let encoding: TextEncoding | undefined;
    const isUtf8 = (): boolean => {
      encoding ??= this.bytes.encoding();
      return encoding === "utf-8";
    };
    for (const { start: offset, bytes } of this.bytes.from(this.#offset)) {
      const isMarked = offset >= (this.#marks.at(-1)?.offset ?? -Infinity) + SLICE_BYTES;
      const skip = isMarked && this.#marks.length > 0 && isUtf8() ? bytes.indexOf(0x0a) + 1 : 0;
      this.#counter.push(bytes.subarray(0, skip), Infinity);
      if (isMarked) this.#marks.push({ offset, skip, line: this.#counter.line });
      this.#counter.push(bytes.subarray(skip), Infinity);
      this.#offset = offset + bytes.length;
      await takeTurn();
    }
    this.count = this.#counter.line - 1;
  }

  async #read(
    from: Mark | undefined,
    first: number,
    last: number,
    { signal, find }: ReadOptions,
  ): Promise<IndexedLine[]> {
    const mark = from ?? this.#marks[0];
    if (!mark) return [];
    const splitter = new LineSplitter(this.bytes.name, mark.line, find);
    const bom = BYTE_ORDER_MARKS[mark.offset > 0 ? this.bytes.encoding() : "utf-8"];
    splitter.push(Uint8Array.from(bom));
    const lines = new Map<number, IndexedLine>();
    /** Each line as it was before the drawing that is not finished. */
    const drawn = new Map<number, IndexedLine>();
    const add = (
      { file, line, text, timeMs, partial = false }: SafeLine,
      order = 0,
      arrivedMs: number | null = null,
    ) => {
      if (line < first || line > last) return;
      const stamp = (this.bytes.isStamped && STAMP.exec(text)?.[0]) || "";
      const time = (stamp && Date.parse(stamp.trim())) || (timeMs ?? arrivedMs);
      const known = lines.get(line);
      const before = known?.partial ? drawn.get(line) : known;
      if (partial && before) drawn.set(line, before);
      lines.set(line, {
        file,
        line,
        text: redrawn(before, text.slice(stamp.length)),
        timeMs: time,
        order,
        partial,
      });
    };
    chunks: for (const { order, start, bytes, arrivedMs } of this.bytes.from(mark.offset)) {
      const whole = bytes.subarray(start !== mark.offset ? 0 : bom.length > 0 ? start % 2 : mark.skip);
      for (let at = 0; at < whole.length; at += SLICE_BYTES) {
        for (const line of splitter.push(whole.subarray(at, at + SLICE_BYTES), first - MARGIN_LINES))
          add(line, order, arrivedMs);
        if (splitter.line > last + MARGIN_LINES) break chunks;
        await takeTurn(signal);
      }
    }
    return [...lines.values()].sort((a, b) => a.line - b.line);
  }
}
