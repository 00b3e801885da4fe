/** Such as `3/25` or `3 of 25`, and no date or path. */
const COUNTER = /(?<![\d/.])(\d{1,12}) ?(?:\/|of) ?(\d{1,12})(?![\d/])/g;
const WAITING = /retr[yi]|attempt|wait|timeout/i;
const MAX_COUNTERS = 1000;

/** Follows the counts that a job prints between two steps, as a hand-written evaluation does. */
export class Counters {
  /** By the line's first word, the counter's place in the line and its total. */
  readonly #highest = new Map<string, number>();

  /** Whether any count is higher than it has been. One that goes round and round is progress only once. */
  advance(text: string): boolean {
    let hasAdvanced = false;
    for (const line of text.split(/[\r\n]/).filter((each) => !WAITING.test(each))) {
      for (const [place, [, count, total]] of [...line.matchAll(COUNTER)].entries()) {
        const name = `${/[a-z]+/i.exec(line)} ${place} ${total}`;
        const highest = this.#highest.get(name);
        if (Number(count) > Number(total) || Number(count) <= (highest ?? -1)) continue;
        if (this.#highest.size >= MAX_COUNTERS) this.reset();
        this.#highest.set(name, Number(count));
        hasAdvanced ||= highest !== undefined;
      }
    }
    return hasAdvanced;
  }

  reset(): void {
    this.#highest.clear();
  }
}
