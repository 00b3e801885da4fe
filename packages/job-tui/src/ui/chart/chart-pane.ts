import type { Point } from "@x/run-report";
import type { Metric, SeriesPage } from "@x/run-session/query-client";
import type { JobSession } from "../../session/job-session.js";
import { type TaskHost, TaskSlot } from "../task-slot.js";
import { within } from "../view.js";

interface Span {
  from: number;
  to: number;
}

const MIN_POINTS = 4;
/** Going to a step zooms in until about this many points show. */
const CLOSE_POINTS = 100;

function nearest(points: readonly Point[], x: number): number {
  const after = points.findIndex(([at]) => at >= x);
  if (after <= 0) return after === 0 ? 0 : points.length - 1;
  return x - (points[after - 1]?.[0] ?? 0) < (points[after]?.[0] ?? 0) - x ? after - 1 : after;
}

/** One metric at a time, with a cursor and a zoom. Each window's points are asked of the job's queries. */
export class ChartPane {
  readonly #session: JobSession;
  readonly #loading: TaskSlot;
  #name: string | undefined;
  #asked: { key: string; report: unknown } | undefined;
  #loaded: { name: string; page: SeriesPage; whole: Span & { count: number } } | undefined;
  /** Unset for the whole run, and for its latest point. */
  zoom: Span | undefined;
  #cursorX: number | undefined;
  isLog = false;
  /** As of the last drawing. */
  columns = 70;

  constructor(session: JobSession, host: TaskHost) {
    this.#session = session;
    this.#loading = new TaskSlot(host);
  }

  get metric(): Metric | undefined {
    const { metrics } = this.#session;
    const named = (name: string | undefined) => metrics.find((metric) => metric.name === name);
    return named(this.#name) ?? named("loss") ?? named("reward") ?? metrics[0];
  }

  /** The latest answer for this metric. While a new window is on its way, it is the one before. */
  get page(): SeriesPage | undefined {
    return this.#loaded?.name === this.metric?.name ? this.#loaded?.page : undefined;
  }

  /** Whether `page` is a part of the run. */
  get isZoomed(): boolean {
    return this.#loaded !== undefined && this.#loaded.page.count < this.#loaded.whole.count;
  }

  get cursor(): Point | undefined {
    const points = this.page?.points ?? [];
    return points[nearest(points, this.#cursorX ?? Infinity)];
  }

  /** The zoom and the cursor stay, so that metrics can be compared at one step. */
  choose(metric: Metric): void {
    if (metric.x !== this.metric?.x) this.showAll();
    this.#name = metric.name;
  }

  showAll(): void {
    this.zoom = this.#cursorX = undefined;
  }

  /** By columns of the screen, and by a point at least. Past an edge, the window moves. */
  move(columns: number): void {
    const [{ cursor, zoom }, points, whole] = [this, this.page?.points ?? [], this.#loaded?.whole];
    if (!cursor || !whole) return;
    const { from, to } = zoom ?? whole;
    const wanted = cursor[0] + (columns * (to - from || 1)) / this.columns;
    const at = nearest(points, wanted);
    const x = points[points[at] === cursor ? within(at + Math.sign(columns), points.length) : at]?.[0];
    const isPastEdge = x === cursor[0] || wanted < from || wanted > to;
    if (!zoom || !isPastEdge) this.#cursorX = x;
    else {
      const gap = (whole.to - whole.from) / Math.max(1, whole.count - 1);
      this.#cursorX = cursor[0] + Math.sign(columns) * Math.max(gap, Math.abs(wanted - cursor[0]));
      this.#centre(this.#cursorX, to - from);
    }
  }

  /** Multiplies the window's width, around the cursor. */
  zoomBy(factor: number): void {
    const [{ cursor, page }, whole] = [this, this.#loaded?.whole];
    if (!cursor || !page || !whole) return;
    const { from, to } = this.zoom ?? whole;
    const least = ((whole.to - whole.from) * MIN_POINTS) / whole.count;
    this.#cursorX ??= cursor[0];
    this.#centre(this.#cursorX, Math.max(least, (to - from) * factor));
  }

  goTo(x: number): void {
    const whole = this.#loaded?.whole;
    if (!whole) return;
    const { from, to } = this.zoom ?? whole;
    this.#cursorX = x;
    this.#centre(x, Math.min(to - from, ((whole.to - whole.from) * CLOSE_POINTS) / whole.count));
  }

  /** Asks for the window's points if it has changed, or the job has gone on. */
  load(): void {
    const [{ metric, zoom }, { report }] = [this, this.#session];
    const key = JSON.stringify([metric?.name, zoom]);
    const isSame = this.#asked?.key === key;
    if (!metric || (isSame && (this.#asked?.report === report || this.#loading.label))) return;
    this.#asked = { key, report };
    const { name } = metric;
    this.#loading.run("loading", async (signal) => {
      const all = await this.#session.getSeries({ name }, signal);
      const page = zoom ? await this.#session.getSeries({ name, ...zoom }, signal) : all;
      signal.throwIfAborted();
      const whole = { from: all.points[0]?.[0] ?? 0, to: all.points.at(-1)?.[0] ?? 0, count: all.count };
      this.#loaded = { name, page, whole };
    });
  }

  #centre(x: number, width: number): void {
    const { from = 0, to = 0 } = this.#loaded?.whole ?? {};
    const start = Math.max(from, Math.min(x - width / 2, to - width));
    this.#cursorX = Math.max(from, Math.min(x, to));
    this.zoom =
      width < to - from ? { from: Math.floor(start), to: Math.floor(start) + Math.ceil(width) } : undefined;
    // Rounding must not leave the cursor out.
    if (this.zoom) this.zoom.to = Math.max(this.zoom.to, Math.ceil(this.#cursorX));
  }
}
