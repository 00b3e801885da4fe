import type { Evidence } from "@x/run-report";
import type { SafeLine } from "@x/run-session";
import type { LogQuery } from "@x/run-session/query-client";
import type { JobState, Tab } from "../job-state.js";
import { type TaskHost, TaskSlot } from "../task-slot.js";
import type { HeldLines } from "./held-lines.js";
import { Highlighter, type Pattern } from "./highlighter.js";
import type { Position } from "./log-pane.js";

const PAGE_LINES = 500;
const MAX_COUNTED = 1000;

type Found = Pick<Evidence, "file" | "line" | "text">;
type Hit = Found & { marked: SafeLine | undefined };

/** Takes the log pane through a job's whole logs: by pages, to a line or a step, and from match to match. */
export class LogNavigator {
  readonly #state: JobState;
  readonly #host: TaskHost;
  readonly #jump: TaskSlot;
  readonly #paging: TaskSlot;
  readonly #counting: TaskSlot;
  /** Where the user was before the first jump. */
  #origin: { tab: Tab; file: string; position: Position | undefined } | undefined;
  #paged: HeldLines | undefined;
  /** The search for the next match that is going on, and how often its key has been pressed since. */
  #next: { label: string; direction: 1 | -1; again: number } | undefined;
  #hit: Hit | undefined;
  #counted: { file: string; lines: number[]; isAll: boolean } | undefined;
  pattern: Pattern | undefined;

  constructor(state: JobState, host: TaskHost) {
    this.#state = state;
    this.#host = host;
    [this.#jump, this.#paging, this.#counting] = [new TaskSlot(host), new TaskSlot(host), new TaskSlot(host)];
  }

  /** The search or jump that is going on. */
  get busy(): string | undefined {
    return this.#jump.label;
  }

  /** Such as `3 of 12`, in this file. */
  get count(): string {
    const { file, lines = [], isAll } = this.#counted ?? {};
    const at = this.#hit && file === this.#state.file ? lines.indexOf(this.#hit.line) : -1;
    return at < 0 ? "" : `${at + 1} of ${lines.length}${isAll ? "" : "+"}`;
  }

  cancel(): void {
    this.#jump.cancel();
  }

  clearSearch(): void {
    this.#counting.cancel();
    this.pattern = this.#next = this.#hit = this.#counted = this.#state.log.highlighter = undefined;
  }

  /** Back to where the user was before jumping. */
  goBack(): void {
    const state = this.#state;
    const { tab = state.tab, file = state.file, position } = this.#origin ?? {};
    [state.tab, state.file] = [tab, file];
    state.log.position = position;
    state.log.narrow("", 0);
    this.#origin = undefined;
  }

  /** Reads the pages that the pane lacks. Call it whenever the pane has moved. */
  fill(): void {
    const { log, session, file } = this.#state;
    const narrowed = `${log.level} ${log.filter}`;
    // A key that is held down must not stop the page that is on its way, again and again.
    if (this.#paging.label === narrowed && this.#paged === log.position?.stretch) return;
    this.#paging.cancel();
    if (!log.missing.earlier && !log.missing.later) return;
    this.#paging.run(narrowed, async (signal) => {
      const filter = log.filter ? { q: log.filter } : {};
      for (let { earlier, later } = log.missing; earlier || later; { earlier, later } = log.missing) {
        const [wasPaused, position, last] = [log.isPaused, log.pause(), log.lastLine];
        const { from, to } = position.stretch;
        this.#paged = position.stretch;
        const range: LogQuery = earlier ? { to: from - 1, backward: true } : { from: to + 1, to: last };
        const { lines } = await session.getLog({ file, ...filter, ...range, limit: PAGE_LINES }, signal);
        signal.throwIfAborted();
        if (log.position?.stretch !== position.stretch || narrowed !== `${log.level} ${log.filter}`) return;
        // A filter with no older match goes on following.
        if (!wasPaused && lines.length === 0) return log.follow();
        const isAll = lines.length === 0 || (log.filter !== "" && lines.length < PAGE_LINES);
        if (earlier) log.extend("earlier", lines, isAll ? 1 : Math.min(lines[0]?.line ?? 1, from - 1));
        else log.extend("later", lines, isAll ? last : Math.max(lines.at(-1)?.line ?? 0, to + 1));
        this.#host.redraw();
      }
    });
  }

  openEvidence(evidence: Evidence): void {
    this.#jump.run(`Finding line ${evidence.line}…`, async (signal) => {
      if (!(await this.#show(evidence, signal)))
        this.#host.say(`Line ${evidence.line} is no longer kept. It was: ${evidence.text}`);
    });
  }

  goToLine(wanted: number): void {
    const { file, log } = this.#state;
    const line = Math.max(1, Math.min(wanted, log.lastLine));
    this.#jump.run(`Finding line ${line}…`, async (signal) => {
      if (!(await this.#show({ file, line, text: "" }, signal))) this.#host.say(`Line ${line} is not kept.`);
    });
  }

