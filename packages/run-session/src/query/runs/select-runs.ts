import { QueryError } from "../query-error.js";
import type { RunSummary, RunsQuery, Setting } from "../types.js";
import { cellOf, FIELD_NAMES } from "./columns.js";
import { differingSettings, withSettings } from "./differing-settings.js";
import { groupOf } from "./group-failures.js";

const CONDITION = /^([^<>=!]+)(<=|>=|!=|==?|<|>)(.*)$/s;
const NATURAL = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** A setting from a command line is text, even if it spells a number. */
const numberOf = (cell: Setting): number =>
  typeof cell === "number" ? cell : typeof cell === "string" && cell.trim() ? Number(cell) : Number.NaN;

/** NaN if one of them is NaN and the other is not. */
function compareCells(a: Setting, b: Setting): number {
  const [x, y] = [numberOf(a), numberOf(b)];
  if (x === y) return 0;
  if (!Number.isNaN(x - y)) return x - y;
  const order = NATURAL.compare(String(a), String(b));
  return order !== 0 && (typeof a === "number" || typeof b === "number") ? Number.NaN : order;
}

function checkColumn(runs: readonly RunSummary[], column: string): void {
  if (runs.length === 0 || FIELD_NAMES.includes(column) || runs.some((run) => cellOf(run, column) !== null))
    return;
  throw new QueryError(
    "bad_query",
    `no run has a column "${column}". Name a setting, a metric such as loss or best_loss, or one of: ${FIELD_NAMES.join(", ")}`,
  );
}

function parseCondition(text: string, runs: readonly RunSummary[]): (run: RunSummary) => boolean {
  const [, column = "", sign = "", wanted = ""] = CONDITION.exec(text)?.map((part) => part.trim()) ?? [];
  if (!column || !wanted)
    throw new QueryError("bad_query", `"${text}" is no condition. Write one like loss<0.5 or lr=1e-5`);
  checkColumn(runs, column);
  return (run) => {
    const cell = cellOf(run, column);
    if (cell === null) return sign === "!=";
    const order = compareCells(cell, wanted);
    if (sign === "!=") return order !== 0;
    return order === 0 ? sign.includes("=") : sign.includes(order < 0 ? "<" : order > 0 ? ">" : "!");
  };
}

function textOf({ id, name, verdict, cause, finding, tags, note, settings }: RunSummary): string {
  const said = cause ? [cause.id, cause.kind, cause.title, cause.message] : [finding?.id];
  const set = Object.entries(settings).map(([key, value]) => `${key}=${value}`);
  return [id, name, verdict, ...said, ...tags, note, ...set].join("\n").toLowerCase();
}

/** Runs that lack the column, or have NaN in it, come last in either direction. */
export function sortRuns<Run extends RunSummary>(runs: readonly Run[], sort: string): Run[] {
  const [column, sign] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
  const keyed = runs.map((run) => ({ run, cell: cellOf(run, column) }));
  const rankOf = (cell: Setting | null): number => (cell === null ? 2 : Number.isNaN(cell) ? 1 : 0);
  return keyed
    .sort((a, b) => rankOf(a.cell) - rankOf(b.cell) || sign * (compareCells(a.cell ?? "", b.cell ?? "") || 0))
    .map(({ run }) => run);
}

/** Filters and sorts a list of runs. It needs nothing of Node, so a browser can use it. */
export function selectRuns<Run extends RunSummary>(all: readonly Run[], query: RunsQuery = {}): Run[] {
  const {
    run: ids,
    q = "",
    status,
    tag = [],
    cause,
    where = [],
    sort,
    limit,
    settings = "differing",
  } = query;
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const conditions = where.map((text) => parseCondition(text, all));
  if (sort) checkColumn(all, sort.replace(/^-/, ""));
  const hasWords = (text: string): boolean => words.every((word) => text.includes(word));
  const found = all.filter(
    (run) =>
      (!ids || ids.includes(run.id)) &&
      (!status?.length || status.includes(run.verdict)) &&
      tag.every((each) => run.tags.includes(each)) &&
      (!cause ||
        (run.cause && (run.cause.kind === cause || `${groupOf(run.cause)}/`.startsWith(`${cause}/`)))) &&
      conditions.every((passes) => passes(run)) &&
      (words.length === 0 || hasWords(textOf(run))),
  );
  const runs = (sort ? sortRuns(found, sort) : found).slice(0, limit);
  return settings === "all" ? runs : withSettings(runs, settings === "none" ? [] : differingSettings(runs));
}
