import { PROBE_FORMAT, type RunEvent } from "@x/train-logs";

const MAX_SAVES = 1000;

export interface Save {
  /** The step that it holds, if any is known. */
  step: number | undefined;
  /** Where the job said that it was saving. Each is a guess until it is found on the disk. */
  paths: string[];
  /** The job said that it was done, or went on to another step. */
  isDone: boolean;
}

/** The words of a line that could be a path, and all that follows "to", for a path with spaces. */
function pathsIn(text: string): string[] {
  const words = text.split(/[\s"'`=,()[\]]+/).filter((word) => /\/|\w\.\w|[-_]\d/.test(word));
  const rest = /(?: to| at| in|:) +(\S.*)/.exec(text)?.[1]?.trim();
  return [...(rest ? [rest] : []), ...words].map((path) => path.replace(/[.:;]+$/, "")).filter(Boolean);
}

/** The saves that a run's events show. */
export class SaveLog {
  readonly saves: Save[] = [];
  /** Whether the trainer's steps went back within one start, as a count by epoch does. */
  countsAgain = false;
  /** The saves of this attempt that have begun and not ended, by whether the probe told of them. */
  #open = new Map<boolean, Save>();
  #steps = new Map<boolean, number>();

  add(event: RunEvent): void {
    const isProbe = event.source?.format === PROBE_FORMAT;
    if (event.type === "observation" && event.of === "restart") {
      this.#open.clear();
      this.#steps.clear();
    } else if (event.type === "progress") this.#addStep(event.step, isProbe, event.bar?.tentative === true);
    else if (event.type === "start" && !isProbe) this.#steps.delete(false);
    else if (event.type === "activity" && event.kind === "checkpoint_save") {
      const begun = event.edge === "end" ? this.#open.get(isProbe) : undefined;
      const step = event.step ?? this.#steps.get(false) ?? this.#steps.get(true);
      const save = begun ?? { step, paths: [], isDone: false };
      save.paths.push(...(isProbe ? (event.path === undefined ? [] : [event.path]) : pathsIn(event.at.text)));
      save.isDone = event.edge === "end";
      if (save.isDone) this.#open.delete(isProbe);
      else this.#open.set(isProbe, save);
      // What is saved before the first step is data, or the model as it came.
      if (!begun && step !== undefined && this.saves.push(save) > MAX_SAVES) this.saves.splice(1, 1);
    }
  }

  #addStep(step: number, isProbe: boolean, isTentative: boolean): void {
    const [open, before] = [this.#open.get(isProbe), this.#steps.get(isProbe)];
    // A bar may draw the step that is being saved only after the save's own line.
    if (open && step > (open.step ?? Infinity)) {
      open.isDone = true;
      this.#open.delete(isProbe);
    }
    this.countsAgain ||= !isProbe && !isTentative && step <= 1 && (before ?? 0) > 2;
    this.#steps.set(isProbe, step);
  }
}
