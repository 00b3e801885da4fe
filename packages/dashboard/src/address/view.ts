import type { Range } from "@x/run-view/browser";

/** How one field is read from the address; undefined if the text makes no sense. */
type Reader<T> = (texts: string[]) => T | undefined;

const text: Reader<string> = ([first]) => first || undefined;
const list: Reader<string[]> = (texts) =>
  texts.length > 0 ? [...new Set(texts)].filter(Boolean) : undefined;
const flag: Reader<boolean> = ([first]) => first === "1" || undefined;
const whole: Reader<number> = ([first = ""]) => (/^\d{1,15}$/.test(first) ? Number(first) : undefined);
const share: Reader<number> = ([first]) =>
  Number(first) > 0 && Number(first) < 1 ? Number(first) : undefined;
const oneOf =
  <const T extends string>(...choices: T[]): Reader<T> =>
  ([first]) =>
    choices.find((choice) => choice === first);
const range: Reader<Range> = ([first = ""]) => {
  const [, from, to] = /^(\d{1,15})-(\d{1,15})$/.exec(first) ?? [];
  return Number(from) < Number(to) ? [Number(from), Number(to)] : undefined;
};

const FIELDS = {
  /** Searches the runs, or a run's log. */
  q: text,
  status: oneOf("running", "stalled", "failed", "succeeded", "unknown"),
  cause: text,
  tag: text,
  sort: text,
  /** Columns that are shown or hidden against the default. */
  show: list,
  hide: list,
  /** The ticked runs, in the order of ticking. */
  pick: list,
  tab: oneOf("log", "time", "settings"),
  metric: text,
  setting: text,
  x: oneOf("time"),
  log: flag,
  smooth: share,
  /** The zoom of the charts by step, and of those by time. */
  steps: range,
  seconds: range,
  regex: flag,
  rank: whole,
  file: text,
  /** The place in the log: a line of `at`, or a step. */
  at: text,
  line: whole,
  step: whole,
};

export type Choices = { [Name in keyof typeof FIELDS]?: ReturnType<(typeof FIELDS)[Name]> };

/** All that the reader has chosen to see. */
export interface View extends Choices {
  page: "runs" | "run" | "compare";
  runs: string[];
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** What makes no sense in an address is left out. */
export function parseView(hash: string): View {
  const [, path = "", search] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const [first, ...rest] = path.split("/").filter(Boolean).map(decoded);
  const page = (first === "run" || first === "compare") && rest.length > 0 ? first : "runs";
  const runs = [...new Set(rest)].slice(0, { runs: 0, run: 1, compare: undefined }[page]);
  const params = new URLSearchParams(search);
  const choices = Object.entries(FIELDS).map(([name, read]) => [name, read(params.getAll(name))]);
  return { page, runs, ...Object.fromEntries(choices.filter(([, value]) => value !== undefined)) };
}

export function addressOf(view: View): string {
  const pairs = Object.entries(FIELDS).flatMap(([name, read]) => {
    const value = view[name as keyof Choices];
    if (value === undefined || value === false || value === "") return [];
    const texts =
      value === true ? [1] : !Array.isArray(value) ? [value] : read === range ? [value.join("-")] : value;
    return texts.map((each) => [name, String(each)]);
  });
  const search = String(new URLSearchParams(pairs)).replaceAll("%2F", "/");
  return `#${[view.page, ...view.runs.map(encodeURIComponent)].join("/")}${search && `?${search}`}`;
}

/** The list with `item` taken out or, if it is not there, put last. */
export const toggled = (items: readonly string[] = [], item: string): string[] =>
  items.includes(item) ? items.filter((each) => each !== item) : [...items, item];

export const NO_PLACE = { at: undefined, line: undefined, step: undefined } satisfies Choices;

export const runAddress = (id: string, choices: Choices = {}): string =>
  addressOf({ page: "run", runs: [id], ...choices });
