import { formatDuration } from "@x/run-report";
import { cellOf, type RunSummary, type Setting } from "@x/run-session/query";
import { formatValue } from "@x/run-view";
import { cellWidth, clip, printable } from "@x/user-text";

export interface Column {
  title: string;
  cells: string[];
  width: number;
}

export const GAP = "  ";
export const UNKNOWN = "-";

export function column(
  title: string,
  texts: readonly (string | null | undefined)[],
  maxWidth: number = Infinity,
): Column {
  const cells = texts.map((text) => printable(text ?? "") || UNKNOWN);
  const widest = cells.reduce((most, text) => Math.max(most, cellWidth(text)), 0);
  const shown = clip(printable(title), 40, "end");
  return { title: shown, cells, width: Math.max(cellWidth(shown), Math.min(maxWidth, widest)) };
}

export const hasValues = ({ cells }: Column): boolean => cells.some((text) => text !== UNKNOWN);

export const widthOf = (columns: readonly Column[]): number =>
  columns.reduce((sum, { width }) => sum + width + GAP.length, -GAP.length);

/** The titles, and then a line for each row. */
export function tableLines(columns: readonly Column[]): string[] {
  const line = (cell: (each: Column) => string): string =>
    columns
      .map((each) => {
        const text = clip(cell(each), each.width, each.title === "RUN" ? "end" : "start");
        return text + " ".repeat(each === columns.at(-1) ? 0 : each.width - cellWidth(text));
      })
      .join(GAP);
  const rows = (columns[0]?.cells ?? []).map((_, row) => line(({ cells }) => cells[row] ?? ""));
  return [line(({ title }) => title), ...rows];
}

/** A setting is shown whole, since two may differ in their last digit. */
export const showSetting = (value: Setting | null): string | null =>
  typeof value === "number" && value !== 0 && Math.abs(value) < 1e-3
    ? value.toExponential()
    : value === null
      ? null
      : String(value);

const SHOW: Record<string, (value: number) => string> = {
  goodput: (share) => `${Math.round(100 * share)}%`,
  duration: formatDuration,
  step_seconds: formatDuration,
  gpu_hours: formatValue,
};

/** Any column that can be sorted by. */
export function columnNamed(runs: readonly RunSummary[], name: string): Column {
  const isMetric = runs.some(({ values }) => Object.hasOwn(values, name.replace(/^best_/, "")));
  const show = Object.hasOwn(SHOW, name) ? SHOW[name] : isMetric ? formatValue : undefined;
  const cells = runs
    .map((run) => cellOf(run, name))
    .map((cell) => (show && typeof cell === "number" ? show(cell) : showSetting(cell)));
  return column(name.toUpperCase(), cells, 24);
}

export const statusColumns = (runs: readonly RunSummary[]): Column[] => [
  column(
    "STATUS",
    runs.map(({ verdict }) => verdict),
  ),
  column(
    "CAUSE",
    runs.map(({ cause, finding }) => cause?.title ?? (finding && `! ${finding.id}`)),
    24,
  ),
  column(
    "STEP",
    runs.map(({ step, totalSteps }) =>
      step === null ? null : `${step}${totalSteps === null ? "" : `/${totalSteps}`}`,
    ),
  ),
];
