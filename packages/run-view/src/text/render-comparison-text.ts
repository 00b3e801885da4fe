import { compareReports, type Finding, type SettingChange } from "@x/run-report";
import { cellWidth } from "@x/user-text";
import {
  type ChangeRow,
  type ChangeTable,
  comparisonTables,
  type NamedReport,
} from "../compare/comparison-tables.js";
import { describeComparison } from "../compare/describe-comparison.js";
import { describeStall } from "../describe-stall.js";
import { describeOutcome } from "../words.js";
import { joinSections, Screen, type TextOptions } from "./screen.js";
import { STATUS_STYLE } from "./verdict.js";

const MAX_NAME_COLUMNS = 20;
const MAX_FINDINGS = 3;
const MAX_SETTINGS = 12;

function runLines(label: string, { name, report, stall }: NamedReport, screen: Screen): string[] {
  const status = stall ? "STALLED" : report.status.toUpperCase();
  const [first = "", ...rest] = screen.wrap(
    stall ? describeStall(stall) : describeOutcome(report),
    `   ${status}  `,
  );
  return [
    `${screen.paint(label, "bold")}  ${screen.fit(name, screen.width - 3, "end")}`,
    first.replace(status, screen.paint(status, stall ? "yellow" : STATUS_STYLE[report.status])),
    ...rest,
  ];
}

function tableLines(tables: readonly ChangeTable[], screen: Screen): string[][] {
  const rows = tables.flatMap((table) => table.rows);
  const valueColumns = Math.max(...rows.flatMap(({ a, b }) => [a.length, b.length])) + 2;
  const nameColumns = Math.min(
    MAX_NAME_COLUMNS,
    screen.width - 2 * valueColumns - 2,
    Math.max(...rows.map(({ name }) => cellWidth(name)), 8),
  );
  const values = (a: string, b: string): string => a.padStart(valueColumns) + b.padStart(valueColumns);
  function rowLines({ name, a, b, change, tone }: ChangeRow): string[] {
    const head = `  ${screen.cell(name, nameColumns)}${values(a, b)}`;
    const words = tone ? `${change}  ${tone}` : change;
    const painted = tone
      ? screen.paint(screen.fit(words), tone === "worse" ? "red" : "green")
      : screen.fit(words);
    return cellWidth(head) + 3 + words.length <= screen.width || !words
      ? [`${head}   ${painted}`]
      : [head, `    ${painted}`];
  }
  return tables.map(({ title, note, rows }) => [
    screen.paint(screen.cell(title, nameColumns + 2), "bold") + screen.paint(values("A", "B"), "dim"),
    ...rows.flatMap(rowLines),
    ...screen.note(note),
  ]);
}

/** Two values in `room` columns each. Long ones are cut so that the first difference shows. */
function changeOf({ a, b }: SettingChange, room: number, screen: Screen): string {
  const [from = [], to = []] = [a, b].map((each) => [...String(each ?? "not set")]);
  const same = from.findIndex((char, at) => char !== to[at]);
  const differsAt = same < 0 ? from.length : same;
  const cut = (chars: string[]): string => {
    const start = Math.min(differsAt - (room >> 2), chars.length - room + 1);
    return screen.fit(start > 1 ? `…${chars.slice(start).join("")}` : chars.join(""), room);
  };
  return `${cut(from)} → ${cut(to)}`;
}

function settingLines(settings: readonly SettingChange[], screen: Screen): string[] {
  if (settings.length === 0) return [];
  const shown = settings.slice(0, MAX_SETTINGS);
  const columns = Math.min(screen.width >> 1, Math.max(...shown.map(({ name }) => cellWidth(name))));
  const room = (screen.width - columns - 7) >> 1;
  const more = settings.length > MAX_SETTINGS ? `; ${settings.length - MAX_SETTINGS} more in --json` : "";
  return [
    ...screen.heading("Settings that differ", `A → B${more}`),
    ...shown.map((each) => `  ${screen.cell(each.name, columns)}  ${changeOf(each, room, screen)}`),
  ];
}

function findingLines(label: string, findings: readonly Finding[], screen: Screen): string[] {
  if (findings.length === 0) return [];
  const more = findings.length > MAX_FINDINGS ? `${findings.length - MAX_FINDINGS} more in --json` : "";
  return [
    ...screen.heading(`Found only in ${label}`, more),
    ...findings
      .slice(0, MAX_FINDINGS)
      .flatMap(({ severity, summary }) => screen.wrap(summary, severity === "info" ? "  - " : "  ! ")),
  ];
}

/** What changed from run `a` to run `b`, for a terminal, with no newline at its end. */
export function renderComparisonText(a: NamedReport, b: NamedReport, options: TextOptions = {}): string {
  const screen = new Screen(options);
  const comparison = compareReports(a.report, b.report);
  const settings = settingLines(comparison.settings, screen);
  const hasDied = [a, b].some(({ report }) => report.status === "failed");
  return joinSections([
    hasDied ? [] : settings,
    [
      ...screen.wrap(describeComparison(comparison), "").map((line) => screen.paint(line, "bold")),
      ...comparison.caveats.flatMap((caveat) => screen.note(caveat, "")),
    ],
    [...runLines("A", a, screen), ...runLines("B", b, screen)],
    hasDied ? settings : [],
    ...tableLines(comparisonTables(comparison, a.report, b.report), screen),
    findingLines("B", comparison.findings.onlyB, screen),
    findingLines("A", comparison.findings.onlyA, screen),
  ]);
}
