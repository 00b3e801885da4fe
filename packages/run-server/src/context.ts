import type { OwnMetrics } from "./api/own-metrics.js";
import type { Store } from "./store/store.js";

/** The part of pino's interface that the server uses. */
export interface Logger {
  info(message: string): void;
  warn(message: string): void;
}

/** What every part of the server shares. */
export interface Context {
  store: Store;
  metrics: OwnMetrics;
  log: Logger;
  /** Logs a lasting trouble once a minute at most. */
  warn(key: string, message: string): void;
  now(): number;
}
