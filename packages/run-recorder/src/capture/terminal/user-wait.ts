import { stripVTControlCharacters } from "node:util";

const TAIL_BYTES = 1024;
const DEBUGGER = /(?:^|\r|\]: ?)(?:\(+(?:Pdb\+*|gdb|cuda-gdb|lldb)\)+|ipdb>|>>>|In \[\d+\]:)(?: |$)/;
const QUESTION = /(?:[?:>]|[[(]y(?:es)?\/no?[\])]) ?$/i;

/** Whether one of the job's threads is blocked on the terminal. Undefined if the system does not tell. */
export type IsReading = (threads: "main" | "any") => boolean | undefined;

/**
 * Tells whether the job waits for its user. A main thread that is blocked on the terminal does. Another thread
 * may only be listening for a key while the job hangs, so it counts after a prompt. A debugger's prompt counts by
 * itself, since mpirun or a line editor with an event loop may be doing the reading.
 */
export class UserWait {
  readonly #isReading: IsReading;
  #tail: Buffer = Buffer.alloc(0);
  /** The terminal's own echo of an answer never passes through us, so the prompt stays the last output. */
  #wasRead = false;

  constructor(isReading: IsReading) {
    this.#isReading = isReading;
  }

  see(bytes: Buffer): void {
    this.#tail = Buffer.concat([this.#tail, bytes.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    this.#wasRead = false;
  }

  isWaiting(): boolean {
    const line = stripVTControlCharacters(this.#tail.toString("utf8", this.#tail.lastIndexOf("\n") + 1));
    const isDebugger = DEBUGGER.test(line);
    const isPrompt = isDebugger || QUESTION.test(line);
    const isReading = this.#isReading(isPrompt ? "any" : "main");
    this.#wasRead ||= isReading === true;
    if (isReading === undefined) return isPrompt;
    return isReading || (isDebugger && !this.#wasRead);
  }
}
