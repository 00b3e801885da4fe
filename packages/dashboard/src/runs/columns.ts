import { formatDuration } from "@x/run-report";
import { columnsOf, differingSettings, isIncidental, type RunSummary } from "@x/run-session/query-client";
import { formatCount, formatExact, formatValue } from "@x/run-view/browser";
import { printable } from "@x/user-text";
import type { Choices } from "../address/view.js";

import type { Found } from "./find-runs.js";

export interface Column {
  /** What sorting and conditions call it. */
  id: string;
  title: string;
  kind: "field" | "metric" | "setting";
  text(run: RunSummary): string;
  /** The exact value, for a pointer that rests on the cell. */
  detail?(run: RunSummary): string | undefined;
  /** A first click sorts the highest first. */
  isHighFirst?: boolean;
}

const MAX_DEFAULT_SETTINGS = 8;
const FEW = 0.2;
const DEFAULT_METRICS = ["loss", "best_loss", "best_eval_loss", "reward", "best_reward"];
const DEFAULT_FIELDS = ["goodput", "duration", "gpu_hours", "started"];

const known = <T>(value: T | null | undefined, format: (value: T) => string): string =>
  value == null ? "" : format(value);

const DAY = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  hourCycle: "h23",
});
export const formatTime = (time: string): string => DAY.format(new Date(time));

export const formatStep = ({ step, totalSteps }: RunSummary): string =>
  known(step, formatCount) + known(step === null ? null : totalSteps, (total) => ` / ${formatCount(total)}`);

export const formatSetting = (value: string | number | boolean): string =>
  typeof value !== "number"
    ? printable(String(value))
    : value !== 0 && Math.abs(value) < 0.01
      ? Number(formatExact(value)).toExponential()
      : formatExact(value);

export const FIELDS = {
  step: { title: "Step", text: formatStep },
  goodput: { title: "Goodput", text: (run) => known(run.goodput, (share) => `${Math.round(100 * share)}%`) },
  step_seconds: { title: "Step time", text: (run) => known(run.stepSeconds, formatDuration) },
  duration: { title: "Duration", text: (run) => known(run.durationSeconds, formatDuration) },
  gpu_hours: {
    title: "GPU-hours",
    text: (run) => known(run.gpuHours, (hours) => hours.toFixed(hours < 10 ? 2 : hours < 100 ? 1 : 0)),
  },
  restarts: { title: "Restarts", text: (run) => String(run.restarts) },
  trainer: { title: "Trainer", text: (run) => run.trainer ?? "" },
  started: { title: "Started", text: (run) => known(run.startedAt, formatTime) },
  updated: { title: "Updated", text: (run) => formatTime(run.updatedAt) },
} satisfies Record<string, Pick<Column, "title" | "text">>;

function metricColumn(id: string, name: string): Column {
  const isBest = id !== name;
  const read = ({ values: { [name]: found } }: RunSummary) =>
    isBest ? [found?.best, found?.bestStep] : [found?.last, found?.lastStep];
  return {
    id,
    title: isBest ? `best ${name}` : name,
    kind: "metric",
    text: (run) => known(read(run)[0], formatValue),
    detail: (run) => known(read(run)[0], (value) => `${formatExact(value)} at step ${read(run)[1]}`),
    isHighFirst: /reward|acc/.test(name),
  };
}

/** Every column that some run can fill. Name and status are always there, and are not among them. */
export function allColumns(runs: readonly RunSummary[]): Column[] {
  const metrics = new Set(runs.flatMap(({ values }) => Object.keys(values)));
  const settings = new Set(runs.flatMap((run) => Object.keys(run.settings)));
  const fields = Object.entries(FIELDS).map(
    ([id, field]): Column => ({ id, kind: "field", isHighFirst: true, ...field }),
  );
  const others = columnsOf(runs).flatMap((id): Column | [] => {
    const name = metrics.has(id) ? id : id.replace(/^best_/, "");
    if (metrics.has(name)) return metricColumn(id, name);
    if (!settings.has(id)) return [];
    const text = (run: RunSummary): string =>
      known(Object.hasOwn(run.settings, id) ? run.settings[id] : null, formatSetting);
    return { id, title: id.replace(/^args\./, ""), kind: "setting", text, detail: text };
  });
  return [...fields.filter(({ text }) => runs.some(text)), ...others];
}

/** The ids that are shown unless the reader says otherwise. */
function defaultColumns(runs: readonly RunSummary[]): string[] {
  const settings = differingSettings(runs).filter((name) => !isIncidental(name));
  return ["step", ...DEFAULT_METRICS, ...settings.slice(0, MAX_DEFAULT_SETTINGS), ...DEFAULT_FIELDS];
}

/** A default column is left out if no listed run fills it, and one of best values if few do. Settings are
 * of all that the search found, so that one which a group of failures shares is still there to see. */
export function shownColumns(
  all: readonly Column[],
  { searched, listed }: Found,
  { show = [], hide = [] }: Choices,
): Column[] {
  const isFilled = ({ id, text }: Column): boolean =>
    id.startsWith("best_") ? listed.filter(text).length > FEW * listed.length : listed.some(text);
  return [...new Set([...defaultColumns(searched), ...show])]
    .flatMap((id) => all.find((column) => column.id === id) ?? [])
    .filter((column) => show.includes(column.id) || (!hide.includes(column.id) && isFilled(column)));
}

/** What a click on a column's heading sorts by: one way, then the other, then not at all. */
export function nextSort(
  { id, isHighFirst }: Pick<Column, "id" | "isHighFirst">,
  sort: string | undefined,
): string | undefined {
  const [first, second] = isHighFirst ? [`-${id}`, id] : [id, `-${id}`];
  return sort === first ? second : sort === second ? undefined : first;
}
