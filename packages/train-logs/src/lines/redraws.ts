import { CUT_MARK } from "./parse-bar.js";
import { cleanText, type Segment } from "./split-segment.js";

/** At the start of a segment: the line is erased, or the cursor goes up, for a display to be drawn again. */
const WIPE = /^(?:\x1b\[\d{0,4}[GJK])*\x1b\[(?:2K|\d{1,4}A|\d{0,4}F|A\x1b\[[\dJK])/;
const UP = /\x1b\[(\d{0,4})[AF]/g;
/** A display may have grown by this many lines since it was last drawn. */
const GROWTH_LINES = 100;
/** The end of a Rich bar's row, and text that another writer has glued to it. */
const GLUED_TO_RICH = /^[^━╸╺]*[━╸╺].{0,1000}?\x1b\[0m *(?<=\x1b\[0m| {2})(?=[\w[{])/;
const ANY_BAR = /%\||[━╸╺]/;
const DRAWN = /[\u2500-\u259f\u2800-\u28ff]/;
const MIN_COLUMNS = 60;
const MAX_WRAPPED_LINES = 20;
/** tqdm shrinks a bar to one cell, and then cuts its line at the terminal's width. */
const CUT_BAR = /%\|.\| *\d{1,15}\/\d{1,15} \[\d[\d:]{3,12}</;
const RATE = /^[^,\]]{1,20}, *[\d.?]{1,12} ?(?:s\/\w{1,20}(?=,)|\w{1,20}\/s)/;
/** The last value may have lost digits, or its exponent, so only its name is kept. */
const WHOLE_PAIRS = /^(?:, [^,\]]*(?=,))*(?:, [^,=]*=)?/;

const shapeOf = (text: string): string =>
  cleanText(text)
    .slice(0, 40)
    .replace(/[\d\s]+/g, "")
    .slice(0, 6);
const startAlike = (one: string, other: string): boolean => shapeOf(one) === shapeOf(other);

/**
 * Undoes what a job does only because it has a terminal, so that its output reads as it would from a pipe: lines
 * that a live display draws again, prints that Rich wraps, and bars that tqdm cuts off.
 */
export class Redraws {
  readonly #read: (segment: Segment) => void;
  /** The last line that may belong to the latest drawing. */
  #liveUntil = 0;
  /** The lines that gave a step in this drawing, and in the one before. */
  #steps = new Set<string>();
  #stepsBefore = new Set<string>();
  #gaveStep = false;
  /** Lines that may be one wrapped print, and whether the last of them looks wrapped too. */
  #pieces: Segment[] = [];
  #goesOn = false;
  #afterDrawn = false;
  /** The longest line that was printed above a display. */
  #widest = MIN_COLUMNS;
  /** The length of a cut bar that nothing was glued to, and of the latest one. */
  #cutAt = Infinity;
  #lastCut: number | undefined;

  constructor(read: (segment: Segment) => void) {
    this.#read = read;
  }

  /** While a display is live, every line is wanted. */
  get isLive(): boolean {
    return this.#liveUntil > 0;
  }

  /** Call it when the segment that is being read gives a numbered step. */
  noteStep(): void {
    this.#gaveStep = true;
  }

  push(segment: Segment): void {
    const { text, line } = segment;
    const isWipe = text.charCodeAt(0) === 0x1b && WIPE.test(text);
    if (isWipe) this.#beginDrawing(segment);
    else if (this.#liveUntil > 0 && line > this.#liveUntil) {
      this.end();
      this.#liveUntil = 0;
      this.#steps.clear();
      this.#stepsBefore.clear();
    }
    if (this.#liveUntil > 0) this.#unwrap(segment, isWipe);
    else this.#closeBar(segment);
  }

  end(): void {
    for (const piece of this.#pieces.splice(0)) this.#readOnce(piece);
  }

  #beginDrawing({ text, line }: Segment): void {
    this.end();
    let height = 0;
    for (const [, count] of text.matchAll(UP)) height += Number(count || 1);
    this.#liveUntil = line + 2 * height + GROWTH_LINES;
    if (this.#steps.size > 0) [this.#stepsBefore, this.#steps] = [this.#steps, new Set()];
  }

  /**
   * Rich wipes its display, prints, and draws the display again. It breaks the print after a space, which it drops
   * only where the line is full.
   */
  #unwrap(segment: Segment, isWipe: boolean): void {
    const text = cleanText(segment.text);
    const [first] = this.#pieces;
    const isDrawn = DRAWN.test(text);
    const isPiece = first ? this.#goesOn && !startAlike(first.text, text) : isWipe && this.#afterDrawn;
    if (text !== "") this.#afterDrawn = isDrawn;
    if (isPiece && !isDrawn && this.#pieces.length < MAX_WRAPPED_LINES) {
      this.#goesOn = text.length >= this.#widest || (text.length >= MIN_COLUMNS && /\S $/.test(text));
      this.#widest = Math.max(this.#widest, text.length);
      this.#pieces.push(segment);
      if (!first && !this.#goesOn) this.end();
      return;
    }
    if (first && isDrawn)
      this.#pieces = [{ ...first, text: this.#pieces.map((piece) => piece.text.trimEnd()).join(" ") }];
    this.end();
    this.#unglue(segment);
  }

  /** A display's last row has no line break, so what another process prints is glued to it. */
  #unglue(segment: Segment): void {
    const { text } = segment;
    const match = GLUED_TO_RICH.exec(text);
    if (!match) return void this.#readOnce(segment);
    const end = match.index + match[0].length;
    this.#readOnce({ ...segment, text: text.slice(0, end) });
    this.#readOnce({ ...segment, text: text.slice(end), overwrites: false });
  }

  /** A step that a table shows again is not a job that went back to it. */
  #readOnce(segment: Segment): void {
    // A table's columns widen as it grows.
    const key = cleanText(segment.text).replace(/\s+/g, "");
    this.#gaveStep = this.#stepsBefore.has(key);
    if (!this.#gaveStep) this.#closeBar(segment);
    if (this.#gaveStep && !ANY_BAR.test(key)) this.#steps.add(key);
  }

  #closeBar(segment: Segment): void {
    if (this.#lastCut !== undefined && segment.overwrites) this.#cutAt = this.#lastCut;
    this.#lastCut = undefined;
    const text = segment.head !== undefined && segment.text.includes("%|") ? cleanText(segment.text) : "";
    const bar = text === "" || segment.mayBeCut ? null : CUT_BAR.exec(text);
    if (!bar) return void this.#read(segment);
    const from = bar.index + bar[0].length;
    const to = Math.max(from, this.#cutAt);
    const inside = text.slice(from, to);
    if (inside.includes("]") || (text.endsWith("]") && !text.includes("[", from)))
      return void this.#read(segment);
    this.#lastCut = text.length;
    const rate = RATE.exec(inside)?.[0];
    const whole = rate ? rate + WHOLE_PAIRS.exec(inside.slice(rate.length))?.[0] : "?, ?it/s";
    const up = segment.text.endsWith("\x1b[A") ? "\x1b[A" : "";
    this.#read({ ...segment, text: `${text.slice(0, from)}${whole}, ${CUT_MARK}]${up}${text.slice(to)}` });
  }
}
