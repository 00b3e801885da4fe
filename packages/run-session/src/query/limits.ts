/** A query past one of these is refused before any run is read. */
export const LIMITS = {
  /** Of one series. */
  points: 100_000,
  /** Runs times names times `points`, in one request. */
  pointsInAll: 2_000_000,
  runs: 1000,
  names: 100,
  lines: 5000,
  contextLines: 20,
  searchChars: 1000,
  tags: 32,
  tagChars: 64,
  noteChars: 10_000,
} as const;

export const DEFAULT_POINTS = 2000;
export const DEFAULT_LINES = 200;
export const HEARTBEAT_MS = 1500;
