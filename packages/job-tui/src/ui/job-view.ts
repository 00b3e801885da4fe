import type { SafeLine } from "@x/run-session";
import { plural } from "@x/run-view";
import { LEVELS, shownText } from "../log/line-text.js";
import type { JobSession } from "../session/job-session.js";
import type { Poller } from "../session/poller.js";
import { MetricFinder } from "./chart/metric-finder.js";
import type { Hint } from "./draw/footer.js";
import { jobScreen } from "./draw/job-screen.js";
import type { Box } from "./draw/layout.js";
import { JobState, TABS } from "./job-state.js";
import { LogNavigator } from "./log/log-navigator.js";
import { saveLines } from "./log/save-lines.js";
import { searchPrompt } from "./log/search-prompt.js";
import type { Prompt } from "./prompt.js";
import { type TaskHost, TaskSlot } from "./task-slot.js";
import { movement, type View, within } from "./view.js";

export interface JobViewHost extends Omit<TaskHost, "signal"> {
  saveDir: string;
  back(): void;
  reload(): void;
  copy(text: string): void;
}

/** Terminals drop a longer clipboard request without a word. */
const MAX_COPY_BYTES = 74_000;
const LOG_KEYS = new Set(["&", "p", "L", "#", "left", "right"]);
const PAGE_COLUMNS = 10;

const turn = <T>(items: readonly T[], item: T, by: number): T =>
  items.at((items.indexOf(item) + by) % items.length) ?? item;

const textsOf = (lines: readonly SafeLine[]): string[] =>
  lines.filter(({ remark }) => !remark).map(({ text }) => text);

export class JobView implements View {
  readonly #host: JobViewHost;
  readonly #navigator: LogNavigator;
  readonly #saving: TaskSlot;
  readonly state: JobState;

  constructor(session: JobSession, host: JobViewHost) {
    const taskHost = { ...host, signal: session.poller.signal };
    this.#host = host;
    this.state = new JobState(session, taskHost);
    this.#saving = new TaskSlot(taskHost);
    this.#navigator = new LogNavigator(this.state, taskHost);
  }

  get poller(): Poller {
    return this.state.session.poller;
  }

  get prompt(): Prompt | undefined {
    return this.state.prompt;
  }

  set prompt(prompt: Prompt | undefined) {
    this.state.prompt = prompt;
  }

  status(): string[] {
    const { session, log } = this.state;
    const { busy, pattern, count } = this.#navigator;
    const held = log.marked ? `PAUSED at line ${log.marked.line}` : log.isPaused ? "PAUSED" : "";
    return [
      session.job.id,
      session.job.status,
      busy ?? (pattern ? `/${pattern.q} ${count}`.trimEnd() : ""),
      this.#saving.label ?? "",
      log.filter && `&${log.filter}`,
      log.level > 0 ? `≥${LEVELS[log.level]}` : "",
      held,
    ];
  }

  hints(): Hint[] {
    const { log, drawn, chosen, files, tab, chart } = this.state;
    const { busy, pattern } = this.#navigator;
    const when = (condition: unknown, ...hints: Hint[]): Hint[] => (condition ? hints : []);
    if (busy) return [["Esc", "stop"]];
    if (tab === "Charts")
      return [
        ["m", "metric"],
        ["←→", "cursor"],
        ["+-", "zoom"],
        ...when(chart.zoom, ["0", "all"]),
        ["l", chart.isLog ? "linear" : "log"],
        [":", "step"],
        ["Enter", "line"],
        ["1-6", "views"],
      ];
    return [
      ...when(pattern, ["n N", "next, previous"]),
      ...when(log.marked || log.filter || pattern, ["Esc", log.filter || pattern ? "clear" : "back"]),
      ["1-6", "views"],
      ...when(chosen?.evidence, ["Enter", "evidence"]),
      ...when(tab !== "Overview" && tab !== "Log", ["↑↓", "move"]),
      ...when(drawn.hasLog && files.length > 1, ["←→", "logs"]),
      ["/", "search"],
      tab === "Log" ? ["&", "filter"] : ["m", "metric"],
      ...when(drawn.hasLog, ["p", log.isPaused ? "follow" : "pause"], ["L", "level"], ["s", "save"]),
      ["b", "jobs"],
    ];
  }

  draw(box: Box): string[] {
    return jobScreen(this.state, box);
  }

  press(key: string): void {
    const { state } = this;
    if (/^[1-6]$/.test(key)) state.tab = TABS[Number(key) - 1] ?? state.tab;
    else if (key === "tab" || key === "shift+tab") state.tab = turn(TABS, state.tab, key === "tab" ? 1 : -1);
    else if (key === "escape") this.#escape();
    else if (key === "b") this.#host.back();
    else if (key === "r") this.#host.reload();
    else if (key === "m" || (key === "/" && state.tab === "Charts")) this.#findMetric();
    else if (state.tab === "Charts") this.#pressOnChart(key);
    else this.#pressOnLog(key);
  }

