import { maskSecrets, printable } from "@x/user-text";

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
/** Colours, the erasing and cursor moves with which progress bars are drawn, and padding. */
export const DECORATION: RegExp = /\x1b\[[\d;:?]{0,64}[mKABhl]|[\0\ufeff]+/g;

/** A nested bar, such as an evaluation's, takes a new line for each state and then moves the cursor back up. */
const isNestedBar = (text: string): boolean => text.endsWith("\x1b[A") && /%\||it\/s|s\/it/.test(text);

/** A slice of a text would hold on to all of it. */
const copyOf = (text: string): string => Buffer.from(text).toString();

/** Makes one log's lines safe, in order. Every line that leaves this package passes through here. */
export class LineMasker {
  /** A secret may stand on the line under its name. */
  #before = "";

  mask(lines: readonly (LogLine & { line: number })[]): SafeLine[] {
    if (lines.length === 0) return [];
    const plain = lines.map(({ text }) =>
      text
        .replace(DECORATION, "")
        .slice(0, MAX_MASKED_CHARS)
        .replace(/[\r\n]/g, " "),
    );
    const masked = maskSecrets([this.#before, ...plain].join("\n")).split("\n");
    this.#before = copyOf(plain[lines.findLastIndex(({ partial }) => !partial)]?.slice(-200) ?? this.#before);
    return lines.map((line, at) => {
      const whole = (masked[at + 1] ?? "").replaceAll("\t", "    ");
      const text = whole.length > MAX_LINE_CHARS ? `${whole.slice(0, MAX_LINE_CHARS)} …[truncated]` : whole;
      // A search makes one for every line of a log, and spreading takes several times as long.
      const safe: SafeLine = Object.assign({}, line, {
        text: copyOf(printable(text)),
        isSafe: true as const,
      });
      if (isNestedBar(line.text)) safe.isNestedBar = true;
      return safe;
    });
  }
}
