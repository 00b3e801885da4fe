import { KNOWN_ERRORS, type KnownError } from "@x/train-logs";
import { code, contents, generatedPage, table } from "./generated-page.js";

const MAX_MESSAGE = 140;

const libraryOf = ({ id }: KnownError): string => id.slice(0, id.indexOf("/"));

/** The line of a row's example that one of its patterns matches, so that a search of the page finds the error. */
function messageOf({ example, raised, printed, fatal, warning }: KnownError): string {
  const patterns = [raised, printed, fatal, warning].flatMap((each) => each ?? []);
  const lines = [example].flat().flatMap((text) => text.split("\n"));
  const startIn = (line: string) =>
    Math.max(...patterns.map((each) => (typeof each === "string" ? line.indexOf(each) : line.search(each))));
  const line = lines.find((each) => startIn(each) >= 0) ?? lines.at(-1) ?? "";
  const from = startIn(line) > MAX_MESSAGE / 2 && line.length > MAX_MESSAGE ? startIn(line) : 0;
  const shown = line.slice(from, from + MAX_MESSAGE).trim();
  return `${from > 0 ? "…" : ""}${shown}${line.length > from + MAX_MESSAGE ? "…" : ""}`;
}

/** Advice is plain text, apart from its code spans. */
const asMarkdown = (text: string): string =>
  text.replace(/`[^`]*`|[\\*<[\]$~]|(?<![a-z\d])_|_(?![a-z\d])/gi, (part) =>
    part.length > 1 ? part : `\\${part}`,
  );

const rowOf = (error: KnownError): string[] => [
  `[${code(error.id)}](${error.source.replace(/[()]/g, (mark) => (mark === "(" ? "%28" : "%29"))})`,
  code(messageOf(error)),
  asMarkdown(`${error.cause} ${error.fix}`),
  error.restartHelps ? "yes" : "no",
];

export function errorsPage(): string {
  const libraries = [...new Set(KNOWN_ERRORS.map(libraryOf))].sort();
  return generatedPage("Known errors", "packages/train-logs/src/catalogue", [
    `xtrain recognises these ${KNOWN_ERRORS.length} errors. The id is the report's \`failure.id\`, and links to a public source of the message. In a report, \`{name}\` becomes a value from your log or your trainer's flag, and text in square brackets is left out if the log has no such value. You can [add your own](failures.md#your-teams-own-errors).`,
    contents(libraries),
    ...libraries.flatMap((library) => [
      `## ${library}`,
      table(
        ["Id", "Example", "Cause and fix", "A restart can help"],
        KNOWN_ERRORS.filter((error) => libraryOf(error) === library).map(rowOf),
      ),
    ]),
  ]);
}
