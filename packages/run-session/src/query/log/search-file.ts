import { rankOfLine } from "@x/train-logs";
import { rankOfFile } from "../../find/file-names.js";
import type { IndexedLine, LineIndex } from "./line-index.js";
import type { LineMatcher } from "./line-matcher.js";

export interface FileSearch {
  matcher: LineMatcher;
  /** Lines are passed over unless one near them holds this. */
  needles: RegExp | undefined;
  isTrusted: boolean;
  rank: number | undefined;
  context: number;
  first: number;
  last: number;
  backward: boolean;
  signal: AbortSignal | undefined;
}

/** A match, and it among its lines of context. */
export interface Hit {
  line: IndexedLine;
  around: IndexedLine[];
}

/** The next match is often near, so a search starts with a small block. */
const [FIRST_BLOCK_LINES, MAX_BLOCK_LINES] = [500, 4000];

/** The matches in one log, in the order of the search. It sees only masked text, so it cannot find out a secret. */
export async function* searchFile(index: LineIndex, search: FileSearch): AsyncGenerator<Hit> {
  const { matcher, rank, context, backward, signal } = search;
  const [count, fileRank] = [index.count, rankOfFile(index.bytes.name)];
  const find = (text: string): number | undefined => matcher([text])[0]?.[0];
  // In a container's log, finished lines of the other stream may follow it.
  const unfinished = search.last > count - FIRST_BLOCK_LINES ? await index.unfinished({ find }) : undefined;
  let [first, last] = [Math.max(search.first, index.firstLine), Math.min(search.last, count + 1)];
  for (let size = FIRST_BLOCK_LINES; first <= last; size = Math.min(2 * size, MAX_BLOCK_LINES)) {
    const [from, to] = backward
      ? [Math.max(first, last - size + 1), last]
      : [first, Math.min(last, first + size - 1)];
    [first, last] = backward ? [first, from - 1] : [to + 1, last];
    if (search.needles && !(await index.mayHold(search.needles, from, to, search))) continue;
    let lines = await index.between(from - context, to + context, { signal, find });
    if (unfinished && to + context >= unfinished.line && from - context <= unfinished.line)
      lines = [...lines, unfinished].sort((a, b) => a.line - b.line);
    if (rank !== undefined) lines = lines.filter(({ text }) => (rankOfLine(text) ?? fileRank) === rank);
    const hits = matcher(lines.map(({ text }) => text)).flatMap((match, at): Hit[] => {
      const line = lines[at] as IndexedLine;
      if (!match || line.line < from || line.line > to) return [];
      const near = lines.slice(Math.max(0, at - context), at + context + 1);
      return [
        {
          line: { ...line, match },
          around: near.filter((each) => Math.abs(each.line - line.line) <= context),
        },
      ];
    });
    yield* backward ? hits.reverse() : hits;
  }
}
