import { backoffMs, sleep } from "@x/http-retry";
import { postAlert } from "./post-alert.js";
import { type Alert, toPayload } from "./word-alert.js";

const MAX_WAITING = 50;
const MAX_WAIT_MS = 60_000;
const MAX_SERVER_ERRORS = 3;

/** Posts one run's alerts in order, and holds them in memory through an outage. */
export class Webhook {
  readonly #url: URL;
  readonly #run: { id: string; name: string };
  readonly #env: NodeJS.ProcessEnv;
  readonly #warn: (message: string) => void;
  readonly #waiting: string[] = [];
  readonly #warned = new Set<string>();
  #sending: Promise<void> | undefined;
  #hurry = new AbortController();
  #count = 0;

  constructor(
    url: string,
    run: { id: string; name: string },
    env: NodeJS.ProcessEnv,
    warn: (message: string) => void,
  ) {
    this.#url = new URL(url);
    this.#run = run;
    this.#env = env;
    this.#warn = warn;
  }

  post(alert: Alert): void {
    const { payload } = toPayload(this.#run, `${alert.kind}:${++this.#count}`, alert);
    if (this.#waiting.push(payload) > MAX_WAITING) this.#waiting.splice(1, 1);
    this.#hurry.abort();
    this.#sending ??= this.#drain();
  }

  /** Waits that long for what is left, and warns of what was not sent. */
  async close(limitMs: number): Promise<void> {
    await Promise.race([this.#sending, sleep(limitMs, { ref: false })]);
    const { length } = this.#waiting.splice(0);
    if (length > 0) this.#warn(`the webhook did not get ${length === 1 ? "1 alert" : `${length} alerts`}.`);
  }

  async #drain(): Promise<void> {
    for (let failures = 0; this.#waiting[0] !== undefined; ) {
      this.#hurry = new AbortController();
      const result = await postAlert(this.#url, this.#waiting[0], this.#env);
      const isPassing =
        result.kind === "failure" && (result.error.status ?? 0) >= 500 && failures < MAX_SERVER_ERRORS;
      if (result.kind === "retryable" || isPassing) {
        this.#warnOnce(`cannot send to the webhook, and will keep trying: ${result.error.message}`);
        const askedMs = result.kind === "retryable" ? result.retryAfterMs : undefined;
        const waitMs = askedMs ?? backoffMs(++failures, { initialDelayMs: 250, maxDelayMs: MAX_WAIT_MS });
        // A new alert is worth a try at once, unless the server has said how long to wait.
        const signal = askedMs === undefined ? this.#hurry.signal : undefined;
        await sleep(Math.min(Math.max(waitMs, 100), MAX_WAIT_MS), { signal, ref: false }).catch(() => {});
        continue;
      }
      if (result.kind === "failure") this.#warnOnce(`the webhook refused an alert: ${result.error.message}`);
      failures = 0;
      this.#waiting.shift();
    }
    this.#sending = undefined;
  }

  #warnOnce(message: string): void {
    if (!this.#warned.has(message)) this.#warn(message);
    this.#warned.add(message);
  }
}