  goToStep(step: number): void {
    this.#jump.run(`Finding step ${step}…`, async (signal) => {
      const at = await this.#state.session.lineOfStep(step, signal);
      if (!at || !(await this.#show({ ...at, text: "" }, signal)))
        this.#host.say(`No line of the log has step ${step}.`);
    });
  }

  search(pattern: Pattern): void {
    this.clearSearch();
    this.pattern = pattern;
    this.#state.log.highlighter = new Highlighter(pattern);
    this.next(1);
  }

  /** From the match that is shown or else from the screen, on through the other logs, and round again. */
  next(direction: 1 | -1, again = 0): void {
    const { pattern } = this;
    const { log, file, files, session } = this.#state;
    if (!pattern || files.length === 0) {
      this.#host.say(
        pattern ? "There is no output yet. Press n to search again." : "Press / to search first.",
      );
      return;
    }
    if (this.busy === this.#next?.label && this.#next?.direction === direction) {
      this.#next.again++;
      return;
    }
    const visible = log.visible.filter(({ remark }) => !remark);
    const hit = this.#hit?.marked && visible.includes(this.#hit.marked) ? this.#hit : undefined;
    if (hit && this.#markOnLine(hit, direction, hit.marked)) return;
    const edge = hit ? hit.line + direction : (visible.at(direction > 0 ? 0 : -1)?.line ?? 1);
    const at = files.indexOf(file);
    const [after, before] = [files.slice(at + 1), files.slice(0, at)];
    const whole = (names: string[]) => names.map((name) => ({ file: name }));
    const rounds: LogQuery[][] =
      direction > 0
        ? [
            [{ file, from: edge }, ...whole(after)],
            [...whole(before), { file, to: edge - 1 }],
          ]
        : [
            [{ file, to: edge }, ...whole(before.reverse())],
            [...whole(after.reverse()), { file, from: edge + 1 }],
          ];
    const next = { label: `Searching for ${pattern.q}…`, direction, again };
    this.#next = next;
    this.#jump.run(next.label, async (signal) => {
      for (const [round, ranges] of rounds.entries()) {
        for (const range of ranges.filter(({ to }) => to !== 0)) {
          const query = { ...pattern, ...range, backward: direction < 0, limit: 1 };
          const [found] = (await session.getLog(query, signal)).lines;
          if (!found || !(await this.#show({ ...found, text: "" }, signal))) continue;
          this.#hit = { ...found, marked: log.marked };
          this.#markOnLine(this.#hit, direction);
          if (round > 0 && hit) this.#host.say(`Went on from the ${direction > 0 ? "start" : "end"}.`);
          this.#next = undefined;
          if (next.again === 0) return this.#countMatches(pattern, found);
          log.settle();
          return this.next(direction, next.again - 1);
        }
      }
      signal.throwIfAborted();
      this.#host.say(`No line matches ${pattern.q}. ${session.searchNote}`);
    });
  }

  /** Text that ends in carriage returns is several rows with one number, which a query cannot tell apart. */
  #markOnLine(hit: Hit, direction: 1 | -1, after?: SafeLine): boolean {
    const { log } = this.#state;
    const lines = log.position?.stretch.lines ?? [];
    const rows = lines.filter(({ line, remark }) => line === hit.line && !remark);
    if (direction < 0) rows.reverse();
    const rest = rows.slice(after ? rows.indexOf(after) + 1 : 0);
    const ranges = log.highlighter?.rangesIn(rest.map(({ text }) => text));
    const next = rest.find((_, at) => ranges?.[at]?.length);
    if (!next) return false;
    log.mark(lines, lines.indexOf(next));
    hit.marked = next;
    return true;
  }

  #countMatches(pattern: Pattern, { file, line }: Found): void {
    const known = this.#counted;
    const isKnown = known?.file === file && (!known.isAll || known.lines.includes(line));
    if (isKnown || this.#counting.label === file) return;
    this.#counting.run(file, async (signal) => {
      const { lines, more } = await this.#state.session.getLog(
        { ...pattern, file, limit: MAX_COUNTED },
        signal,
      );
      signal.throwIfAborted();
      this.#counted = { file, lines: [...new Set(lines.map((each) => each.line))], isAll: !more };
    });
  }

  async #show(found: Found, signal: AbortSignal): Promise<boolean> {
    const state = this.#state;
    const { log, tab, file } = state;
    const held = found.file === file ? log.position?.stretch : undefined;
    const isHeld = held && !held.isFiltered && held.from <= found.line && found.line <= held.to;
    const lines = isHeld ? held.lines : await state.session.linesAround(found, signal);
    signal.throwIfAborted();
    const origin = { tab, file, position: log.position?.stretch.isFiltered ? undefined : log.position };
    const wasMarked = log.marked !== undefined && state.drawn.hasLog;
    if (!log.show(lines, found)) return false;
    const { position } = log;
    state.file = found.file;
    log.position = position;
    if (!wasMarked) this.#origin = origin;
    state.tab = "Log";
    this.#host.redraw();
    this.fill();
    return true;
  }
}
