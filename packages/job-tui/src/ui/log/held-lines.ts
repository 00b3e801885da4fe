import type { SafeLine } from "@x/run-session";

/** Lines that are kept on the far side of the screen when a page is added. */
const KEPT_LINES = 2000;

/** A stretch of a log, which new output cannot push out. It moves through the log a page at a time. */
export class HeldLines {
  lines: readonly SafeLine[];
  /** The line numbers that it covers, both inclusive. */
  from: number;
  to: number;
  /** It lacks the lines that a filter hid. */
  isFiltered = false;

  constructor(lines: readonly SafeLine[]) {
    const printed = lines.filter(({ remark }) => !remark);
    const last = printed.at(-1);
    this.lines = [...lines];
    this.from = printed[0]?.line ?? 1;
    this.to = last ? last.line - (last.partial ? 1 : 0) : 0;
  }

  /** Adds the lines before these, from line `from` on. Gives the new index of the line at `index`. */
  prepend(page: readonly SafeLine[], from: number, index: number): number {
    // A remark on top says that earlier lines are missing.
    const first = page.length > 0 ? this.lines.findIndex(({ remark }) => !remark) : 0;
    const kept = this.lines.slice(Math.max(0, first), index + KEPT_LINES);
    if (index + KEPT_LINES < this.lines.length) this.to = kept.at(-1)?.line ?? this.to;
    [this.lines, this.from] = [[...page, ...kept], from];
    return index + page.length - Math.max(0, first);
  }

  /** Adds the lines after these, up to line `to`. Gives the new index of the line at `index`. */
  append(page: readonly SafeLine[], to: number, index: number): number {
    const dropped = Math.max(0, index - KEPT_LINES);
    const kept = this.lines.slice(dropped, page.length > 0 && this.lines.at(-1)?.partial ? -1 : undefined);
    if (dropped > 0) this.from = kept[0]?.line ?? this.from;
    [this.lines, this.to] = [[...kept, ...page], to];
    return index - dropped;
  }
}
