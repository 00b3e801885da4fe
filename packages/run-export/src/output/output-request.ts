import { isUtf8 } from "node:buffer";
import { maskSecrets } from "@x/user-text";

/** A piece of a job's output, masked, and where it belongs. */
export interface OutputPiece {
  run: string;
  /** Tells apart the runs of one name. */
  runId?: string | undefined;
  source: string;
  /** The source is a file of metrics that the job keeps beside its output. */
  isMetrics?: boolean;
  /** The run's spans and metrics are sent as well, so the receiver need not derive them. */
  isExported?: boolean;
  offset: number;
  bytes: Buffer;
  /** Undefined for a backlog. */
  arrivedMs?: number | undefined;
  /** Roughly when it was written. */
  aroundMs: number;
  /** From `folderJson`. */
  folder?: string | undefined;
}

const text = (key: string, stringValue: string | undefined | false) =>
  stringValue ? [{ key, value: { stringValue } }] : [];
const nanos = (ms: number): string => `${Math.round(ms)}000000`;
const encode = (attributes: object[], logRecords: object[]): Buffer => {
  const scopeLogs = [{ scope: { name: "xtrain.raw" }, logRecords }];
  return Buffer.from(JSON.stringify({ resourceLogs: [{ resource: { attributes }, scopeLogs }] }));
};

/** A request with no records. A sidecar answers it with the message `TAKES_OUTPUT`. */
export const OUTPUT_OFFER: Buffer = encode(text("xtrain.offer", "output"), []);
export const TAKES_OUTPUT = "xtrain takes output";

/** A run folder's state, masked. Until all of its output is there, it is told as running. */
export function folderJson(folder: object, hasMoreOutput = false): string {
  const told = hasMoreOutput ? { ...folder, state: "running", exit: null, endedAtMs: null } : folder;
  return JSON.stringify(told, (_, value) => (typeof value === "string" ? maskSecrets(value) : value));
}

/** The OTLP/JSON logs request in which a sidecar takes output. docs/reference/sidecar.md describes its records. */
export function outputRequest(pieces: readonly OutputPiece[], host?: string): Buffer {
  const records = pieces.map(({ bytes, arrivedMs, ...piece }) => ({
    timeUnixNano: arrivedMs === undefined ? undefined : nanos(arrivedMs),
    observedTimeUnixNano: nanos(arrivedMs ?? piece.aroundMs),
    body: isUtf8(bytes) ? { stringValue: bytes.toString() } : { bytesValue: bytes.toString("base64") },
    attributes: [
      ...text("xtrain.run", piece.run),
      ...text("xtrain.run.id", piece.runId),
      ...text("xtrain.source", piece.source),
      ...text("xtrain.kind", piece.isMetrics && "metrics"),
      ...text("xtrain.exported", piece.isExported && "true"),
      { key: "xtrain.offset", value: { intValue: String(piece.offset) } },
      ...text("xtrain.folder", piece.folder),
    ],
  }));
  return encode([...text("service.name", "xtrain-sidecar"), ...text("host.name", host)], records);
}
