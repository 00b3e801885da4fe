import { isSecretOfKind, kindOfName, looksRandom, type NameKind } from "./is-secret.js";
import { type Hide, MASK } from "./mask.js";
import { matchAt } from "./match-at.js";
import { PREFIX, type ValueBelow, valuesBelow } from "./values-below.js";

/** A name that may be a secret's. The search is for its rare part, and the whole is then read backwards. */
const NAME =
  /(?:token|secret|pass|pw|pat(?![a-z])|sig(?:nature)?(?![a-z])|cred|auth|cookie|connection|key|_headers)[\w-]{0,40}(?![\w-])(?<=((?:(?:api|access|secret|private|[be]os|pad|per|next) )?[\w.-]{1,80}))/gi;

const QUOTE = String.raw`(?:\\{0,3}["']|&quot;)`;
const BAR = "[|│┃║┆╎]";
/** A space, or a line break with the next line's prefix and indent. */
const GAP = String.raw`(?:[ \t]{0,20}\r?\n${PREFIX}){0,3}[ \t]{0,200}`;
const sticky = (source: string) => new RegExp(source, "y");

/** What stands between a name and its value, and leaves no doubt that the one belongs to the other. */
const ASSIGNMENT = sticky(
  [
    // `{"name": "HF_TOKEN", "value": …`, `api_key: {value: …`, and the same in YAML
    String.raw`(?:${QUOTE})?[,:]?(?=\s)${GAP}\{?(?:${QUOTE})?value(?:${QUOTE})? ?[:=] ?`,
    `(?:${QUOTE}),(?:${QUOTE})value(?:${QUOTE}):`,
    // `api_key: str = …`
    String.raw`: (?:str|Optional\[str\]|str \| None) = `,
    // `NAME=…`, `"name": …`, `environ["NAME"] = …`, `NAME    = …`
    String.raw`(?:${QUOTE})?(?:\]| \(str\))?[ \t]{0,200}(?:[=-]>|:=|=(?!=)|:(?!:)|%3[Dd]|：)[ \t]{0,200}`,
    // Megatron's `name ....... value`
    String.raw` ?\.{3,200} `,
    // `<password>…<`
    String.raw`>(?=[^<\s]{1,200}</)`,
  ].join("|"),
);
/** After a flag: `--name …`, `'--name', '…'`. */
const NEXT_ARGUMENT = sticky(
  String.raw`(?:${QUOTE},${GAP}|(?:${QUOTE})?[ \t]{1,200}(?:\\\r?\n[ \t]{0,80})?)(?!(?:${QUOTE})?--|-|${BAR}|[ \t])`,
);
/** The next cell of a table, or of a pair: `("NAME", "…")`. A list of names looks the same. */
const NEXT_CELL = sticky(
  String.raw`(?:${QUOTE})?[ \t]{0,200}${BAR}[ \t]{0,200}|[ \t]{2,200}|\t|\\t|${QUOTE}, ?(?=b?${QUOTE})`,
);
/** Prose, `.netrc` and wider tables: the first long word among the next few. */
const FEW_WORDS = sticky(
  String.raw`(?:${QUOTE})?(?:(?:[ \t,]|${BAR}){1,200}[A-Za-z]{1,11}:?){0,3}(?:[ \t,]|${BAR}){1,200}[(\x60]?(?=(?:${QUOTE})?(?:\*{3}|[\w+/.~-]{12,200}(?![\w+/.~-]|=[^=\s]|:\S)))`,
);

