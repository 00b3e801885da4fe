import type { Line } from "../../lines/line.js";
import { isBare, MAX_COLUMNS } from "../../lines/wrapped-line.js";
import { FIELD_READERS } from "../../values/read-fields.js";
import type { Values } from "../../values/values.js";
import { VERL_STEP } from "./verl.js";

const TWO_WORDS = /[^ -] [^ -]/;
const MAX_JOINED_CHARS = 20_000;

/** A step line that a terminal may have wrapped. Nothing marks its end, so it ends where other text begins. */
export class WrappedStep {
  readonly step: number;
  #pairs: string;
  #lastLine: number;
  #pieces = 0;

  /** The timers come late in the line, so a short line of an RL step without the step's own may have been cut. */
  static suspects({ text }: Line): boolean {
    return (
      text.length <= MAX_COLUMNS &&
      !/timing\S*\/step:\d+\.\d/.test(text) &&
      / - (?:actor|critic|global_seqlen)\//.test(text)
    );
  }

  constructor(step: number, line: Line) {
    this.step = step;
    this.#pairs = line.text.slice(line.text.indexOf(" - ", line.text.search(VERL_STEP)) + 3);
    this.#lastLine = line.number;
  }

  /** Returns whether the line was the next piece. */
  add(line: Line): boolean {
    const { text, number } = line;
    const fits = text.length <= MAX_COLUMNS && this.#pairs.length < MAX_JOINED_CHARS;
    if (
      !fits ||
      number !== this.#lastLine + 1 ||
      !isBare(line) ||
      TWO_WORDS.test(text) ||
      (/^step:\d/.test(text) && !/[/_]$/.test(this.#pairs))
    )
      return false;
    this.#pairs += text;
    this.#lastLine = number;
    this.#pieces++;
    return true;
  }

  /** The whole line's values; undefined if it had no more pieces. Copying may have lost a space at a break. */
  values(): Values | undefined {
    return this.#pieces === 0
      ? undefined
      : FIELD_READERS["a:1 - b:2"](this.#pairs.replace(/(?<=[\d)]) ?- ?(?=[a-z]{2})/g, " - "), 0);
  }
}
