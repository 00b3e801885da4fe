import { Calendar } from "./calendar.js";
import { newLine } from "./line.js";
import { peelPrefixes } from "./prefixes.js";

const calendar = new Calendar(0);

/** The rank in a line's prefixes: PyTorch's global one, or else the launcher's local one. */
export function rankOfLine(text: string): number | null {
  const line = newLine(0);
  peelPrefixes(text, line, calendar);
  return line.rank ?? line.localRank;
}
