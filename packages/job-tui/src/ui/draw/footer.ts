import { formatDuration } from "@x/run-report";
import type { Poller } from "../../session/poller.js";
import type { Prompt } from "../prompt.js";
import { apart, type Box, widthOf } from "./layout.js";
import { formatTime } from "./local-time.js";

export type Hint = [keys: string, does: string];

/** What keeps the screen from being up to date, if anything does. */
function connectionTrouble({ state, error }: Poller, idleAfterMs: number | undefined): string | undefined {
  if (state === "resting") {
    const after = formatDuration((idleAfterMs ?? 0) / 1000).replace("m 00s", " min");
    return `STOPPED after ${after} with no key press, so that the job can idle. Press a key.`;
  }
  if (!error) return undefined;
  return `${error.code === "unreachable" ? "CONNECTION LOST" : "ERROR"}, retrying: ${error.message}`;
}

/** The parts on the left, of which the first gives way, and the time of the last update on the right. */
export function statusLine(
  [first = "", ...others]: readonly string[],
  poller: Poller,
  idleAfterMs: number | undefined,
  box: Box,
): string[] {
  const { screen, width } = box;
  const updated = poller.updatedMs === undefined ? "" : `updated ${formatTime(poller.updatedMs).slice(11)}`;
  const rest = others
    .filter(Boolean)
    .map((part) => ` · ${part}`)
    .join("");
  const text = screen.fit(
    screen.fit(first, Math.max(12, width - rest.length - updated.length - 2), "end") + rest,
    width,
  );
  const row = apart(text, updated, width);
  const trouble = connectionTrouble(poller, idleAfterMs);
  const warning = trouble
    ? screen.wrap(trouble, "", 3).map((each) => screen.paint(each, "bold", poller.error ? "red" : "yellow"))
    : [];
  // Inverse video is no colour, so it sets the line apart without one too.
  return [...warning, `\x1b[7m${row}${" ".repeat(Math.max(0, width - widthOf(row)))}\x1b[27m`];
}

/** As many hints as fit. The last two, help and quit, always show. */
export function hintLine(hints: readonly Hint[], { screen, width }: Box): string {
  const all: Hint[] = [...hints, ["?", "keys"], ["q", "quit"]];
  while (all.length > 2 && all.map((hint) => hint.join(" ")).join("  ").length > width) all.splice(-3, 1);
  return all.map(([keys, does]) => `${screen.paint(keys, "bold")} ${screen.paint(does, "dim")}`).join("  ");
}

export function promptLine({ label, text, hint }: Prompt, { screen, width }: Box): string {
  const typed = `${label}${screen.fit(text, width - label.length - 1, "end")}█`;
  return apart(typed, screen.paint(hint, "dim"), width);
}
