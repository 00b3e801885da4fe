const PIECE = /'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([^\s'"\\]+)/gs;
const WORD = new RegExp(`(?:${PIECE.source.replace("]+)", "])")})+`, "gs");

/** Words as a shell's quoting gives them, with nothing expanded. Undefined if a quote is left open. */
export function splitArguments(text: string): string[] | undefined {
  if (text.replace(WORD, "").trim() !== "") return undefined;
  return (text.match(WORD) ?? []).map((word) =>
    word.replace(
      PIECE,
      (_, single, double, escaped, bare) =>
        double?.replace(/\\(["\\$`])/g, "$1") ?? single ?? escaped ?? bare,
    ),
  );
}
