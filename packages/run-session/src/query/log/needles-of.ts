import type { LogQuery } from "../types.js";

const MIN_CHARS = 3;
/** One piece of a regular expression, and the quantifier after it. */
const PIECE = /(\\.|\[(?:\\.|[^\]\\])*\]|[^\\])([?*+]|\{\d[\d,]*\})?/gs;
const LITERAL = /^[\w-]$/;
/** Text that showing a line can add to it. */
const isMadeUp = (word: string): boolean =>
  "truncated".includes(word.toLowerCase()) || /^(?:x[\da-f]{2}|u[\da-f]{2})/i.test(word);

/** For each alternative at the top level, the words that it cannot match without. */
function wordsOfRegex(source: string): string[][] {
  const alternatives = [""];
  let depth = 0;
  for (const [, piece = "", quantifier] of source.matchAll(PIECE)) {
    // The characters after such an escape belong to it.
    if (/^\\[ckux\d]$/.test(piece)) return [[]];
    depth += piece === "(" ? 1 : piece === ")" ? -1 : 0;
    if (depth === 0 && piece === "|") alternatives.push("");
    else
      alternatives[alternatives.length - 1] +=
        depth === 0 && !quantifier && LITERAL.test(piece) ? piece : " ";
  }
  return alternatives.map((text) => text.split(" "));
}

/** A pattern of plain words, one of which is in every line that the search matches. Undefined if none is known. */
export function needlesOf({ q = "", regex }: LogQuery): RegExp | undefined {
  const needles = (regex ? wordsOfRegex(q) : [q.split(/[^\w-]+/)]).map(
    (words) =>
      words
        .filter((word) => word.length >= MIN_CHARS && !isMadeUp(word))
        .sort((a, b) => b.length - a.length)[0],
  );
  return needles.every(Boolean) ? new RegExp(needles.join("|"), "i") : undefined;
}
