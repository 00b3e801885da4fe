import { dsvFormat } from "d3-dsv";
import { CLAIM, type TrainerFormat } from "../format.js";
import { readObjects, STEP_KEYS, TIME_KEYS, valuesOf } from "./json-lines.js";

const HEADER = /steps?[",;\t]|iter(?:ation)?[",;\t]|[,;\t](?:global_step|step|iter)|loss/i;
/** A title and empty rows may stand above the header. */
const MAX_HEADER_LINE = 20;
/** A quote that stays open for longer than this was a stray one. */
const MAX_ROW_LINES = 1000;
const SEPARATORS = [",", ";", "\t"];
/** Lightning counts a validation's batches in the step column, and W&B exports a band around each curve. */
const NO_CURVE = /^(?:val|test).*_step$|__M(?:IN|AX)$|^$/;
const GROUPED = /^\d{1,3}(?:[,. ]\d{3})+$/;
const DECIMAL_COMMA = /^[-+]?\d+,\d+(?:e[-+]?\d+)?$/i;

const cellsOf = (text: string, separator: string): string[] =>
  (text.includes('"') ? (dsvFormat(separator).parseRows(text)[0] ?? []) : text.split(separator)).map((cell) =>
    cell.trim(),
  );

const hasOddQuotes = (text: string): boolean => text.includes('"') && text.split('"').length % 2 === 0;

/** Whether the line ends inside a quoted cell. A quote in the middle of a bare cell opens none. */
const opensCell = (text: string, separator: string): boolean =>
  hasOddQuotes(text) && new RegExp(`(?:^|${separator})"(?:[^"]|"")*$`).test(text);

function keysOf(headings: readonly string[]): string[] {
  // W&B puts the run's name before each key.
  const runs = new Set(headings.flatMap((heading) => /^.* - /.exec(heading)?.[0] ?? []));
  const keys = headings.map((heading) => {
    const key = runs.size === 1 ? heading.replace(/^.* - /, "") : heading;
    const plain = key.toLowerCase().replaceAll(" ", "_");
    return [...STEP_KEYS, ...TIME_KEYS, "steps", "epoch"].includes(plain)
      ? plain.replace(/^steps$/, "step")
      : key;
  });
  // Where Lightning logged only an epoch's mean, that is the curve.
  return keys.map((key) => {
    const base = key.replace(/_epoch$/, "");
    const hasFiner = keys.some((other) => !NO_CURVE.test(other) && [base, `${base}_step`].includes(other));
    return hasFiner || !/loss|acc/.test(base) ? key : base;
  });
}

function readHeader(text: string): { separator: string; keys: string[] } | undefined {
  return SEPARATORS.map((separator) => ({ separator, keys: keysOf(cellsOf(text, separator)) })).find(
    ({ keys }) => keys.length > 1 && keys.some((key) => STEP_KEYS.includes(key)),
  );
}

/** A CSV or TSV file with a column of steps, as loggers write it and spreadsheets save it. */
export const delimited: TrainerFormat = {
  trainer: "generic",
  strength: CLAIM.generic,
  patterns: [HEADER],
  open(emit, claim) {
    const objects = readObjects(emit, claim);
    let header: ReturnType<typeof readHeader>;
    /** The lines so far of a row that has a line break in a cell. */
    let pieces: string[] = [];

    function dropRow(): void {
      if (pieces.length > 0) emit({ type: "skipped" });
      pieces = [];
    }

    /** The text of the row that this line ends. */
    function rowEndedBy(text: string, separator: string): string | undefined {
      if (pieces.length === 0 && !opensCell(text, separator)) return text;
      const closes = pieces.length > 0 && hasOddQuotes(text);
      pieces.push(text);
      // The line that closes one cell may open the next, which leaves its quotes even.
      if (closes) return pieces.splice(0).join("\n");
      if (pieces.length > MAX_ROW_LINES) dropRow();
      return undefined;
    }

    return {
      read(line) {
        if (!header) {
          if (line.number <= MAX_HEADER_LINE) header = readHeader(line.whole);
          return;
        }
        const { separator, keys } = header;
        const text = rowEndedBy(line.whole, separator);
        if (text === undefined) return;
        const cells = cellsOf(text, separator);
        if (cells.length !== keys.length) return;
        const row: Record<string, string> = Object.create(null);
        for (const [index, cell] of cells.entries()) {
          const key = keys[index] as string;
          if (cell === "" || NO_CURVE.test(key)) continue;
          if (GROUPED.test(cell) && STEP_KEYS.includes(key) && !cell.endsWith(".000"))
            row[key] = cell.replace(/\D/g, "");
          else row[key] = DECIMAL_COMMA.test(cell) ? cell.replace(",", ".") : cell;
        }
        const values = valuesOf(row);
        if (values.names.some((key) => key !== "epoch" && !STEP_KEYS.includes(key)))
          objects.read(values, row, line);
      },
      wantsEveryLine: () => header !== undefined,
      end() {
        dropRow();
        objects.end?.();
      },
    };
  },
};
