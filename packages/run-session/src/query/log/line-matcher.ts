import { createContext, Script } from "node:vm";
import { LIMITS } from "../limits.js";
import { QueryError } from "../query-error.js";
import type { LogQuery, PageLine } from "../types.js";

/** For each text, where its first match starts and ends. */
export type LineMatcher = (texts: readonly string[]) => PageLine["match"][];

/** A sound pattern takes some milliseconds for a million characters. */
const [MIN_BUDGET_MS, MS_PER_CHAR] = [500, 0.0005];
const MAX_BLOCKED_MS = 1000;

const matchAll = (pattern: RegExp, texts: readonly string[]): PageLine["match"][] =>
  texts.map((text) => {
    const found = pattern.exec(text);
    return found ? [found.index, found.index + found[0].length] : undefined;
  });

function compile({ q = "", regex, matchCase }: LogQuery): RegExp {
  if (q.length > LIMITS.searchChars)
    throw new QueryError("bad_query", `a search may be ${LIMITS.searchChars} characters long at most.`);
  try {
    // A leading .* would be tried again from each character. Lines are shown with their tabs as spaces.
    const source = regex
      ? q.replace(/^\.\*/, "^$&")
      : q.replaceAll("\t", "    ").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return new RegExp(source, matchCase ? "" : "i");
  } catch (cause) {
    const why = (cause as Error).message.replace(/^.*: /s, "").toLowerCase();
    throw new QueryError("bad_query", `the search is not a regular expression: ${why}.`, { cause });
  }
}

/** Throws a `QueryError` for a pattern that is wrong, and the matcher does for one that backtracks without end. */
export function lineMatcher(query: LogQuery): LineMatcher {
  const pattern = compile(query);
  if (!query.regex) return (texts) => matchAll(pattern, texts);
  // Only a script can be stopped in the middle of a match.
  const [script, context] = [new Script("run()"), createContext({})];
  let budgetMs = MIN_BUDGET_MS;
  return (texts) => {
    const cpu = process.cpuUsage();
    budgetMs += MS_PER_CHAR * texts.reduce((chars, { length }) => chars + length, 0);
    context.run = () => matchAll(pattern, texts);
    try {
      const matches = script.runInContext(context, { timeout: MAX_BLOCKED_MS });
      budgetMs -= process.cpuUsage(cpu).user / 1000;
      if (budgetMs >= 0) return matches;
    } catch {
      // It ran out of time, or out of stack.
    }
    throw new QueryError(
      "bad_query",
      "the regular expression takes too long. Leave out repeats within repeats, such as (a+)+.",
    );
  };
}
