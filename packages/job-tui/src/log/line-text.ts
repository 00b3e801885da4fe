import { undecorated } from "@x/run-session/format";
import { maskSecrets, printable } from "@x/user-text";

/** Text of a source as it is shown and copied: with no secret, and nothing that could steer a terminal. */
export function shownText(text: string): string {
  return printable(maskSecrets(undecorated(text)).replaceAll("\t", "    "));
}

export const LEVELS = ["all", "INFO", "WARNING", "ERROR"] as const;

const LEVEL = /\b(?:(DEBUG|TRACE|INFO|WARN(?:ING)?|ERROR|CRITICAL|FATAL)\b|([IWEF])\d{3,4} \d\d:)/;
const RANKS: Record<string, number> = { D: 0, T: 0, I: 1, W: 2, E: 3, C: 3, F: 3 };
const PREFIX_CHARS = 160;

/** An index into `LEVELS`, by the first level that the line's start names. */
export function levelOf(text: string): number | undefined {
  const [, word, letter] = LEVEL.exec(text.slice(0, PREFIX_CHARS)) ?? [];
  return RANKS[(word ?? letter ?? "").charAt(0)];
}

/** A line that names no level passes every one. */
export const hasLevel = (text: string, least: number): boolean =>
  least === 0 || (levelOf(text) ?? Infinity) >= least;
