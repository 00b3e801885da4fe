import type { Job } from "@x/run-session/jobs";
import { formatValue, type Style } from "@x/run-view";
import { cellWidth, clip } from "@x/user-text";
import { shownText } from "../../log/line-text.js";
import { type Box, listRows, resized } from "./layout.js";
import { formatTime } from "./local-time.js";

interface Column {
  title: string;
  textOf(job: Job): string | undefined;
  /** The columns that it may be cut to. Without it, it is whole or left out. */
  least?: number;
  /** It is left out when it is empty or there is no room, the last first. */
  isExtra?: boolean;
}

const COLUMNS: Column[] = [
  { title: "STATUS", textOf: ({ status }) => status || "?", least: 10 },
  { title: "NAME", textOf: ({ name, id }) => name ?? id, least: 22 },
  {
    title: "STEP",
    textOf: ({ step, totalSteps }) =>
      step === undefined ? undefined : `${step}${totalSteps ? `/${totalSteps}` : ""}`,
  },
  { title: "LOSS", textOf: ({ loss }) => (loss === undefined ? undefined : formatValue(loss)) },
  { title: "CAUSE", textOf: ({ cause, reason }) => cause ?? reason, least: 22 },
  {
    title: "CREATED",
    textOf: ({ createdAtMs }) =>
      createdAtMs === undefined ? undefined : formatTime(createdAtMs).slice(0, 16),
    isExtra: true,
  },
  { title: "ID", textOf: ({ name, id }) => (name && name !== id ? id : undefined), isExtra: true },
  { title: "WHAT", textOf: ({ kind }) => kind, least: 12, isExtra: true },
];
const GAP = "  ";
const STYLES: Partial<Record<Job["state"], Style>> = { live: "green", failed: "red" };

/** The jobs as rows of safe, padded cells, with the headers first. */
export function jobTable(jobs: readonly Job[], width: number = Infinity): string[][] {
  const columns = COLUMNS.flatMap(({ title, textOf, least = Infinity, isExtra }) => {
    const texts = jobs.map((job) => shownText(textOf(job) ?? ""));
    if (isExtra && !texts.some(Boolean)) return [];
    const whole = texts.reduce((widest, text) => Math.max(widest, cellWidth(text)), title.length);
    return {
      cells: [title, ...texts.map((text) => text || "-")],
      title,
      isExtra,
      whole,
      size: Math.min(least, whole),
    };
  });
  const spare = (): number =>
    width + GAP.length - columns.reduce((sum, { size }) => sum + size + GAP.length, 0);
  while (spare() < 0 && columns.at(-1)?.isExtra) columns.pop();
  for (const column of columns) column.size += Math.max(0, Math.min(column.whole - column.size, spare()));
  return Array.from({ length: jobs.length + 1 }, (_, row) =>
    columns.map(({ cells, size, title }) => {
      // Runs of a sweep, and paths, differ at their ends.
      const text = clip(cells[row] ?? "", size, title === "NAME" ? "end" : "start");
      return text + " ".repeat(size - cellWidth(text));
    }),
  );
}

export const joinCells = (cells: readonly string[]): string => cells.join(GAP).trimEnd();

/** A table of `jobTable`, with what its row has no room for of the chosen job below it. */
export function jobRows(
  jobs: readonly Job[],
  [header = [], ...rows]: readonly string[][],
  chosen: number,
  box: Box,
): string[] {
  const { screen, width } = box;
  const { id, createdAtMs, config, kind = config, cause, reason } = jobs[chosen] as Job;
  const created = createdAtMs === undefined ? "" : formatTime(createdAtMs).slice(0, 16);
  const details = [[id, created, kind].filter(Boolean).join(" · "), reason ?? cause ?? ""].map((text) =>
    screen.paint(`  ${screen.fit(shownText(text), width - 2)}`, "dim"),
  );
  const below = box.height >= 10 ? ["", ...details] : [];
  const list = listRows(
    resized(box, { height: box.height - 1 - below.length }),
    jobs.length,
    chosen,
    (at) => {
      const [status = "", ...cells] = rows[at] ?? [];
      const job = jobs[at] as Job;
      const style = job.status === "stalled" ? "yellow" : STYLES[job.state];
      const rest = joinCells(cells);
      return [
        (style ? screen.paint(status, style) : status) +
          GAP +
          (at === chosen ? screen.paint(rest, "bold") : rest),
      ];
    },
  );
  return [screen.paint(`  ${joinCells(header)}`, "dim"), ...list, ...below];
}
