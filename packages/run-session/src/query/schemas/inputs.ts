import { z } from "zod";
import { DEFAULT_LINES, DEFAULT_POINTS, LIMITS } from "../limits.js";
import { QueryError } from "../query-error.js";
import { FIELD_NAMES } from "../runs/columns.js";
import type { LogQuery, ManySeriesQuery, RunNotes, RunsQuery, SeriesQuery, Verdict } from "../types.js";

/** An object's schema that can be picked from and extended. */
export type Fields<Shape> = z.ZodObject<{ [Key in keyof Required<Shape>]: FieldOf<Shape, Key> }>;
type FieldOf<Shape, Key extends keyof Shape> = undefined extends Shape[Key]
  ? z.ZodOptional<z.ZodType<Exclude<Shape[Key], undefined>>>
  : z.ZodType<Shape[Key]>;

const whole = (least: number, most: number = Number.MAX_SAFE_INTEGER): z.ZodNumber => {
  const error = `must be a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ""}`;
  return z.number({ error }).int({ error }).min(least, { error }).max(most, { error });
};
const text = (most: number): z.ZodString =>
  z
    .string({ error: "must be given, as text" })
    .max(most, { error: `may be ${most} characters long at most` });
const list = <Item>(item: z.ZodType<Item>, least: number, most: number): z.ZodArray<z.ZodType<Item>> => {
  const error = `must be a list of ${least} to ${most}`;
  return z.array(item, { error }).min(least, { error }).max(most, { error });
};
const oneOf = <const Word extends string>(...words: [Word, ...Word[]]): z.ZodType<Word> =>
  z.enum(words, { error: `must be one of ${words.join(", ")}` });
const flag = z.boolean({ error: "must be true or false" }).optional();
const number = z.number({ error: "must be a number" }).optional();
const name = text(4096);

export const verdict: z.ZodType<Verdict> = oneOf("running", "stalled", "succeeded", "failed", "unknown");

export const runsQuery: Fields<RunsQuery> = z.object({
  run: list(name, 0, LIMITS.runs).optional().describe("Only the runs with these ids."),
  q: text(LIMITS.searchChars)
    .optional()
    .describe(
      "Words that must all be in a run's name, id, status, cause, tags, note or settings (as name=value).",
    ),
  status: list(verdict, 0, 5).optional().describe("Only runs with one of these verdicts."),
  tag: list(name, 0, LIMITS.tags).optional().describe("Only runs with all of these tags."),
  cause: name
    .optional()
    .describe("Only runs that failed of this: a catalogue id, its first part (nccl), or a kind (cuda_oom)."),
  where: list(name, 0, 32)
    .optional()
    .describe("Conditions on columns, such as loss<0.5 or lr=1e-5, with =, !=, <, <=, > or >=."),
  sort: name
    .optional()
    .describe(
      `A column, lowest first; with - before it, highest first. Columns are a metric's last value (loss), its best (best_loss), a setting (args.lr, or lr), and ${FIELD_NAMES.join(", ")}. NaN and unknown values come last. Default: the latest run first.`,
    ),
  limit: whole(1).optional().describe("The most runs to give."),
  settings: oneOf("differing", "all", "none")
    .optional()
    .describe("Which settings to give. Default: those that differ among the runs that are given."),
});

export const reportQuery: Fields<{ series?: "all" | "none" | undefined }> = z.object({
  series: oneOf("all", "none").optional().describe("With none, series and time.byStep are empty."),
});

const window = {
  from: number.describe("The first step, inclusive. Where x is time, in seconds."),
  to: number.describe("The last step, inclusive. Where x is time, in seconds."),
  points: whole(1, LIMITS.points)
    .optional()
    .describe(`A window that holds more points is thinned to at most this many. Default ${DEFAULT_POINTS}.`),
  x: oneOf("step", "time")
    .optional()
    .describe("With time, x is seconds since the run began. Host and GPU curves always go by time."),
  means: flag.describe("Also give `means`, if the window is thinned."),
};

export const seriesQuery: Fields<SeriesQuery> = z.object({
  name: name.describe("The metric, such as loss, step_seconds or gpu/util_percent."),
  ...window,
});

export const manySeriesQuery: Fields<ManySeriesQuery> = z.object({
  run: list(name, 1, LIMITS.runs).describe(
    `The runs. Runs times names times points may be ${LIMITS.pointsInAll} at most.`,
  ),
  name: list(name, 1, LIMITS.names).describe("The metrics."),
  ...window,
});

export const logQuery: Fields<LogQuery> = z.object({
  q: text(LIMITS.searchChars)
    .optional()
    .describe(
      "Searches the whole log, file by file, for this text. Secrets are masked before it is searched.",
    ),
  regex: flag.describe("q is a JavaScript regular expression. One that backtracks for long is refused."),
  matchCase: flag.describe("Tells upper case from lower."),
  rank: whole(0).optional().describe("Only the lines of this rank, by their prefix or their file's name."),
  context: whole(0, LIMITS.contextLines).optional().describe("Lines to give before and after each match."),
  backward: flag.describe("Gives the last matches, and not the first."),
  file: name.optional().describe("Only this file. A line's number needs it if the run has several."),
  line: whole(0).optional().describe("Gives the lines around this one."),
  from: whole(0).optional().describe("The first line's number."),
  to: whole(0).optional().describe("The last line's number. Alone, it gives the lines that end there."),
  step: whole(0).optional().describe("Gives the lines around this step's, or searches from there."),
  cursor: text(60_000)
    .optional()
    .describe("From an earlier answer: gives the lines or matches that follow it."),
  limit: whole(1)
    .optional()
    .describe(
      `The most lines or matches. Default ${DEFAULT_LINES}. Past ${LIMITS.lines}, a page is cut and a search is refused.`,
    ),
});

export const compareQuery: Fields<{ run: string[] }> = z.object({
  run: list(name, 2, LIMITS.runs).describe("The runs, in the order in which they are to be called A, B, C."),
});

export const notesChange: z.ZodType<Partial<RunNotes>> = z.strictObject({
  tags: list(text(LIMITS.tagChars), 0, LIMITS.tags).optional().describe("Replaces the tags."),
  note: text(LIMITS.noteChars).optional().describe("Replaces the note."),
});

/** Throws a `QueryError` that names the field. `nameOf` gives what the asker calls it. */
export function parseInput<Input>(
  schema: z.ZodType<Input>,
  input: unknown,
  nameOf = (field: string): string => field,
): Input {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path: [field], message }) =>
    field === undefined ? message : `${nameOf(String(field))} ${message}`,
  );
  throw new QueryError("bad_query", `${[...new Set(problems)].slice(0, 3).join("; ")}.`);
}
