import type { Evidence, GpuSample, HostSample } from "@x/train-logs";
import { mean, round, sum } from "../statistics.js";
import type { GpuDevice } from "./inside-report.js";
import { Trend } from "./trend.js";

export const IDLE_PERCENT = 5;

const most = (a: number | undefined, b: number | undefined): number | undefined =>
  a === undefined || b === undefined ? (a ?? b) : Math.max(a, b);

/** One GPU's samples, each weighed by the time since the one before. */
export class GpuLog {
  readonly seconds = { all: 0, idle: 0, throttled: 0 };
  /** The same from the job's first step on. */
  readonly training = { all: 0, idle: 0 };
  readonly first: GpuSample;
  throttle: GpuSample["throttle"];
  readonly #sums = { utilPercent: 0, watts: 0 };
  readonly #peaks: Pick<GpuSample, "memoryBytes" | "celsius" | "eccErrors"> = {};
  /** Since the last step. It counts as training once another step follows. */
  #unsure = { all: 0, idle: 0 };
  #step: number | undefined;

  constructor(first: GpuSample) {
    this.first = first;
  }

  add(gpu: GpuSample, seconds: number, step: number | undefined): void {
    const idle = (gpu.utilPercent ?? 100) < IDLE_PERCENT ? seconds : 0;
    this.seconds.all += seconds;
    this.seconds.idle += idle;
    if (this.#step !== undefined)
      this.#unsure = { all: this.#unsure.all + seconds, idle: this.#unsure.idle + idle };
    if (step !== this.#step) {
      this.training.all += this.#unsure.all;
      this.training.idle += this.#unsure.idle;
      [this.#unsure, this.#step] = [{ all: 0, idle: 0 }, step];
    }
    // A GPU that works hard sits at its power limit, and is meant to.
    if (gpu.throttle && gpu.throttle !== "power") {
      this.seconds.throttled += seconds;
      this.throttle = gpu.throttle;
    }
    for (const key of ["utilPercent", "watts"] as const) this.#sums[key] += (gpu[key] ?? 0) * seconds;
    for (const key of ["memoryBytes", "celsius", "eccErrors"] as const)
      this.#peaks[key] = most(this.#peaks[key], gpu[key]);
  }

  report(host: string): GpuDevice {
    const { first } = this;
    const seconds = this.seconds.all || 1;
    const meanOf = (key: "utilPercent" | "watts"): number | undefined =>
      first[key] === undefined ? undefined : Math.round(this.#sums[key] / seconds);
    const { memoryBytes, celsius, eccErrors } = this.#peaks;
    return {
      host,
      index: first.index,
      name: first.name,
      meanUtilPercent: meanOf("utilPercent"),
      peakMemoryBytes: memoryBytes,
      totalMemoryBytes: first.totalBytes,
      meanPowerWatts: meanOf("watts"),
      peakCelsius: celsius,
      throttledShare: round(this.seconds.throttled / seconds, 3),
      eccErrors: eccErrors === undefined ? undefined : eccErrors - (first.eccErrors ?? 0),
    };
  }
}

/** What the sampler saw on one node. */
export class HostLog {
  readonly name: string;
  readonly gpus: Map<number, GpuLog> = new Map();
  /** Free bytes, by path. */
  readonly disks: Map<string, Trend> = new Map();
  availableBytes: number | undefined;
  at: Evidence | undefined;
  /** The latest of any of its ranks. */
  step: number | undefined;
  #seconds = 0;

  constructor(name: string) {
    this.name = name;
  }

  add(sample: HostSample, timeMs: number, at: Evidence): void {
    const seconds = Math.max(0, sample.seconds - this.#seconds);
    [this.#seconds, this.at] = [sample.seconds, at];
    // Once the ranks have gone, their memory is free again.
    if (sample.ranks.length > 0) this.availableBytes = sample.availableBytes;
    const shm =
      sample.shmFreeBytes === undefined ? [] : [{ path: "/dev/shm", freeBytes: sample.shmFreeBytes }];
    for (const { path, freeBytes } of [...sample.disks, ...shm]) {
      if (!this.disks.has(path)) this.disks.set(path, new Trend());
      this.disks.get(path)?.add({ timeMs, step: this.step ?? 0, value: freeBytes });
    }
    for (const gpu of sample.gpus) {
      if (!this.gpus.has(gpu.index)) this.gpus.set(gpu.index, new GpuLog(gpu));
      this.gpus.get(gpu.index)?.add(gpu, seconds, this.step);
    }
  }
}

/** A sample as one point on each of a node's curves. */
export function curvesOf(sample: HostSample): [name: string, value: number][] {
  const { ranks, gpus, disks } = sample;
  const over = <Item>(
    items: Item[],
    key: keyof Item,
    join: (all: number[]) => number,
  ): number | undefined => {
    const all = items.map((item) => item[key]).filter((each) => typeof each === "number") as number[];
    return all.length > 0 ? join(all) : undefined;
  };
  return Object.entries({
    "host/rss_bytes": over(ranks, "rssBytes", sum),
    "host/cpu_percent": over(ranks, "cpuPercent", sum),
    "host/available_bytes": sample.availableBytes,
    "host/disk_free_bytes": over(disks, "freeBytes", (all) => Math.min(...all)),
    "host/shm_free_bytes": sample.shmFreeBytes,
    "gpu/util_percent": over(gpus, "utilPercent", mean),
    "gpu/memory_bytes": over(gpus, "memoryBytes", (all) => Math.max(...all)),
    "gpu/power_watts": over(gpus, "watts", sum),
    "gpu/celsius": over(gpus, "celsius", (all) => Math.max(...all)),
  }).filter((pair): pair is [string, number] => pair[1] !== undefined);
}
