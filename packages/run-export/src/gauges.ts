import type { Telemetry } from "./telemetry.js";

export interface Gauge {
  name: string;
  unit: string;
  attributes?: Record<string, string>;
}

type Point = [timeMs: number, value: number];

interface Series extends Gauge {
  waiting: Point[];
  /** Of each so many points, the lowest and the highest are kept. */
  stride: number;
  /** Those of the stride that is not yet full, and how many points it has seen. */
  open: Point[];
  seen: number;
  /** Always kept. A value at the same time replaces it. */
  latest: Point | undefined;
  sentMs: number;
}

const MAX_WAITING = 100_000;
export const MAX_WAITING_PER_SERIES = 10_000;

/** The lowest and the highest, in order of time, so that thinning loses no spike. */
function extremesOf(points: Point[]): Point[] {
  const low = points.reduce((a, b) => (b[1] < a[1] ? b : a));
  const high = points.reduce((a, b) => (b[1] > a[1] ? b : a));
  return points.filter((point) => point === low || point === high);
}

function keep(series: Series, point: Point, most: number): void {
  series.open = extremesOf([...series.open, point]);
  if (++series.seen < series.stride) return;
  series.seen = 0;
  // The open stride's 2 points and the latest need room too.
  if (series.waiting.push(...series.open.splice(0)) + 3 <= most) return;
  const { waiting } = series;
  series.waiting = waiting.slice(0, 1);
  for (let at = 1; at < waiting.length; at += 4)
    series.waiting.push(...extremesOf(waiting.slice(at, at + 4)));
  series.stride = Math.max(4, 2 * series.stride);
}

/** Holds points until `send`, in bounded memory, and gives each series the rising times that backends demand. */
export class Gauges {
  readonly #telemetry: Telemetry;
  readonly #series = new Map<string, Series>();

  constructor(telemetry: Telemetry) {
    this.#telemetry = telemetry;
  }

  has(name: string): boolean {
    return this.#series.has(name);
  }

  set(gauge: Gauge, value: number, timeMs: number): void {
    if (!Number.isFinite(value)) {
      // The provider counts it, so it must not be thinned away.
      this.#telemetry.metric(gauge.name, value, Math.round(timeMs), { attributes: gauge.attributes });
      return;
    }
    const key = gauge.attributes ? `${gauge.name}\n${Object.values(gauge.attributes)}` : gauge.name;
    const series = this.#series.get(key) ?? {
      ...gauge,
      waiting: [],
      stride: 1,
      open: [],
      seen: 0,
      latest: undefined,
      sentMs: -1,
    };
    this.#series.set(key, series);
    const atMs = Math.max(Math.round(timeMs), series.sentMs + 1);
    const { latest } = series;
    if (latest && atMs <= latest[0]) {
      latest[1] = value;
      return;
    }
    if (latest) keep(series, latest, Math.min(MAX_WAITING_PER_SERIES, MAX_WAITING / this.#series.size));
    series.latest = [atMs, value];
  }

  send(): void {
    for (const series of this.#series.values()) {
      const { name, unit, attributes, waiting, open, latest } = series;
      for (const [timeMs, value] of [...waiting.splice(0), ...open.splice(0), ...(latest ? [latest] : [])]) {
        this.#telemetry.metric(name, value, timeMs, { unit, attributes });
        series.sentMs = timeMs;
      }
      series.latest = undefined;
      series.stride = 1;
      series.seen = 0;
    }
  }
}
