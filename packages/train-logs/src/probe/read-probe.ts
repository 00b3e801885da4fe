import { StringDecoder } from "node:string_decoder";
import type { KnownError } from "../catalogue/known-error.js";
import type { ByteReader } from "../input/block.js";
import { readText } from "../read-text.js";
import type { EventBody, EventSource, RunEvent } from "../run-event.js";
import { type Fields, fieldsIn, numberIn } from "./fields.js";
import { PROBE_FORMAT } from "./inside-event.js";
import { ProbeEvents, type Process } from "./probe-events.js";

interface Options {
  file: string;
  knownErrors: readonly KnownError[] | undefined;
  onEvent(event: RunEvent): void;
}

const MAX_LINE_CHARS = 4 * 2 ** 20;
const EXCERPT_CHARS = 200;

export const isProbeFile = (head: string): boolean => /^\s*\{"probe":\d/.test(head);

/** The run is still worth a report without it, so a line that is torn, or of a later version, gives nothing. */
function parse(text: string): Fields {
  try {
    return fieldsIn(JSON.parse(text));
  } catch {
    return {};
  }
}

/** Reads the probe.jsonl of a run folder. docs/reference/probe.md describes its records. */
export function readProbe({ file, knownErrors, onEvent }: Options): ByteReader {
  const sources = new Map<number | undefined, EventSource>();
  const decoder = new StringDecoder();
  let at = { file, line: 0, text: "" };
  let rest = "";

  function emit(body: EventBody, timeMs: number, process?: Process): void {
    const rank = process?.rank;
    const source = sources.get(rank) ?? { kind: "metrics", format: PROBE_FORMAT, rank };
    sources.set(rank, source);
    onEvent(Object.assign(body, { at, source, timeMs, speaker: "" }));
  }

  /** It is read as if it had been printed, so that the catalogue explains it. */
  function onTraceback(text: string, timeMs: number, process: Process): void {
    const { line } = at;
    const hasPeers = (process.worldSize ?? 1) > 1;
    const [rank = null, localRank = null] = hasPeers ? [process.rank, process.localRank] : [];
    function onTrouble(event: RunEvent): void {
      if (event.type !== "trouble") return;
      const frame = event.frame && { ...event.frame, line };
      const place = { frame, related: undefined, corrects: event.corrects && line, pasted: undefined };
      at = { ...event.at, line };
      emit({ ...event, ...place, rank, localRank, fatal: true }, timeMs, process);
    }
    const reader = readText({
      file,
      source: { kind: "console" },
      aroundMs: timeMs,
      knownErrors,
      onEvent: onTrouble,
    });
    reader.push(Buffer.from(text));
    reader.end(true);
  }

  const events = new ProbeEvents(emit, onTraceback);
  return {
    push(bytes) {
      const lines = (rest + decoder.write(bytes)).split("\n");
      rest = (lines.pop() as string).slice(0, MAX_LINE_CHARS);
      for (const text of lines) {
        const record = parse(text);
        const seconds = numberIn(record.time);
        const values = text.indexOf('"values"');
        // The rest of a step's line says little to a reader.
        const shown =
          values < 0
            ? ""
            : text.slice(values, Math.min(text.indexOf("}", values) + 1, values + EXCERPT_CHARS));
        at = { file, line: at.line + 1, text: shown };
        if (record.probe === 1 && seconds !== undefined) events.add(record, 1000 * seconds);
      }
    },
    idle() {},
    end() {},
  };
}
