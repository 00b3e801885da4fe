import { stripVTControlCharacters } from "node:util";
import { type FoundryConnection, type Job, type LogSelection, tailLogs } from "@x/foundry-submit";
import { maskerOfLines, printable } from "@x/user-text";
import { note, noteStatus } from "./output.js";

/** Keeps line ends, the CR of progress bars and tabs. Colour goes, other controls are spelt out, secrets are masked. */
function safeText(text: string, mask: (lines: string) => string): string {
  const end = text.endsWith("\n") ? "\n" : "";
  const plain = text.slice(0, text.length - end.length).replace(/[^\r\n]+/g, stripVTControlCharacters);
  return mask(plain).replace(/[^\t\r\n]+/g, printable) + end;
}

/** Resolves to false once the reader has closed the pipe. */
const write = (text: string): Promise<boolean> =>
  new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));

/** Gives the job as last seen, or undefined when the reader left first. */
export async function printLogs(
  connection: FoundryConnection,
  job: string,
  { follow, files }: { follow: boolean | undefined; files?: LogSelection },
): Promise<Job | undefined> {
  let last: Job | undefined;
  const onStatus = (seen: Job): void => {
    last = seen;
    if (follow) noteStatus(seen);
  };
  let current: string | undefined;
  let endsLine = true;
  const masks = new Map<string, (lines: string) => string>();
  for await (const { file, bytes } of tailLogs(connection, job, { follow, files, onStatus })) {
    const isNamed = file !== current && (current !== undefined || files !== undefined);
    const heading = isNamed ? `${endsLine ? "" : "\n"}==> ${printable(file)} <==\n` : "";
    const mask = masks.get(file) ?? maskerOfLines();
    masks.set(file, mask);
    current = file;
    endsLine = bytes.at(-1) === 10;
    if (!(await write(heading + safeText(new TextDecoder().decode(bytes), mask)))) return undefined;
  }
  if (!endsLine) await write("\n");
  if (current === undefined && !follow) note(`${job} has written no log; it is ${last?.status}`);
  return last;
}