  #pressOnLog(key: string): void {
    const [{ state }, navigator] = [this, this.#navigator];
    const { log, files } = state;
    if (LOG_KEYS.has(key) && !state.drawn.hasLog) state.tab = "Log";
    const move = movement(key, state.drawn.page);
    if (move !== undefined) this.#move(move);
    else if (key === "left" || key === "right") {
      state.file = turn(files, state.file, key === "right" ? 1 : -1);
      navigator.fill();
    } else if (key === "[" || key === "]") state.widen += key === "]" ? 1 : -1;
    else if (key === "p") log.isPaused ? log.follow() : log.pause();
    else if (key === "L") this.#narrow(log.filter, (log.level + 1) % LEVELS.length);
    else if (key === "#") state.showsNumbers = !state.showsNumbers;
    else if (key === "/") this.prompt = searchPrompt(navigator, this.#host.say);
    else if (key === "n" || key === "N") navigator.next(key === "n" ? 1 : -1);
    else if (key === "&") this.#askForFilter();
    else if (key === ":") this.#askForNumber("Line", (line) => navigator.goToLine(Math.round(line)));
    else if (key === "return") this.#openEvidence();
    else if (key === "s") this.#save();
    else if (key === "y") this.#copy(textsOf(log.matching));
    else if (key === "c") this.#copy(this.#selection());
  }

  #pressOnChart(key: string): void {
    const { chart, session } = this.state;
    const { metric, cursor } = chart;
    const move = movement(key, PAGE_COLUMNS);
    if (!metric) return;
    if (move === 1 || move === -1) chart.choose(turn(session.metrics, metric, move));
    else if (move !== undefined) chart.move(move);
    else if (key === "left" || key === "right") chart.move(key === "right" ? 1 : -1);
    else if (key === "+" || key === "=" || key === "-") chart.zoomBy(key === "-" ? 2 : 0.5);
    else if (key === "0") chart.showAll();
    else if (key === "l") chart.isLog = !chart.isLog;
    else if (key === ":") this.#askForNumber(metric.x === "time" ? "Second" : "Step", (x) => chart.goTo(x));
    else if (key === "return" && metric.x === "time")
      this.#host.say("This metric goes by time, not by step.");
    else if (key === "return" && cursor) this.#navigator.goToStep(cursor[0]);
  }

  #findMetric(): void {
    const { state } = this;
    this.prompt = new MetricFinder(
      () => state.session.metrics,
      (metric) => {
        state.chart.choose(metric);
        state.tab = "Charts";
      },
    );
  }

  #askForFilter(): void {
    const { log } = this.state;
    this.prompt = {
      label: "&",
      text: log.filter,
      hint: "Enter keeps it, Esc clears it",
      onEdit: (text) => log.narrow(text, log.level),
      onEnter: () => this.#navigator.fill(),
      onEscape: () => this.#narrow("", log.level),
    };
  }

  #askForNumber(what: string, goTo: (number: number) => void): void {
    const onEnter = (text: string): void => {
      const digits = text.replace(/[\s,_]/g, "");
      if (/^\d+(?:\.\d+)?$/.test(digits)) goTo(Number(digits));
      else if (digits) this.#host.say(`${text} is not a number.`);
    };
    this.prompt = { label: `${what}: `, text: "", hint: "Enter goes there", onEnter };
  }

  #narrow(filter: string, level: number): void {
    this.state.log.narrow(filter, level);
    this.#navigator.fill();
  }

  #move(by: number): void {
    const { tab, at, log, findings, events, drawn } = this.state;
    if (tab === "Report" || tab === "Findings" || tab === "Events") {
      const count = { Report: drawn.reportRows, Findings: findings.length, Events: events.length }[tab];
      at[tab] = within(within(at[tab], count) + by, count);
      if (tab === "Events" && at.Events === count - 1) at.Events = Infinity;
      return;
    }
    if (by === -Infinity && log.pause().stretch.from > 1) log.rewind();
    else log.scroll(by);
    if (log.isPaused) this.#navigator.fill();
  }

  #escape(): void {
    const [{ log, tab, chart }, navigator] = [this.state, this.#navigator];
    if (navigator.busy) navigator.cancel();
    else if (this.#saving.label) this.#saving.cancel();
    else if (tab === "Charts") chart.zoom ? chart.showAll() : this.#host.back();
    else if (log.filter) this.#narrow("", log.level);
    else if (navigator.pattern) navigator.clearSearch();
    else if (log.marked) navigator.goBack();
    else this.#host.back();
  }

  #openEvidence(): void {
    const { chosen } = this.state;
    if (chosen?.evidence?.line) this.#navigator.openEvidence(chosen.evidence);
    else if (chosen) this.#host.say("No line of the log says this.");
  }

  #selection(): string[] {
    const { tab, chosen, log } = this.state;
    if (tab === "Findings" || tab === "Events") return chosen?.text.split("\n").map(shownText) ?? [];
    return textsOf(log.marked ? [log.marked] : log.visible);
  }

  #copy(lines: readonly string[]): void {
    let bytes = 0;
    const kept = lines.slice(
      lines.findLastIndex((line) => {
        bytes += Buffer.byteLength(line) + 1;
        return bytes > MAX_COPY_BYTES;
      }) + 1,
    );
    if (kept.length > 0) this.#host.copy(kept.join("\n"));
    const what = kept.length < lines.length ? `the last ${kept.length} lines` : plural(kept.length, "line");
    this.#host.say(
      kept.length > 0 ? `Sent ${what} to the terminal's clipboard.` : "There is nothing to copy.",
    );
  }

  #save(): void {
    const { log, session, file } = this.state;
    const { filter, level, lastLine } = log;
    this.#saving.run("Saving…", async (signal) => {
      const pages = session.pagesOf({ file, q: filter || undefined, to: lastLine + 1 }, signal);
      try {
        const { path, count } = await saveLines(this.#host.saveDir, session.job.id, pages, level);
        const what = plural(count, filter || level > 0 ? "matching line" : "line");
        this.#host.say(`Saved ${what} to ${path} ${session.searchNote}`);
      } catch (error) {
        if (!signal.aborted) this.#host.say(`Nothing was saved: ${(error as Error).message}`);
      }
    });
  }
}
