import { pasteHint } from "@x/user-text";
import { noteKeyOrder } from "../key-order.js";
import { PeftError } from "../peft-error.js";
import { type JsonFile, readConfigText } from "./json-file.js";

const MAX_MEGABYTES = 1;

/** Reads YAML 1.1, as trainers do through PyYAML: `yes` is true, and of two equal keys the last wins. */
export async function readYamlFile(path: string): Promise<JsonFile> {
  // YAML ends a line at a lone CR too, and this parser does not.
  const text = (await readConfigText(path, MAX_MEGABYTES)).replace(/\r\n?/g, "\n");
  const { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } = await import("yaml");
  const lineCounter = new LineCounter();
  const invalid = (why: string) => new PeftError("invalid_yaml", `${path} ${why}`);
  const document = parseDocument(text, {
    version: "1.1",
    uniqueKeys: false,
    lineCounter,
    logLevel: "silent",
  });
  const [fault] = document.errors;
  if (fault) {
    // The parser's own message is left out, since it quotes the file, which may hold secrets.
    const { line, col } = lineCounter.linePos(fault.pos[0]);
    const fix =
      fault.code === "TAB_AS_INDENT"
        ? "Indent with spaces, not tabs"
        : "Check its indentation, colons and quotes";
    throw invalid(
      `is not valid YAML at line ${line}, column ${col}. ${pasteHint(text, "YAML", line) ?? fix}.`,
    );
  }
  if (document.contents === null) throw invalid("is empty. Save it again.");
  let value: unknown;
  try {
    value = document.toJS();
    if (text.includes("_pattern"))
      noteKeyOrder(value, document.toJS({ mapAsMap: true }), (each) =>
        each instanceof Map ? [...each].map(([key, child]) => [String(key), child]) : Object.entries(each),
      );
  } catch {
    throw invalid("has an alias with no anchor, or too many aliases. Write the values out.");
  }
  return {
    value,
    locate(field) {
      let node: unknown = document.contents;
      let line: number | undefined;
      for (const key of field.split(/[.[\]]+/).filter(Boolean)) {
        const pair = isMap(node)
          ? node.items.findLast((one) => isScalar(one.key) && one.key.value === key)
          : undefined;
        const place = isSeq(node) ? node.items[Number(key)] : pair?.key;
        if (!isNode(place)) break;
        line = lineCounter.linePos(place.range?.[0] ?? 0).line;
        node = pair ? pair.value : place;
      }
      return line === undefined ? undefined : { line, text: null };
    },
  };
}
