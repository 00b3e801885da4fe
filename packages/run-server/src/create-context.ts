import { printable } from "@x/user-text";
import { OwnMetrics } from "./api/own-metrics.js";
import type { Context } from "./context.js";
import type { Settings } from "./settings.js";
import { openStore } from "./store/store.js";

const REPEAT_AFTER_MS = 60_000;
const MAX_WARNINGS = 1000;

export async function createContext({
  dataDir,
  maxSeries,
  maxQueueBytes,
  minFreeBytes,
  env,
  log,
  now,
}: Settings): Promise<Context> {
  const metrics = new OwnMetrics();
  const warnedMs = new Map<string, number>();
  function warn(key: string, message: string): void {
    if (now() - (warnedMs.get(key) ?? -Infinity) < REPEAT_AFTER_MS) return;
    if (warnedMs.size >= MAX_WARNINGS) warnedMs.clear();
    warnedMs.set(key, now());
    log.warn(printable(message));
  }
  function onQueueDrop(): void {
    metrics.count("dropped", 1, "queue_full");
    warn("queue", "the forwarding queue is full, so its oldest requests are dropped");
  }
  const isInPod = !!env.KUBERNETES_SERVICE_HOST;
  const store = await openStore(dataDir, { maxSeries, maxQueueBytes, onQueueDrop, minFreeBytes, isInPod });
  return { store, metrics, log, warn, now };
}
