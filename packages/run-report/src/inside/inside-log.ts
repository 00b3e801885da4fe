import type { EventOrigin, Evidence, InsideEvent, RunEvent } from "@x/train-logs";
import { isSecret, MASK } from "@x/user-text";
import type { Trouble } from "../attempts/attempt.js";
import { addTrouble } from "../attempts/troubles.js";
import type { Report, TimeReport } from "../report.js";
import { Job } from "../run/job.js";
import type { Storage } from "../series/storage.js";
import type { TimedSeries } from "../series/timed-series.js";
import { round, sum } from "../statistics.js";
import { curvesOf, HostLog } from "./host-log.js";
import type { GpuReport } from "./inside-report.js";
import { priceGpus } from "./price-gpus.js";
import { RankLog } from "./rank-log.js";

/** The others still count in the findings and the totals. */
const MAX_HOSTS_WITH_CURVES = 16;
const MAX_NOTES = 20;

/** All that `xtrain run`'s probe and sampler said, on every node. */
export class InsideLog {
  readonly ranks: Map<number, RankLog> = new Map();
  readonly hosts: Map<string, HostLog> = new Map();
  readonly config: Map<string, string | number | boolean> = new Map();
  /** The uncaught exceptions of all the ranks. */
  readonly troubles: Trouble[] = [];
  /** Why each part of the probe stopped. */
  readonly off: Map<string, { reason: string; at: Evidence }> = new Map();
  configAt: Evidence | undefined;
  readonly #storage: Storage;
  readonly #timed: TimedSeries;
  /** By file, with the rank whose steps it tells. */
  readonly #nodes = new Map<string, { job: Job; rank: number }>();
  readonly #curveSuffixes = new Map<string, string>();
  readonly #restarts: RunEvent[] = [];
  #price: number | undefined;

  constructor(storage: Storage, timed: TimedSeries) {
    this.#storage = storage;
    this.#timed = timed;
  }

  /** The steps and values of the lowest rank. */
  get job(): Job | undefined {
    return [...this.#nodes.values()].sort((a, b) => a.rank - b.rank)[0]?.job;
  }

  add(event: RunEvent, recordIndex: number): void {
    if (event.type === "inside") this.#addInside(event);
    else if (event.type === "trouble") addTrouble(this, event);
    else {
      const node = this.#nodes.get(event.at.file) ?? { job: new Job(this.#storage), rank: Infinity };
      if (!this.#nodes.has(event.at.file)) for (const restart of this.#restarts) node.job.add(restart, -1);
      this.#nodes.set(event.at.file, node);
      if (event.type === "row") node.rank = Math.min(node.rank, event.source?.rank ?? 0);
      if (event.type === "plan") this.config.set("world_size", event.worldSize ?? 1);
      node.job.add(event, recordIndex);
    }
  }

  addRestart(event: RunEvent): void {
    this.#restarts.push(event);
    for (const { job } of this.#nodes.values()) job.add(event, -1);
  }

  report(time: TimeReport): Pick<Report, "ranks" | "config" | "gpus"> {
    const all = [...this.ranks.values()].map((rank) => rank.report()).sort((a, b) => a.rank - b.rank);
    // A launcher may have a rank of its own.
    const ranks = all.some(({ steps }) => steps > 0) ? all : [];
    const gpus = this.#gpus(time);
    const config = Object.fromEntries([...this.config].sort(([a], [b]) => (a < b ? -1 : 1)));
    return {
      ...(ranks.length > 0 && { ranks }),
      ...(this.config.size > 0 && { config }),
      ...(gpus && { gpus: this.#price ? priceGpus(gpus, this.#price) : gpus }),
    };
  }

  #gpus({ wallSeconds, buckets }: TimeReport): GpuReport | undefined {
    const logs = [...this.hosts.values()].flatMap(({ name, gpus }) =>
      [...gpus.values()].map((gpu) => ({ name, gpu })),
    );
    if (logs.length === 0 || wallSeconds === null) return undefined;
    const lost = sum([buckets.down, buckets.lost_work, buckets.stall].map((each) => each?.seconds ?? 0));
    const hours = (logs.length * wallSeconds) / 3600;
    return {
      count: logs.length,
      hours: round(hours, 6),
      idleHours: round(Math.min(hours, sum(logs.map(({ gpu }) => gpu.seconds.idle)) / 3600), 6),
      lostHours: round((logs.length * lost) / 3600, 6),
      devices: logs.map(({ name, gpu }) => gpu.report(name)),
    };
  }

  #addInside(event: InsideEvent & EventOrigin): void {
    const { at } = event;
    const timeMs = event.timeMs ?? 0;
    if (event.of === "step") {
      this.#rankOf(event.rank, event.host).add(event, timeMs, at);
      this.#hostOf(event.host).step = event.step;
    } else if (event.of === "sample") {
      this.#hostOf(event.host).add(event, timeMs, at);
      for (const each of event.ranks) this.#rankOf(each.rank, event.host).addSample(each);
      this.#addCurves(event.host, event.seconds, curvesOf(event));
    } else if (event.of === "settings") {
      for (const [name, value] of Object.entries(event.values))
        this.config.set(name, isSecret(name, String(value)) ? MASK : value);
      if ("versions.python" in event.values) this.configAt = { ...at, text: "" };
    } else if (event.of === "price") this.#price = event.perGpuHour;
    else if (event.of === "off" && this.off.size < MAX_NOTES && !this.off.has(event.part))
      this.off.set(event.part, { reason: event.reason, at });
  }

  #addCurves(host: string, seconds: number, points: [name: string, value: number][]): void {
    const suffixes = this.#curveSuffixes;
    if (!suffixes.has(host) && suffixes.size < MAX_HOSTS_WITH_CURVES)
      suffixes.set(host, suffixes.size === 0 ? "" : `@${host}`);
    const suffix = suffixes.get(host);
    if (suffix === undefined) return;
    const [names, numbers] = [points.map(([name]) => name + suffix), points.map(([, value]) => value)];
    this.#timed.add({ seconds, names, numbers });
  }

  #rankOf(rank: number, host: string): RankLog {
    if (!this.ranks.has(rank)) this.ranks.set(rank, new RankLog(rank, host));
    return this.ranks.get(rank) as RankLog;
  }

  #hostOf(name: string): HostLog {
    if (!this.hosts.has(name)) this.hosts.set(name, new HostLog(name));
    return this.hosts.get(name) as HostLog;
  }
}
