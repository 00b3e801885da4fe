const MIN_REST_MS = 250;
const MAX_REST_MS = 10_000;
/** An open page keeps the server busy for at most a fifth of the time with one question. */
const REST_PER_COST = 4;

export interface Refresher {
  /** Runs the work as soon as the last has ended and rested. Many calls meanwhile are one. */
  ask(): void;
  stop(): void;
}

export function createRefresher(work: () => Promise<void>): Refresher {
  let [isBusy, isDue, isStopped] = [false, false, false];
  async function run(): Promise<void> {
    isBusy = true;
    while (isDue && !isStopped) {
      isDue = false;
      const startMs = Date.now();
      await work();
      const restMs = Math.min(MAX_REST_MS, Math.max(MIN_REST_MS, REST_PER_COST * (Date.now() - startMs)));
      await new Promise((resolve) => setTimeout(resolve, restMs));
    }
    isBusy = false;
  }
  return {
    ask() {
      isDue = true;
      if (!isBusy) void run();
    },
    stop() {
      isStopped = true;
    },
  };
}
