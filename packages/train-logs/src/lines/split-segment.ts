import type { Calendar } from "./calendar.js";
import { type Line, newLine } from "./line.js";
import { parseBar } from "./parse-bar.js";
import { peelPrefixes } from "./prefixes.js";

/** The text between two of `\r` and `\n`. */
export interface Segment {
  text: string;
  line: number;
  /** The start of the line, whose prefixes hold for this segment too; undefined for its first segment. */
  head: string | undefined;
  /** It is drawn over the segment before it. */
  overwrites: boolean;
  /** When a container runtime or `xtrain run` received it. */
  stamp: string | undefined;
  /** No line break has ended it, as when a log is copied while it is written. */
  mayBeCut: boolean;
}

const CURSOR_UP = /\](?:\x1b\[0m)?\x1b\[A/;
/** A colour or a move of the cursor; a link or a window's title; and the character set, which `tput sgr0` resets. */
const ESCAPE = /\x1b(?:\[[\d;:?]{0,64}[A-Za-z]|\][^\x07\x1b]{0,4096}(?:\x07|\x1b\\)|\(B)/y;
const REPEATED = / \[repeated \d+x across cluster\](?: \(Ray deduplicates.*)?$/;
const MAX_GLUED_PARTS = 64;

/** What `cleanText` removes can split a needle, so a line with one of these is cleaned before it is searched. Ray's cyan is only ever around a prefix. */
export const SPLITS_NEEDLES: readonly RegExp[] = [
  /\x1b\[(?:[39][0-57]m|[124]m|[01];3[0-57]|38[;:])/,
  // `Redraws` has to see these, whatever follows them.
  /\x1b\[(?:2K|F|[1-9][AF]|[1-4][0-9][AF])/,
  /\u00a0 |\u00a0\u00a0/,
];

/** Without colour codes and NUL bytes. */
export function cleanText(raw: string): string {
  let text = "";
  let from = 0;
  for (let at = raw.indexOf("\x1b"); at >= 0; at = raw.indexOf("\x1b", at + 1)) {
    ESCAPE.lastIndex = at;
    if (!ESCAPE.test(raw)) continue;
    text += raw.slice(from, at);
    from = ESCAPE.lastIndex;
    at = from - 1;
  }
  text = from === 0 ? raw : text + raw.slice(from);
  if (text.includes("\0") || text.includes("\ufeff")) text = text.replace(/[\0\ufeff]+/g, "");
  // A log that was copied from a web page has spaces that do not break.
  return text.includes("\u00a0") ? text.replaceAll("\u00a0", " ") : text;
}

/** A message later in the same line has its outer prefixes: not its logger's, nor its rank when `isGlued`. */
function after({ number, stampMs, host, actor, rank, localRank }: Line, isGlued: boolean): Line {
  const line = newLine(number);
  line.stampMs = stampMs;
  line.host = host;
  line.actor = actor;
  line.rank = isGlued ? null : rank;
  line.localRank = isGlued ? null : localRank;
  return line;
}

/** Gives each message of a segment to `read`. A bar has no line break after it, so the next is glued to its end. */
export function splitSegment(segment: Segment, calendar: Calendar, read: (line: Line) => void): void {
  let line = newLine(segment.line);
  if (segment.head) {
    peelPrefixes(cleanText(segment.head), line, calendar);
    line = after(line, false);
  }
  if (segment.stamp !== undefined) line.stampMs = calendar.full(segment.stamp) ?? line.stampMs;
  line.overwrites = segment.overwrites;

  let rest = cleanText(segment.text);
  const repeated = rest.includes("[repeated ") && REPEATED.test(rest);
  if (repeated) rest = rest.replace(REPEATED, "");

  for (let parts = 1; ; parts++) {
    const text = peelPrefixes(rest, line, calendar);
    const found = text.includes("%|") ? parseBar(text, CURSOR_UP.test(segment.text)) : undefined;
    line.repeated = repeated;
    line.whole = rest;
    line.text = found ? text.slice(0, found.end) : text;
    line.bar = found?.bar;
    // A colour code after the last value shows that it is whole.
    line.mayBeCut = segment.mayBeCut && !found && !/\x1b\[[\d;]*m$/.test(segment.text);
    rest = found ? text.slice(found.end).trimStart() : "";
    read(line);
    if (!rest || parts === MAX_GLUED_PARTS) return;
    line = after(line, true);
  }
}

// What is left of a colour code, a bar with no end, or a number that more digits or an exponent could follow.
const CUT_END =
  /\x1b\[?[\d;]*$|\d+%\|.*$|(?:(?<![\d.,])\d{1,3}(?:,\d{3})*,\d{0,3}|[-+]?[\d.]*\d\.?(?:[eE][-+]?\d*)?|[-+])$/;

/** A line that may be cut, without what may be wrong for that: `loss=2.5` can be the start of `loss=2.5e-03`. */
export function withoutCutEnd(line: Line): Line {
  const start = Math.max(0, line.text.length - 1000);
  return { ...line, text: line.text.slice(0, start) + line.text.slice(start).replace(CUT_END, "") };
}
