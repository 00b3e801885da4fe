import type { JobEvent } from "@x/run-session/jobs";
import { renderText } from "@x/run-view";
import { chartScreen } from "../chart/chart-screen.js";
import { MetricFinder } from "../chart/metric-finder.js";
import { type JobState, TABS } from "../job-state.js";
import { within } from "../view.js";
import { headline } from "./headline.js";
import { type Box, beside, clipped, filled, listRows, resized, rule, widthOf } from "./layout.js";
import { eventRows, findingRows } from "./lists.js";
import { formatTime } from "./local-time.js";
import { overview } from "./overview.js";

/** From this width on, the log is beside every view but the charts. */
const WIDE_COLUMNS = 120;
const WIDEN_COLUMNS = 4;

function title({ session: { job } }: JobState, { screen, width }: Box): string {
  const name = screen.fit(job.name ?? job.id, job.config ? Math.floor(width / 2) : width, "end");
  const config = job.config
    ? `  ${screen.paint(screen.fit(job.config, width - widthOf(name) - 2), "dim")}`
    : "";
  return screen.paint(name, "bold") + config;
}

function tabs(state: JobState, { screen, width }: Box): string {
  const counts = { Findings: state.findings.length, Events: state.events.length } as Record<string, number>;
  const labels = TABS.map((tab, at) => {
    const label =
      width < 80 && tab !== state.tab
        ? `${at + 1}`
        : `${at + 1} ${tab}${counts[tab] ? ` (${counts[tab]})` : ""}`;
    return tab === state.tab ? screen.paint(`[${label}]`, "bold", "cyan") : ` ${label} `;
  });
  const row = labels.join(screen.paint("─", "dim"));
  return row + screen.paint("─".repeat(Math.max(0, width - widthOf(row))), "dim");
}

function events(state: JobState, box: Box): string[] {
  const { events: all, session } = state;
  const note = box.screen.wrap(session.eventsNote, "  ", 3).map((row) => box.screen.paint(row, "dim"));
  const times = all.flatMap(({ timeMs }) => timeMs ?? []);
  const days = new Set([times[0], times.at(-1)].map((timeMs) => formatTime(timeMs ?? 0).slice(0, 10)));
  const timeOf = (event: JobEvent): string => {
    // A time that the job printed with no zone was read as UTC, so UTC shows it as it stands in the log.
    const zone =
      session.isStamped || session.report?.time.covers === "run" || session.events.includes(event)
        ? "local"
        : "utc";
    const time = formatTime(event.timeMs ?? 0, zone).slice(days.size > 1 ? 5 : 11);
    return times.length === 0 ? "" : `${event.timeMs === undefined ? " ".repeat(time.length) : time}  `;
  };
  return [
    ...note,
    ...eventRows(
      all,
      within(state.at.Events, all.length),
      timeOf,
      resized(box, { height: box.height - note.length }),
    ),
  ];
}

function diagnosis(state: JobState, box: Box): string[] {
  const { session, tab, findings } = state;
  const remembered = (make: () => string[]) => state.remembered(`${tab} ${box.width} ${box.height}`, make);
  if (tab === "Overview") return remembered(() => overview(session, box));
  if (tab === "Events") return events(state, box);
  if (tab === "Findings") return findingRows(findings, within(state.at.Findings, findings.length), box);
  const rows = remembered(() =>
    (session.report ? renderText(session.report, box).split("\n") : []).map((row) =>
      clipped(row, box.width, "end"),
    ),
  );
  state.drawn.reportRows = Math.max(1, rows.length - box.height + 1);
  const first = within(state.at.Report, state.drawn.reportRows);
  const shown = rows.slice(first, first + box.height);
  return first + box.height < rows.length
    ? [...shown.slice(0, -1), box.screen.paint("↓ more", "dim")]
    : shown;
}

/** Without the folders that they share. */
function shortNames(paths: readonly string[]): string[] {
  let shared = paths[0]?.replace(/[^/]*$/, "") ?? "";
  for (const path of paths) while (!path.startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
  return paths.map((path) => path.slice(shared.length));
}

function files(all: readonly string[], chosen: number, box: Box): string[] {
  return listRows(box, all.length, chosen, (at) => [box.screen.fit(all[at] ?? "", box.width - 2, "end")]);
}

function body(state: JobState, box: Box): string[] {
  const { log, tab } = state;
  const [all, chosen] = [shortNames(state.files), state.files.indexOf(state.file)];
  const logBox = (width: number, height: number): string[] => {
    const inner = resized(box, { width, height: height - 1 });
    return [
      rule(inner, all.length > 1 ? `${all[chosen]} (${chosen + 1} of ${all.length})` : "Log"),
      ...log.draw(inner, tab === "Log" && state.showsNumbers),
    ];
  };
  const split = (
    usual: number,
    least: number,
    left: (box: Box) => string[],
    right: (width: number) => string[],
  ): string[] => {
    const width = Math.max(least, Math.min(usual + state.widen * WIDEN_COLUMNS, box.width - 30));
    state.widen = Math.round((width - usual) / WIDEN_COLUMNS);
    const columns = [
      { rows: filled(left(resized(box, { width })), box.height), width },
      { rows: right(box.width - width - 3), width: 0 },
    ];
    return beside(columns, box.screen.paint(" │ ", "dim"));
  };
  state.drawn.page = Math.max(1, box.height - 2);
  state.drawn.hasLog = tab !== "Charts";
  if (state.prompt instanceof MetricFinder) return state.prompt.draw(box);
  if (tab === "Charts") {
    state.chart.load();
    return chartScreen(state.chart, state.session, box);
  }
  if (tab === "Log") {
    if (all.length < 2) return log.draw(box, state.showsNumbers);
    if (box.width < 60) return logBox(box.width, box.height);
    const usual = Math.min(Math.floor(box.width / 4), 2 + Math.max(...all.map((name) => name.length)));
    return split(
      usual,
      6,
      (left) => files(all, chosen, left),
      (width) => log.draw(resized(box, { width }), state.showsNumbers),
    );
  }
  if (box.width >= WIDE_COLUMNS)
    return split(
      Math.min(90, Math.floor(box.width / 2)),
      44,
      (left) => diagnosis(state, left),
      (width) => logBox(width, box.height),
    );
  state.drawn.hasLog = tab === "Overview" && box.height >= 14;
  if (!state.drawn.hasLog) return diagnosis(state, box);
  const above = diagnosis(state, resized(box, { height: Math.ceil(box.height * 0.68) }));
  state.drawn.page = box.height - above.length - 2;
  return [...above, ...logBox(box.width, box.height - above.length)];
}

export function jobScreen(state: JobState, box: Box): string[] {
  const head = [
    title(state, box),
    ...headline(state.session, resized(box, { height: Math.max(1, Math.floor(box.height / 4)) })),
    tabs(state, box),
  ];
  return [...head, ...body(state, resized(box, { height: box.height - head.length }))];
}
