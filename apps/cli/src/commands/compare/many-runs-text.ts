import { isIncidental, labelOf, type RunsComparison } from "@x/run-session/query";
import { formatValue, Screen, type TextOptions } from "@x/run-view";
import {
  type Column,
  column,
  columnNamed,
  hasValues,
  showSetting,
  statusColumns,
  tableLines,
  widthOf,
} from "../../queries/run-columns.js";

const MAX_SETTINGS = 24;
const MAX_VALUE_WIDTH = 28;
const MAX_METRICS = 6;

/** Long values lose the start that they all share, so that what differs shows. */
function withoutSharedStart(values: readonly (string | null)[]): (string | null)[] {
  const texts = values.filter((value) => value !== null);
  const [first = ""] = texts;
  const longest = Math.max(...texts.map(({ length }) => length));
  let shared = 0;
  while (shared < first.length && texts.every((text) => text[shared] === first[shared])) shared++;
  const start = Math.min(shared - MAX_VALUE_WIDTH / 4, longest - MAX_VALUE_WIDTH + 1);
  return start > 1 ? values.map((value) => value && `…${value.slice(start)}`) : [...values];
}

/** Three or more runs, one to a row. Columns that do not fit go on in another block. */
export function manyRunsText(
  { headline, runs, differences, metrics }: RunsComparison,
  options: TextOptions,
): string {
  const screen = new Screen(options);
  const labels = column(
    "",
    runs.map((_, at) => labelOf(at)),
  );
  function blocks(heading: string[], columns: readonly Column[]): string[][] {
    const groups: Column[][] = [];
    for (const each of columns) {
      const group = groups.at(-1);
      if (group && widthOf([...group, each]) <= screen.width) group.push(each);
      else groups.push([labels, { ...each, width: Math.min(each.width, screen.width - labels.width - 2) }]);
    }
    return groups
      .map(tableLines)
      .map(([titles = "", ...rows], at) => [
        ...(at === 0 ? heading : []),
        screen.paint(titles, "dim"),
        ...rows,
      ]);
  }

  const names = runs.map(({ id, name }) =>
    runs.filter((other) => other.name === name && other.id !== id).length > 0 ? `${name} (${id})` : name,
  );
  const outcome = [
    column("RUN", names, screen.width >> 1),
    ...statusColumns(runs),
    ...["duration", "goodput", "gpu_hours"].map((name) => columnNamed(runs, name)),
    column("PER STEP", columnNamed(runs, "step_seconds").cells),
  ];
  const curves = metrics.slice(0, MAX_METRICS).map(({ name, values, toStep }) =>
    column(
      `${name}@${toStep}`,
      values.map((value) => (value === null ? null : formatValue(value))),
    ),
  );
  const best = ["best_eval_loss", "best_reward"].map((name) => ({ ...columnNamed(runs, name), title: name }));
  const telling = differences.filter(({ name }) => !isIncidental(name));
  const shown = (telling.length > 0 ? telling : differences).slice(0, MAX_SETTINGS);
  const more = differences.length > shown.length ? `${differences.length - shown.length} more in --json` : "";
  const settings = shown.map(({ name, values }) =>
    column(name, withoutSharedStart(values.map(showSetting)), MAX_VALUE_WIDTH),
  );
  return [
    screen.wrap(headline, "").map((line) => screen.paint(line, "bold")),
    ...blocks([], outcome.filter(hasValues)),
    ...blocks(screen.heading("Settings that differ", more), settings),
    ...blocks(
      screen.heading("Curves", "@N is the mean over the last 10% of the steps up to step N"),
      [...curves, ...best].filter(hasValues),
    ),
  ]
    .map((lines) => lines.map((line) => line.trimEnd()).join("\n"))
    .join("\n\n");
}
