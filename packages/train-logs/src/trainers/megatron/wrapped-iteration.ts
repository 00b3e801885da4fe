import type { Line } from "../../lines/line.js";
import { isBare, MAX_COLUMNS } from "../../lines/wrapped-line.js";
import { FIELD_READERS } from "../../values/read-fields.js";
import type { Values } from "../../values/values.js";

const LAST_FIELD = "number of nan iterations";
const FIRST_FIELD = /^ ?[a-z][\w /()-]{0,60}: +\S+ ?\|/i;
const OPENS_RECORD = /iteration +\d+\/|validation (?:loss|results)|^ ?time \(ms\)/;
const MAX_JOINED_CHARS = 5000;

/** An iteration's line that looks whole, but that a terminal may have wrapped right after a `|`. */
export class WrappedIteration {
  #text: string;
  #lastLine: number;
  #pieces = 0;

  static suspects({ text }: Line): boolean {
    return text.length <= MAX_COLUMNS && !text.includes(LAST_FIELD);
  }

  constructor({ text, number }: Line) {
    this.#text = text.slice(text.indexOf("|") + 1);
    this.#lastLine = number;
  }

  /** Returns whether the line was the next piece. */
  add(line: Line): boolean {
    const { text, number } = line;
    const fits = text.length <= MAX_COLUMNS && this.#text.length < MAX_JOINED_CHARS;
    if (!fits || number !== this.#lastLine + 1 || !isBare(line) || OPENS_RECORD.test(text)) return false;
    const isMidField = !/\|\s*$/.test(this.#text);
    if (isMidField ? !text.includes("|") : !FIRST_FIELD.test(text)) return false;
    this.#text += text;
    this.#lastLine = number;
    this.#pieces++;
    return true;
  }

  /** The values of its whole fields; undefined if it had no more pieces. */
  values(): Values | undefined {
    const whole = this.#text.slice(0, this.#text.lastIndexOf("|"));
    return this.#pieces === 0 ? undefined : FIELD_READERS["a: 1 | b c: 2"](whole, 0);
  }
}
