import { JobSourceError } from "@x/run-session/jobs";
import { QueryError } from "@x/run-session/query-client";

export interface TaskHost {
  /** Aborts when the job's view is left. */
  signal: AbortSignal;
  /** Shows a message until the next key. */
  say(message: string): void;
  redraw(): void;
  fail(bug: unknown): void;
}

/** Holds one piece of slow work, such as a search, while keys go on working. The next replaces it. */
export class TaskSlot {
  readonly #host: TaskHost;
  #running: { label: string; stop: AbortController } | undefined;

  constructor(host: TaskHost) {
    this.#host = host;
  }

  /** What is going on, if anything is. */
  get label(): string | undefined {
    return this.#running?.label;
  }

  /** `work` must check its signal after each wait, before it changes anything. */
  run(label: string, work: (signal: AbortSignal) => Promise<void>): void {
    this.cancel();
    const running = { label, stop: new AbortController() };
    const signal = AbortSignal.any([running.stop.signal, this.#host.signal]);
    this.#running = running;
    work(signal)
      .catch((error) => {
        if (signal.aborted) return;
        if (error instanceof JobSourceError || error instanceof QueryError) this.#host.say(error.message);
        else this.#host.fail(error);
      })
      .finally(() => {
        if (this.#running === running) this.#running = undefined;
        if (!signal.aborted) this.#host.redraw();
      });
  }

  cancel(): void {
    this.#running?.stop.abort();
    this.#running = undefined;
  }
}
