import type { RunFolder } from "@x/run-recorder/folder";
import { differingSettings, type FailureGroup, isIncidental, type RunSummary } from "@x/run-session/query";
import {
  type Column,
  column,
  columnNamed,
  hasValues,
  statusColumns,
  tableLines,
  widthOf,
} from "../../queries/run-columns.js";

export interface ListedRun extends RunSummary {
  folder?: RunFolder;
}

const MAX_NAME_WIDTH = 24;
const MIN_LAST_WIDTH = 12;
const MAX_SETTINGS = 3;

const two = (value: number) => String(value).padStart(2, "0");

function localTime(time: string): string {
  const at = new Date(time);
  return `${at.getFullYear()}-${two(at.getMonth() + 1)}-${two(at.getDate())} ${two(at.getHours())}:${two(at.getMinutes())}`;
}

const quoted = (word: string) =>
  /^[\w@%+=:,./*-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** The last column takes the room that is left. */
function render(shown: Column[], columns: number): string {
  const last = shown.at(-1);
  if (last) last.width = Math.max(last.title.length, last.width + columns - widthOf(shown));
  return `${tableLines(shown).join("\n")}\n`;
}

/** `asked` are columns to show whatever the width. */
export function runsTable(
  runs: readonly ListedRun[],
  { columns, asked }: { columns: number; asked: string[] },
): string {
  const of = (
    title: string,
    cell: (run: ListedRun) => string | null | undefined,
    maxWidth?: number,
  ): Column => column(title, runs.map(cell), maxWidth);
  const named = (name: string): Column => columnNamed(runs, name);
  const isRecorded = runs.some(({ folder }) => folder);
  const short = (setting: string): string => setting.replace(/^args\./, "");
  const settings = differingSettings(runs)
    .filter((name) => !isIncidental(name) && !asked.some((each) => `.${name}`.endsWith(`.${each}`)))
    .slice(0, MAX_SETTINGS)
    .map((name) => column(short(name).toUpperCase(), named(name).cells, MAX_NAME_WIDTH));
  const all = [
    // An id stays whole, so that it can be pasted.
    isRecorded ? of("ID", ({ id }) => id) : of("RUN", ({ id }) => id, Math.max(20, Math.floor(columns / 2))),
    of("NAME", ({ folder }) => folder?.name, MAX_NAME_WIDTH),
    of("STARTED", ({ startedAt }) => startedAt && localTime(startedAt)),
    named("duration"),
    of("EXIT", ({ folder }) => folder && String(folder.exit?.signal ?? folder.exit?.code ?? folder.state)),
    ...statusColumns(runs),
    ...["loss", "eval_loss", "reward", "goodput", ...asked].map(named),
    ...settings,
    of("TAGS", ({ tags }) => tags.join(","), MAX_NAME_WIDTH),
    of("COMMAND", ({ folder }) => folder?.command.map(quoted).join(" "), MIN_LAST_WIDTH),
  ];
  const titles = asked.map((name) => named(name).title);
  const wanted = all.filter(
    (each, at) =>
      all.findIndex(({ title }) => title === each.title) === at &&
      (hasValues(each) || titles.includes(each.title)),
  );
  const [firstSetting, ...otherSettings] = settings.map(({ title }) => title);
  // What gives way first on a narrow terminal.
  const dropped = [
    "COMMAND",
    "STARTED",
    "GOODPUT",
    "EXIT",
    ...otherSettings.reverse(),
    "DURATION",
    "TAGS",
    "EVAL_LOSS",
    firstSetting,
    "STEP",
    "REWARD",
    "LOSS",
    "CAUSE",
    "NAME",
  ];
  const spare = dropped.filter((title) => !titles.includes(title ?? ""));
  const kept = new Set(wanted.filter(({ title }) => !spare.includes(title)));
  for (const each of spare.reverse().flatMap((title) => wanted.filter((other) => other.title === title)))
    if (widthOf([...kept, each]) <= columns) kept.add(each);
  const shown = wanted.filter((each) => kept.has(each));
  return render(shown, shown.at(-1)?.title === "COMMAND" ? columns : widthOf(shown));
}

export const failuresTable = (groups: readonly FailureGroup[], columns: number): string =>
  render(
    [
      column(
        "RUNS",
        groups.map(({ runs }) => String(runs.length)),
      ),
      column(
        "CAUSE",
        groups.map(({ id }) => id),
      ),
      column(
        "ERROR",
        groups.map(({ message }) => message),
      ),
    ],
    columns,
  );
