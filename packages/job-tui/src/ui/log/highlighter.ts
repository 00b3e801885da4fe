import { type LineMatcher, lineMatcher, QueryError } from "@x/run-session/query";

export interface Pattern {
  q: string;
  regex: boolean;
}

type Range = [start: number, end: number];

const MAX_RANGES = 20;
const MAX_REMEMBERED = 1000;
/** These look at what precedes a match, so the rest of a line cannot be matched on its own. */
const LOOKS_BACK = /(?<!\[)\^|\\[bB]|\(\?<[=!]/;

/** Where a search's matches are in the lines on the screen, by the search's own matcher. */
export class Highlighter {
  readonly #known = new Map<string, Range[]>();
  readonly #rounds: number;
  #matcher: LineMatcher | undefined;

  constructor(pattern: Pattern) {
    this.#matcher = lineMatcher(pattern);
    this.#rounds = pattern.regex && LOOKS_BACK.test(pattern.q) ? 1 : MAX_RANGES;
  }

  rangesIn(texts: readonly string[]): Range[][] {
    if (this.#known.size > MAX_REMEMBERED) this.#known.clear();
    let open = [...new Set(texts)].filter((text) => !this.#known.has(text));
    for (const text of open) this.#known.set(text, []);
    const endOf = (text: string): number => this.#known.get(text)?.at(-1)?.[1] ?? 0;
    for (let round = 0; round < this.#rounds && open.length > 0; round++) {
      const matches = this.#match(open.map((text) => text.slice(endOf(text))));
      open = open.filter((text, at) => {
        const [match, from] = [matches[at], endOf(text)];
        if (match) this.#known.get(text)?.push([from + match[0], from + match[1]]);
        return match && match[1] > match[0];
      });
    }
    return texts.map((text) => this.#known.get(text) ?? []);
  }

  #match(texts: string[]): ReturnType<LineMatcher> {
    try {
      return this.#matcher?.(texts) ?? [];
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      this.#matcher = undefined;
      return [];
    }
  }
}

/** A row that starts at `offset` in its line, with the ranges in inverse video, which needs no colour. */
export function highlighted(row: string, offset: number, ranges: readonly Range[]): string {
  let [text, done] = ["", 0];
  for (const [start, end] of ranges) {
    const [from, to] = [Math.max(done, start - offset), Math.min(row.length, end - offset)];
    if (from >= to) continue;
    text += `${row.slice(done, from)}\x1b[7m${row.slice(from, to)}\x1b[27m`;
    done = to;
  }
  return text + row.slice(done);
}
