import type { JobSource } from "@x/run-session/jobs";
import type { KnownError } from "@x/train-logs";
import { JobList } from "../session/job-list.js";
import { JobSession } from "../session/job-session.js";
import type { Clock } from "../session/poller.js";
import { hintLine, promptLine, statusLine } from "./draw/footer.js";
import { help } from "./draw/help.js";
import { boxOf, clipped, filled, resized } from "./draw/layout.js";
import { JobView } from "./job-view.js";
import { ListView } from "./list-view.js";
import { typeInto } from "./prompt.js";
import type { Size } from "./terminal.js";
import type { View } from "./view.js";

export interface AppOptions {
  clock: Clock;
  knownErrors?: readonly KnownError[] | undefined;
  color: boolean;
  saveDir: string;
  copy(text: string): void;
  onChange(): void;
  /** The user is done, or an error ends the program. */
  onEnd(error?: unknown): void;
}

const LEAST: Size = { columns: 30, rows: 8 };

/** The whole UI with no terminal: keys in, rows out. Only the view that is shown polls. */
export class App {
  readonly #source: JobSource;
  readonly #options: AppOptions;
  #view!: View;
  #listFilter = "";
  #showsHelp = false;
  #message = "";
  #hasConnected = false;

  constructor(source: JobSource, jobId: string | undefined, options: AppOptions) {
    this.#source = source;
    this.#options = options;
    if (jobId === undefined) this.#showList();
    else this.#showJob(jobId);
  }

  press(key: string): void {
    const view = this.#view;
    const wasResting = view.poller.state === "resting";
    view.poller.touch();
    this.#message = "";
    const { prompt } = view;
    if (key === "ctrl+c" || (key === "q" && !prompt && !this.#showsHelp)) this.#options.onEnd();
    else if (wasResting) return;
    else if (prompt) view.prompt = typeInto(prompt, key) ? prompt : undefined;
    else if (this.#showsHelp || key === "?") this.#showsHelp = !this.#showsHelp;
    else view.press(key);
  }

  draw({ columns, rows }: Size): string[] {
    if (columns < LEAST.columns || rows < LEAST.rows)
      return filled(["Too small. q quits.".slice(0, columns)], rows);
    const box = boxOf(columns, rows, this.#options.color);
    const view = this.#view;
    const status = statusLine(view.status(), view.poller, this.#source.idleAfterMs, box);
    const message = box.screen.wrap(this.#message, "", 3);
    const height = rows - status.length - Math.max(1, message.length);
    const body = this.#showsHelp ? help(box) : view.draw(resized(box, { height }));
    const last = view.prompt ? promptLine(view.prompt, box) : hintLine(view.hints(), box);
    return filled([...filled(body, height), ...status, ...(message.length > 0 ? message : [last])], rows).map(
      (row) => clipped(row, columns),
    );
  }

  close(): void {
    this.#view.poller.stop();
  }

  readonly #onChange = (): void => {
    const { error, updatedMs } = this.#view.poller;
    this.#hasConnected ||= updatedMs !== undefined;
    // A wrong address or token at the start is the user's to fix. Later, the same answer may be a restart.
    if (error && error.code !== "unreachable" && !this.#hasConnected) this.#options.onEnd(error);
    else this.#options.onChange();
  };

  #show(view: View): void {
    if (this.#view instanceof ListView) this.#listFilter = this.#view.filter;
    this.#view?.poller.stop();
    this.#view = view;
    view.poller.run().catch(this.#options.onEnd);
  }

  #showList(chosenId?: string): void {
    const list = new JobList(this.#source, { clock: this.#options.clock, onChange: this.#onChange });
    const view = new ListView(list, this.#source.title, (id) => this.#showJob(id));
    this.#show(Object.assign(view, { chosenId, filter: this.#listFilter }));
  }

  #showJob(id: string): JobView {
    const { clock, knownErrors, saveDir, copy, onChange, onEnd } = this.#options;
    const view = new JobView(
      new JobSession(this.#source, id, { clock, knownErrors, isSearched: true, onChange: this.#onChange }),
      {
        saveDir,
        copy,
        fail: onEnd,
        redraw: onChange,
        back: () => this.#showList(id),
        reload: () => {
          const { state } = this.#showJob(id);
          state.tab = view.state.tab;
          state.file = view.state.file;
          state.log.narrow(view.state.log.filter, view.state.log.level);
        },
        say: (message) => {
          this.#message = message;
          onChange();
        },
      },
    );
    this.#show(view);
    return view;
  }
}
