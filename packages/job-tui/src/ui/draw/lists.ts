import type { Finding } from "@x/run-report";
import type { JobEvent } from "@x/run-session/jobs";
import { evidenceLines, type Style } from "@x/run-view";
import { type Box, listRows, resized } from "./layout.js";

const SEVERITIES: Record<Finding["severity"], [mark: string, style: Style]> = {
  error: ["✗ ", "red"],
  warning: ["! ", "yellow"],
  info: ["- ", "bold"],
};
const KIND_STYLES: Record<string, Style> = { failure: "red", restart: "yellow", stall: "yellow" };

export function findingRows(findings: readonly Finding[], chosen: number, box: Box): string[] {
  if (findings.length === 0) return [box.screen.paint("  Nothing to report.", "dim")];
  const { screen } = resized(box, { width: box.width - 2 });
  return listRows(box, findings.length, chosen, (index) => {
    const { severity, summary, advice, evidence } = findings[index] as Finding;
    const [mark, style] = SEVERITIES[severity] ?? SEVERITIES.info;
    // Unlike in a printed report, the place need not be whole: Enter opens it.
    const places = evidence
      .slice(0, 3)
      .map((each) => ({ ...each, file: screen.fit(each.file, screen.width - 14, "end") }));
    return [
      ...screen.wrap(summary, mark, 4).map((row) => screen.paint(row, style)),
      ...evidenceLines(screen, places, "  "),
      ...screen.wrap(advice, "  ", 5),
      "",
    ];
  });
}

export function eventRows(
  events: readonly JobEvent[],
  chosen: number,
  timeOf: (event: JobEvent) => string,
  box: Box,
): string[] {
  if (events.length === 0)
    return [box.screen.paint("  No restart, save, evaluation, refit or stall has been seen.", "dim")];
  const { screen } = resized(box, { width: box.width - 2 });
  return listRows(box, events.length, chosen, (index) => {
    const event = events[index] as JobEvent;
    const [time, kind] = [timeOf(event), screen.cell(event.kind, 10)];
    const lead = `${time}${kind}  `;
    const style = KIND_STYLES[event.kind];
    return screen
      .wrap(event.text, lead, 3)
      .map((row, at) =>
        at > 0
          ? row
          : `${screen.paint(time, "dim")}${style ? screen.paint(kind, style) : kind}  ${row.slice(lead.length)}`,
      );
  });
}
