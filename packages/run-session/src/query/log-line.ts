import { maskerOfLines, printable } from "@x/user-text";

export interface LogLine {
  file: string;
  text: string;
  /** As evidence counts. Default: one more than the line before. */
  line?: number;
  /** When it was printed, if the text does not say. */
  timeMs?: number;
  /** It has no end yet, and the file's next line replaces it. */
  partial?: boolean;
  /** A remark of the source, which the job did not print. */
  remark?: boolean;
}

/** A line that is safe to show, save and send: it holds no secret, and nothing that could steer a terminal. */
export interface SafeLine extends LogLine {
  line: number;
  isSafe: true;
  /** One state of a bar below the main one, which the next state replaces. */
  isNestedBar?: boolean;
}

const MAX_LINE_CHARS = 8000;
/** A secret that starts before a line is cut has ended by here. */
const MAX_MASKED_CHARS = 2 * MAX_LINE_CHARS;
/** Enough for a line's time and rank. */
const KEPT_START_CHARS = 200;
/** Colours, the erasing and cursor moves with which progress bars are drawn, and padding. */
export const DECORATION: RegExp = /\x1b\[[\d;:?]{0,64}[mKABhl]|[\0\ufeff]+/g;

/** A nested bar, such as an evaluation's, takes a new line for each state and then moves the cursor back up. */
const isNestedBar = (text: string): boolean => text.endsWith("\x1b[A") && /%\||it\/s|s\/it/.test(text);

/** A slice of a text would hold on to all of it. */
const copyOf = (text: string): string => Buffer.from(text).toString();

/** Where in a long line the part that is wanted starts, if anywhere. It is given the whole line, masked. */
export type FindInLine = (text: string) => number | undefined;

/** Of a long line, its start and, if that lies further on, the part at `wanted`. */
function shortened(text: string, wanted = 0): string {
  const from = wanted > MAX_LINE_CHARS / 2 ? wanted - MAX_LINE_CHARS / 4 : 0;
  const start = from > 0 ? `${text.slice(0, KEPT_START_CHARS)} … ` : "";
  const end = from + MAX_LINE_CHARS - start.length;
  return start + text.slice(from, end) + (end < text.length ? " …[truncated]" : "");
}

/** Makes one log's lines safe, in order. Every line that leaves this package passes through here. */
export class LineMasker {
  readonly #find: FindInLine | undefined;
  readonly #mask = maskerOfLines();

  constructor(find?: FindInLine) {
    this.#find = find;
  }

  mask(lines: readonly (LogLine & { line: number })[]): SafeLine[] {
    if (lines.length === 0) return [];
    const plain = lines.map(({ text }) =>
      text
        .replace(DECORATION, "")
        .slice(0, this.#find ? undefined : MAX_MASKED_CHARS)
        .replace(/[\r\n]/g, " "),
    );
    const joined = plain.join("\n");
    const ended = lines.findLastIndex(({ partial }) => !partial) + 1;
    const endedChars = plain.slice(ended).reduce((chars, { length }) => chars - length - 1, joined.length);
    const masked = this.#mask(joined, endedChars).split("\n");
    return lines.map((line, at) => {
      const whole = printable((masked[at] ?? "").replaceAll("\t", "    "));
      const text = whole.length > MAX_LINE_CHARS ? shortened(whole, this.#find?.(whole)) : whole;
      // A search makes one for every line of a log, and spreading takes several times as long.
      const safe: SafeLine = Object.assign({}, line, {
        text: copyOf(text),
        isSafe: true as const,
      });
      if (isNestedBar(line.text)) safe.isNestedBar = true;
      return safe;
    });
  }
}