/** A quoted value, perhaps in a wrapper: `"…"`, `b'…'`, `SecretStr('…')`, `['…'`. */
const QUOTED = sticky(
  String.raw`((?:\[|Secret\w{0,5}\()?[bfru$]?(${QUOTE}|\x60)(?:["']{2}(?=\w))?)((?:(?!\2)(?:\\.|.)){0,65536})`,
);
const NEXT_IN_LIST = sticky(`${QUOTE},${GAP}(?=${QUOTE})`);
/** A bare value may hold punctuation. It ends where the next `name=` begins, or at closing brackets. */
const BARE_WORD = String.raw`(?:(?![&,;][\w.-]{1,60}[=:]|[,;)}\]]{1,20}(?:[\s"']|$)|\\{1,3}["']|\\n|</\w{1,40}>)[^\s"'\x60│┃║]){1,65536}`;
const BARE = sticky(
  String.raw`(?:(?:<[^\s<>]{1,60}>|\[[A-Z]{1,20}\])(?![\w<])|(?:(?:[Bb]earer|Basic|[Tt]oken|Api-?Key) )?${BARE_WORD})`,
);
/** Cookies, signed headers and pass phrases have spaces in them. */
const REST_OF_HEADER = /[^"'\\\r\n]+/y;
const PHRASE = sticky(String.raw`${BARE_WORD}(?: (?![\w.-]{1,60}[=:]|[-#(|])${BARE_WORD}){0,20}`);

/** Source code in a traceback: `token=self.token`, `key=get_key()`, `token=os.environ[…]`. */
const CODE =
  /^(?:(?:self|args|cfg|config|os)\.[a-z_.]+$|[A-Za-z_]+(?:\.[a-z_]+)*[([](?:$|[a-z_*.([]+$)|[[{(]+$|\{[\w.]+$|\$\{\w+$|(?:token|str)$)/;
/** A sentence that goes on after a colon: `Invalid credentials: please log in`, `Unexpected token: foo`. */
const PROSE =
  /^(?:[Tt]oken|[Aa]uth|[Cc]redentials?|[Ss]ig(?:nature)?): (?:[A-Z]?[a-z]{1,11}|SIG[A-Z]{2,6})[.,]?$/;
/** Enough of a value to judge it. Reading every value to its end would take quadratic time. */
const JUDGED_CHARS = 200;

interface Value {
  start: number;
  text: string;
  isQuoted: boolean;
}

function readValue(text: string, at: number, bare: RegExp): Value {
  const [, opening, , quoted] = matchAt(QUOTED, text, at) ?? [];
  if (opening) return { start: at + opening.length, text: quoted ?? "", isQuoted: true };
  return { start: at, text: matchAt(bare, text, at)?.[0] ?? "", isQuoted: false };
}

function bareValuePattern(name: string, kind: NameKind, separator: string): RegExp {
  if (separator !== ": ") return BARE;
  if (/^(?:(?:set-)?cookie|(?:proxy-)?authorization)$/i.test(name)) return REST_OF_HEADER;
  return kind === "password" ? PHRASE : BARE;
}

const isInSentence = (text: string, start: number): boolean =>
  /\S $/.test(text.slice(Math.max(0, start - 2), start));

/** What follows a prompt or a sentence that ends in a colon is a secret only if it looks like one. */
function isSecretBelow({ text, isSetOff }: ValueBelow, kind: NameKind, ending: string): boolean {
  const isProse = kind !== "password" && /^[a-z] [a-z]+$/i.test(ending);
  const head = text.slice(0, JUDGED_CHARS);
  if (CODE.test(head)) return false;
  if (isSetOff && !isProse) return isSecretOfKind(kind, head);
  return !head.includes(" ") && isSecretOfKind("unsure", head);
}

/** The secret that belongs to the name that ends at `at`. */
function secretAfter(text: string, at: number, name: string, kind: NameKind): Value | undefined {
  // A lone word, as in the table heading `| token | count |`, says less than `HF_TOKEN`.
  const cellKind = kind === "password" || /[_ .-]|[A-Z]{2}/.test(name) ? kind : "unsure";
  const separators: [RegExp, NameKind][] = [
    [ASSIGNMENT, kind],
    [NEXT_ARGUMENT, kind],
    [NEXT_CELL, cellKind],
    [FEW_WORDS, "unsure"],
  ];
  for (const [pattern, valueKind] of separators) {
    if (pattern === NEXT_ARGUMENT && !name.startsWith("-")) continue;
    const separator = matchAt(pattern, text, at)?.[0];
    if (separator === undefined) continue;
    const start = at + separator.length;
    const bare = bareValuePattern(name, kind, separator);
    const head = readValue(text.slice(start, start + JUDGED_CHARS), 0, bare);
    const isCode = !head.isQuoted && (CODE.test(head.text) || head.text === name);
    const isAnotherName = pattern === NEXT_CELL && /^[A-Z]+(?:_[A-Z]+)+$|^--/.test(head.text);
    if (isInSentence(text, at - name.length) && !head.isQuoted && PROSE.test(name + separator + head.text))
      return undefined;
    if (!isCode && !isAnotherName && isSecretOfKind(valueKind, head.text)) {
      // In `│ HF_TOKEN │ env │ … │` the secret is in a later cell.
      const later = pattern === NEXT_CELL && !looksRandom(head.text) && randomWordAfter(text, at);
      return later || readValue(text, start, bare);
    }
    if (pattern !== NEXT_CELL) return undefined;
  }
  return undefined;
}

function randomWordAfter(text: string, at: number): Value | undefined {
  const words = matchAt(FEW_WORDS, text, at)?.[0];
  const value = words === undefined ? undefined : readValue(text, at + words.length, BARE);
  return value && (value.text.startsWith(MASK) || isSecretOfKind("unsure", value.text)) ? value : undefined;
}

/** Hides the values that stand beside a secret's name, however the pair is printed. */
export function maskNamedValues(text: string, hide: Hide): string {
  let masked = "";
  let from = 0;
  // A log prints the same few names, such as `tokens`, on every line.
  const kinds = new Map<string, NameKind>();
  for (const { 0: found, 1: name = "", index } of text.matchAll(NAME)) {
    if (index < from) continue;
    const at = index + found.length;
    // After `\n` or `%3F`, the escape's end is read as the name's start.
    const escaped = { "\\": 1, "%": 2 }[text.charAt(at - name.length - 1)];
    const own = name.slice(escaped);
    const kind = kinds.get(own) ?? kindOfName(own);
    kinds.set(own, kind);
    if (kind === "plain") continue;
    const below = [...valuesBelow(text, at)];
    for (const each of below) {
      if (!isSecretBelow(each, kind, text.slice(Math.max(0, at - name.length - 2), at))) continue;
      masked += text.slice(from, each.start) + hide(each.text);
      from = each.start + each.text.length;
    }
    let value = below.length > 0 ? undefined : secretAfter(text, at, own, kind);
    const isList = value?.isQuoted && /\[\\*["']$/.test(text.slice(at, value.start));
    while (value) {
      masked += text.slice(from, value.start) + hide(value.text);
      from = value.start + value.text.length;
      const comma = isList && matchAt(NEXT_IN_LIST, text, from)?.[0];
      value = comma ? readValue(text, from + comma.length, BARE) : undefined;
    }
  }
  return masked + text.slice(from);
}
