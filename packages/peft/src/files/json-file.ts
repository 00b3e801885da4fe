import { parse, type ValueNode } from "@humanwhocodes/momoa";
import { readPythonJson } from "@x/python-values";
import { decodeText, pasteHint } from "@x/user-text";
import { noteKeyOrder } from "../key-order.js";
import { PeftError } from "../peft-error.js";
import { withFile } from "./open-file.js";

/** Past this, a syntax tree costs more than line numbers are worth. */
const MAX_LOCATED_CHARS = 1_000_000;

export interface JsonFile {
  value: unknown;
  /** Finds a path such as `a.b[1]`. When it is not there, the line is its nearest ancestor's. */
  locate(field: string): { line: number; text: string | null } | undefined;
}

function syntaxTree(text: string, mode: "json" | "json5"): ValueNode | { line?: number; column?: number } {
  try {
    return text.length > MAX_LOCATED_CHARS ? {} : parse(text, { mode }).body;
  } catch (fault) {
    return fault as { line?: number; column?: number };
  }
}

function locateIn(root: ValueNode, text: string, field: string): ReturnType<JsonFile["locate"]> {
  let node = root;
  let line: number | undefined;
  for (const key of field.split(/[.[\]]+/).filter(Boolean)) {
    const members = node.type === "Object" ? node.members : [];
    const child =
      node.type === "Array"
        ? node.elements[Number(key)]
        : members.findLast(({ name }) => name.type === "String" && name.value === key);
    if (!child) return line === undefined ? undefined : { line, text: null };
    node = child.value;
    line = child.loc.start.line;
  }
  return { line: line ?? 1, text: text.slice(node.loc.start.offset, node.loc.end.offset) };
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // Python writes NaN and Infinity, and some models' configs hold them.
    const trimmed = text.trim();
    const read = readPythonJson(trimmed, 0);
    if (read?.end === trimmed.length) return read.value;
    if (trimmed === "") throw new PeftError("invalid_json", `${path} is empty. Save or download it again.`);
    // The parser's own error is left out, since it quotes the file, which may hold secrets.
    const fault = syntaxTree(text, "json");
    const where = "line" in fault ? ` at line ${fault.line}, column ${fault.column}` : "";
    const rules =
      "JSON needs double quotes and lower-case true, false and null, with no comments or trailing commas";
    const hint = "line" in fault && fault.line ? pasteHint(text, "JSON", fault.line) : undefined;
    throw new PeftError("invalid_json", `${path} is not valid JSON${where}. ${hint ?? rules}.`);
  }
}

export function readConfigText(path: string, maxMegabytes: number): Promise<string> {
  return withFile(path, async ({ size, read }) => {
    if (size <= maxMegabytes * 1e6) return decodeText(await read(0, size));
    const message = `${path} is over ${maxMegabytes} MB, too large to be a config. Check the path.`;
    throw new PeftError("unreadable_file", message);
  });
}

export async function readJsonFile(path: string, maxMegabytes = 8): Promise<JsonFile> {
  const text = await readConfigText(path, maxMegabytes);
  let tree: ReturnType<typeof syntaxTree> | undefined;
  const value = parseJson(text, path);
  if (text.includes('_pattern"')) {
    const twin = parseJson(text.replace(/"(?=\d+"\s*:)/g, '"#'), path);
    noteKeyOrder(value, twin, (each) =>
      Object.entries(each).map(([key, child]) => [key.replace(/^#(?=\d+$)/, ""), child]),
    );
  }
  return {
    value,
    locate(field) {
      tree ??= syntaxTree(text, "json5");
      return "loc" in tree ? locateIn(tree, text, field) : undefined;
    },
  };
}
