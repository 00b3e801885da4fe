import { readFile } from "node:fs/promises";
import { type KnownError, KnownErrorsError, readKnownErrors } from "@x/train-logs";
import { decodeText, pasteHint, reasonOf, whyUnreadable } from "@x/user-text";

/**
 * A team's own rows of the catalogue, from the YAML or JSON file that XTRAIN_KNOWN_ERRORS names. Throws a
 * `KnownErrorsError` for a file that cannot be used.
 */
export async function loadKnownErrors(
  env: Readonly<Record<string, string | undefined>>,
): Promise<KnownError[] | undefined> {
  const file = env.XTRAIN_KNOWN_ERRORS;
  if (!file) return undefined;
  const bytes = await readFile(file).catch((cause) => {
    throw new KnownErrorsError(
      `cannot read ${file}, which XTRAIN_KNOWN_ERRORS names: ${whyUnreadable(cause)}.`,
      { cause },
    );
  });
  const { parse, YAMLParseError } = await import("yaml");
  let [text, rows]: [string, unknown] = ["", undefined];
  try {
    // YAML ends a line at a lone CR too, and this parser does not.
    text = decodeText(bytes).replace(/\r\n?/g, "\n");
    rows = parse(text);
  } catch (cause) {
    const line = cause instanceof YAMLParseError ? cause.linePos?.[0].line : undefined;
    const why =
      line === undefined
        ? `: ${reasonOf(cause)}`
        : ` at line ${line}. ${pasteHint(text, "YAML", line) ?? "Indent with spaces, and put patterns and sentences in single quotes"}.`;
    throw new KnownErrorsError(`${file} is not YAML or JSON${why}`, { cause });
  }
  return readKnownErrors(rows ?? [], file);
}
