import type { Metric } from "@x/run-session/query-client";
import { type Box, listRows } from "../draw/layout.js";
import { hasWords, type Prompt } from "../prompt.js";
import { movement, within } from "../view.js";

const PAGE = 10;

/** Finds a metric by any words of its name. */
export class MetricFinder implements Prompt {
  readonly #all: () => readonly Metric[];
  readonly #choose: (metric: Metric) => void;
  #at = 0;
  readonly label = "Metric: ";
  readonly hint = "↑↓ choose, Enter charts it";
  text = "";

  constructor(all: () => readonly Metric[], choose: (metric: Metric) => void) {
    this.#all = all;
    this.#choose = choose;
  }

  /** Once something is typed, the shortest names come first, so that `loss` is above `eval_loss`. */
  get #found(): Metric[] {
    const found = this.#all().filter(({ name }) => hasWords(name, this.text));
    // A trainer's own name, such as actor/entropy, may have become a shared one.
    const last = this.text.trim().split("/").slice(1).at(-1);
    if (found.length === 0 && last) found.push(...this.#all().filter(({ name }) => hasWords(name, last)));
    return this.text ? found.sort((a, b) => a.name.length - b.name.length) : found;
  }

  onEdit(): void {
    this.#at = 0;
  }

  onKey(key: string): void {
    this.#at = within(this.#at + (movement(key, PAGE) ?? 0), this.#found.length);
  }

  onEnter(): void {
    const metric = this.#found[this.#at];
    if (metric) this.#choose(metric);
  }

  draw(box: Box): string[] {
    const found = this.#found;
    if (found.length === 0) return [box.screen.paint("  No metric matches.", "dim")];
    return listRows(box, found.length, this.#at, (at) => [
      box.screen.fit(found[at]?.name ?? "", box.width - 2, "end"),
    ]);
  }
}
