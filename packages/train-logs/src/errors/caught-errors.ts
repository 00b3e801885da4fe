import { type Line, speakerOf } from "../lines/line.js";
import type { Lookback } from "../lines/line-reader.js";
import type { Message } from "./judge-line.js";
import { isErrorLine } from "./tracebacks.js";

const GOES_ON = /(?:^|[-:,.;\]] )(?:retrying|will retry|skipping|continuing|ignoring|falling back)\b/i;
const MAX_CHAIN = 20;

/**
 * Finds tracebacks that the job printed itself and says that it goes on from. Only the lines next to one count:
 * a job that dies prints its buffered output after the traceback.
 */
export class CaughtErrors {
  readonly #lookback: Lookback;
  /** The latest chain of errors, while none of them is known to have ended its process. */
  #chain: Message[] = [];

  constructor(lookback: Lookback) {
    this.#lookback = lookback;
  }

  /** Takes each message after it was told. Gives the errors that it shows to have been caught. */
  read(message: Message): Message[] {
    const { line, text, raised } = message;
    const last = this.#chain.at(-1);
    if (!raised) {
      const isNext = last && line.number === last.line.number + 1;
      return isNext && saysItGoesOn({ ...line, text }, last.line) ? this.#survive() : [];
    }
    const earlier = raised.chained && this.#chain.length < MAX_CHAIN ? this.#chain : [];
    // PyTorch puts the rank only before a traceback that nothing caught.
    const mayBeCaught = raised.fate === "unknown" && line.rank === null && line.actor === "";
    this.#chain = mayBeCaught ? [...earlier, message] : [];
    if (!mayBeCaught) return [];
    const [before] = this.#lookback.linesBefore(line.number - raised.firstLine + 1);
    const isAnnounced = before?.number === raised.firstLine - 1 && saysItGoesOn(before, line);
    return isAnnounced || earlier[0]?.raised?.fate === "survived" ? this.#survive() : [];
  }

  #survive(): Message[] {
    const caught = this.#chain.filter(({ raised }) => raised?.fate === "unknown");
    for (const { raised } of caught) if (raised) raised.fate = "survived";
    return caught;
  }
}

const saysItGoesOn = (line: Line, error: Line): boolean =>
  GOES_ON.test(line.text.slice(0, 500)) && !isErrorLine(line.text) && speakerOf(line) === speakerOf(error);
