import type { Segment } from "../lines/split-segment.js";
import { type Block, decodeChars } from "./block.js";
import { countLineEnds } from "./carriage-returns.js";

/** What is kept of the text between two line breaks. The rest of a longer one is passed over. */
const MAX_SEGMENT_BYTES: number = 1024 * 1024;
const HEAD_BYTES = 256;
// Drawn in full, so nothing more that belongs to it can come.
const WHOLE_BAR = /%\|.{0,1000}\| *\d+\/\d+ \[[^\]]{0,1000}\](?:\x1b\[(?:A|0m))*$/;

export interface SegmentReader {
  /** A place in the first line of `[from, to)` that is worth reading, or else `to`. */
  find(block: Block, from: number, to: number): number;
  /** The same for one segment, given as a character for each byte. */
  wants(chars: string): boolean;
  /** Reads a whole line from its bytes, if it can. */
  readRepeat?(block: Block, from: number, to: number, line: number, stamp: string | undefined): boolean;
  read(segment: Segment, stream: Scanner): void;
  /** Called at the end of each line that is not passed over. */
  endLine?(stream: Scanner, stamp: string | undefined): void;
}

/** Cuts one output stream into segments, and passes over those that the reader does not want. */
export class Scanner {
  /** The number of the line that it has reached. */
  line = 1;
  readonly #reader: SegmentReader;
  /** The start of a segment whose end has not come yet. */
  #carry = "";
  #carryLine = 1;
  #carryStamp: string | undefined;
  /** The starts of the line's first and latest segments, and how many `\r` have come since the latest. */
  #head: string | undefined;
  #latest = "";
  #returns = 0;

  constructor(reader: SegmentReader) {
    this.#reader = reader;
  }

  get isAtLineStart(): boolean {
    return this.#carry === "" && this.#head === undefined;
  }

  /** The segment whose end has not come yet. */
  get unfinished(): Pick<Segment, "text" | "line" | "stamp"> {
    return { text: decodeChars(this.#carry), line: this.#carryLine, stamp: this.#carryStamp };
  }

  /** `stamp` is the time of the container's record that `[from, to)` came in. */
  push(block: Block, from: number, to: number, stamp?: string): void {
    const { chars } = block;
    let newline = -1;
    for (let at = from; at < to; ) {
      // The `\n` after a `\r` that ends a container's partial record is the container's, not the job's.
      const limit = Math.min(chars.charCodeAt(to - 1) === 13 ? to - 1 : to, block.nextBareReturn(at));
      const isSearched = at > 0 && this.isAtLineStart;
      const hit = isSearched ? this.#reader.find(block, at, limit) : at;
      for (;;) {
        if (newline < at) newline = chars.indexOf("\n", at) >>> 0;
        if (newline >= hit) break;
        at = newline + 1;
        this.line++;
      }
      const end = Math.min(newline, limit);
      block.position = end;
      const endsLine = end === newline && end < to;
      const textEnd = endsLine && end > at && chars.charCodeAt(end - 1) === 13 ? end - 1 : end;
      if (isSearched && endsLine) {
        if (!this.#reader.readRepeat?.(block, at, textEnd, this.line, stamp))
          this.#read(block.bytes.toString("utf8", at, textEnd), this.line, stamp, false, false);
      } else {
        this.#addToCarry(chars.slice(at, textEnd), stamp);
        if (end === to) return;
        this.#readCarry(false);
      }
      if (endsLine) {
        this.#reader.endLine?.(this, stamp);
        this.line++;
        this.#head = undefined;
        this.#returns = 0;
      } else this.#returns++;
      at = end + 1;
    }
  }

  /** Reads a progress bar that is drawn in full but has no line break after it yet. */
  readWaitingBar(): void {
    if (this.#carry && WHOLE_BAR.test(this.#carry.slice(-2000))) this.#readCarry(false);
  }

  end(isComplete: boolean): void {
    this.#readCarry(!isComplete);
  }

  #addToCarry(chars: string, stamp: string | undefined): void {
    // Text glued to a waiting bar has a time of its own.
    if (chars && stamp !== this.#carryStamp) this.readWaitingBar();
    if (!this.#carry) {
      this.#carryLine = this.line;
      this.#carryStamp = stamp;
    }
    this.#carry += chars.slice(0, MAX_SEGMENT_BYTES - this.#carry.length);
  }

  #readCarry(mayBeCut: boolean): void {
    const chars = this.#carry;
    this.#carry = "";
    if (!chars) {
      if (this.#head === undefined) this.#head = this.#latest = "";
      return;
    }
    const text = decodeChars(chars);
    const start = text.slice(0, HEAD_BYTES);
    const returns = this.#returns;
    const lineEnds = returns && countLineEnds(this.#head ?? "", this.#latest, returns, start);
    if (lineEnds > 0) this.#head = lineEnds < returns ? "" : undefined;
    // A container's records are the lines of its file.
    if (this.#carryStamp === undefined) this.line = this.#carryLine += lineEnds;
    if (this.#reader.wants(chars)) {
      const isCut = mayBeCut || chars.length === MAX_SEGMENT_BYTES;
      this.#read(text, this.#carryLine, this.#carryStamp, lineEnds < returns, isCut);
    }
    this.#head ??= start;
    this.#latest = start;
    this.#returns = 0;
  }

  #read(text: string, line: number, stamp: string | undefined, overwrites: boolean, mayBeCut: boolean): void {
    if (text) this.#reader.read({ text, line, head: this.#head, overwrites, stamp, mayBeCut }, this);
  }
}
