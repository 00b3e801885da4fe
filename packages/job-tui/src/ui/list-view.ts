import type { Job } from "@x/run-session/jobs";
import { plural } from "@x/run-view";
import type { JobList } from "../session/job-list.js";
import type { Poller } from "../session/poller.js";
import type { Hint } from "./draw/footer.js";
import { jobRows, jobTable } from "./draw/job-table.js";
import { type Box, resized } from "./draw/layout.js";
import { hasWords, type Prompt } from "./prompt.js";
import { movement, type View, within } from "./view.js";

export class ListView implements View {
  readonly #list: JobList;
  readonly #title: string;
  readonly #open: (id: string) => void;
  #page = 10;
  #table: { all: unknown; of: string; rows: string[][] } | undefined;
  /** By id, so that a reload does not move the choice to another job. */
  chosenId: string | undefined;
  filter = "";
  prompt: Prompt | undefined;

  constructor(list: JobList, title: string, open: (id: string) => void) {
    this.#list = list;
    this.#title = title;
    this.#open = open;
  }

  get poller(): Poller {
    return this.#list.poller;
  }

  #shown(): { jobs: Job[]; chosen: number } {
    const jobs = (this.#list.jobs ?? []).filter(
      ({ id, name, status, state, kind, config, cause, reason, loss }) =>
        hasWords([id, name, status, state, kind, config, cause, reason, loss].join(" "), this.filter),
    );
    return {
      jobs,
      chosen: Math.max(
        0,
        jobs.findIndex(({ id }) => id === this.chosenId),
      ),
    };
  }

  status(): string[] {
    const { jobs, unread, cut } = this.#list;
    if (!jobs) return [this.#title];
    const count = `${this.filter ? `${this.#shown().jobs.length} of ` : ""}${plural(jobs.length, "job")}`;
    return [count, cut, this.filter && `/${this.filter}`, unread > 0 ? `reading ${unread} more` : ""];
  }

  hints(): Hint[] {
    return [
      ["↑↓", "move"],
      ["Enter", "open"],
      this.filter ? ["Esc", "clear"] : ["/", "filter"],
      ["r", "reload"],
    ];
  }

  draw(box: Box): string[] {
    const { screen, width, height } = box;
    const { jobs, chosen } = this.#shown();
    this.#page = Math.max(1, height - 7);
    const [all, of] = [this.#list.jobs, `${width} ${this.filter}`];
    if (!this.#table || this.#table.all !== all || this.#table.of !== of)
      this.#table = { all, of, rows: jobTable(jobs, width - 2) };
    const none = !all ? "Loading…" : this.filter ? "No job matches." : "There are no jobs yet.";
    return [
      `${screen.paint("Jobs", "bold")}  ${screen.paint(screen.fit(this.#title, width - 6, "end"), "dim")}`,
      "",
      ...(jobs.length > 0
        ? jobRows(jobs, this.#table.rows, chosen, resized(box, { height: height - 2 }))
        : [`  ${none}`]),
    ];
  }

  press(key: string): void {
    const { jobs, chosen } = this.#shown();
    const move = movement(key, this.#page);
    if (move !== undefined) this.chosenId = jobs[within(chosen + move, jobs.length)]?.id;
    else if (key === "return" && jobs[chosen]) this.#open(jobs[chosen].id);
    else if (key === "escape") this.filter = "";
    else if (key === "r") this.poller.pollNow();
    else if (key === "/") this.#askForFilter();
  }

  #askForFilter(): void {
    const onEdit = (text: string): void => {
      this.filter = text;
    };
    this.prompt = {
      label: "/",
      text: this.filter,
      hint: "Enter keeps it, Esc clears it",
      onEdit,
      onEscape: () => onEdit(""),
      onKey: (key) => this.press(key),
    };
  }
}
