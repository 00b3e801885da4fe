import { createLineSplitter } from "@x/train-logs";
import { type FindInLine, LineMasker, type SafeLine } from "./log-line.js";

/** Cuts one log's bytes into safe lines, numbered as its evidence is. */
export class LineSplitter {
  readonly #file: string;
  readonly #splitter = createLineSplitter();
  readonly #masker: LineMasker;

  /** `line` is the number of the first line that it is given. */
  constructor(file: string, line = 1, find?: FindInLine) {
    this.#masker = new LineMasker(find);
    this.#file = file;
    this.#splitter.line = line;
  }

  /** The number of the line that it has reached. */
  get line(): number {
    return this.#splitter.line;
  }

  /** The lines that the chunk ends and, last, one that is still being written. Those before `fromLine` are left out. */
  push(chunk: Uint8Array, fromLine?: number): SafeLine[] {
    return this.#masker.mask(
      this.#splitter.push(chunk, fromLine).map((line) => Object.assign(line, { file: this.#file })),
    );
  }
}
