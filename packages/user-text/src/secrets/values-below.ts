import { matchAt } from "./match-at.js";

/** What a launcher or a collector puts before each line: `[rank0]:`, Ray's `(Worker pid=1)`, srun's `0:`, a time. */
export const PREFIX: string = String.raw`(?:(?:\[[^\]\n'"]{1,80}\]:?|\([^)\n'"]{1,120}\)|\d{1,5}:|\d{4}-\d\d-\d\d[T ][\d:.,Z+-]{5,30}) ?){0,4}`;
const LEAD = new RegExp(String.raw`${PREFIX}([ \t│]{0,200})(- )?`, "y");
/** The rest of a line whose value is still to come: `name:`, `'name': (`, `name = [`, `name: |`. */
const OPENING =
  /(?:\\{0,3}["'])?\]?[ \t]{0,20}[:=][ \t]{0,20}(?:([|>][-+]?)|[([\\])?[ \t│]{0,200}(?:\r?\n){1,3}/y;
const LINE = /[^\r\n]{1,65536}/y;
const QUOTED = /^([bfru]?\\{0,3}["'])(.*?)(\\{0,3}["'])([,)}\] \t│]*)$/;
/** `name: value` and `name=value` are the next field, and no value of the name above. */
const FIELD = /:(?: |$)|^[\w.-]+ ?= ?[^=\s]|^[#{[(]/;
/** Source code, as in `if not hf_token:`. */
const STATEMENT = /(?:if|elif|while) /y;
const MAX_LINES = 200;

export interface ValueBelow {
  start: number;
  text: string;
  /** It is quoted, indented or an item of a list, and so cannot be whatever the job printed next. */
  isSetOff: boolean;
}

/** The values on the lines under a name that ends its own line at `at`, as YAML and pprint put them. */
export function* valuesBelow(text: string, at: number): Generator<ValueBelow> {
  const opening = matchAt(OPENING, text, at);
  if (!opening) return;
  const lineStart = text.lastIndexOf("\n", at) + 1;
  const [nameLead = "", { length: nameIndent } = ""] = matchAt(LEAD, text, lineStart) ?? [];
  if (matchAt(STATEMENT, text, lineStart + nameLead.length)) return;
  const isBlock = opening[1] !== undefined;
  for (let [from, count] = [at + opening[0].length, 0]; count < MAX_LINES; count++) {
    const [lead = "", indent = "", dash] = matchAt(LEAD, text, from) ?? [];
    const start = from + lead.length;
    const line = matchAt(LINE, text, start)?.[0] ?? "";
    const [isIndented, quoted] = [indent.length > nameIndent, QUOTED.exec(line)];
    const [, quote = "", inside = "", , after = ""] = quoted ?? [];
    let goesOn: boolean;
    if (isBlock && isIndented && line !== "") {
      yield { start, text: line.trimEnd(), isSetOff: true };
      goesOn = true;
    } else if (quoted && !/["']: /.test(inside)) {
      yield { start: start + quote.length, text: inside, isSetOff: true };
      goesOn = !/[)}\]]/.test(after) && (dash !== undefined || /[([]/.test(opening[0].slice(1)));
    } else if (line !== "" && !FIELD.test(line) && (count === 0 || dash)) {
      yield {
        start,
        text: line.replace(/ #.*|,?[ \t│]{0,200}$/, ""),
        isSetOff: isIndented || dash !== undefined,
      };
      goesOn = dash !== undefined;
    } else return;
    const end = matchAt(/\r?\n/y, text, start + line.length);
    if (!goesOn || !end) return;
    from = start + line.length + end[0].length;
  }
}
