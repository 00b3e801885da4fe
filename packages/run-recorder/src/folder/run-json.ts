import * as z from "zod/mini";
import { RunFolderError } from "./run-folder-error.js";

export const FORMAT_VERSION = 1;

/** Exactly one of the two is set. */
export interface JobExit {
  code: number | null;
  signal: string | null;
}

/** Tells one process from a later one with the same pid. Only Linux gives the last two. */
export interface ProcessIdentity {
  host: string;
  pid: number;
  pidSpace?: string;
  startTicks?: string;
}

/** Why xtrain ended an attempt. */
export interface JobStop {
  reason: "hang" | "nan" | "no-learning" | "would-overwrite";
  message: string;
  /** For a hang: how long the job had made no progress. */
  quietSeconds?: number;
}

/** One start of the command. */
export interface AttemptJson {
  startedAt: string;
  /** What XTRAIN_CHECKPOINT was. */
  checkpoint?: string | undefined;
  stop?: JobStop & { at: string };
  endedAt?: string;
  exit?: JobExit;
  /** Why the command was, or was not, started again. */
  decision?: string;
}

/** The content of run.json. Times are RFC 3339. docs/reference/run.md describes each field. */
export interface RunJson {
  formatVersion: 1;
  command: string[];
  startedAt: string;
  name?: string | null;
  cwd?: string | null;
  pid?: number | null;
  recorder?: ProcessIdentity;
  streams?: "separate" | "merged" | "none";
  attached?: string[] | undefined;
  rendezvous?: string | undefined;
  aliveAt?: string;
  endedAt?: string | null;
  exit?: JobExit | null;
  signals?: { signal: string; at: string; forwarded: boolean }[];
  droppedBytes?: number;
  gaps?: { from: string; to: string | null }[];
  waits?: { from: string; to: string | null }[];
  oomKills?: string[];
  attempts?: AttemptJson[];
}

const isTime = (text: string): boolean => /^\d{4}-\d\d-\d\dT/.test(text) && !Number.isNaN(Date.parse(text));
export const time = (): z.ZodMiniType<string> =>
  z.custom((value) => typeof value === "string" && isTime(value), "an RFC 3339 time");
export const count = (): z.ZodMiniType<number> =>
  z.custom((value) => Number.isSafeInteger(value) && Number(value) >= 0, "a whole number");

const exit = () => z.nullish(z.object({ code: z.nullish(count()), signal: z.nullish(z.string()) }));

// Lazy, so that a command that opens no run folder builds no schema.
const schema = z.lazy(() =>
  z.object({
    formatVersion: z.literal(FORMAT_VERSION, `${FORMAT_VERSION}`),
    command: z.array(z.string()),
    startedAt: time(),
    name: z.nullish(z.string()),
    cwd: z.nullish(z.string()),
    pid: z.nullish(count()),
    recorder: z.nullish(z.object({ host: z.string(), pid: count() })),
    streams: z.nullish(z.string()),
    attached: z.nullish(z.array(z.string())),
    rendezvous: z.nullish(z.string()),
    aliveAt: z.nullish(time()),
    endedAt: z.nullish(time()),
    exit: exit(),
    signals: z.nullish(z.array(z.object({ signal: z.string(), at: time() }))),
    droppedBytes: z.nullish(count()),
    gaps: z.nullish(z.array(z.object({ from: time(), to: z.nullish(time()) }))),
    waits: z.nullish(z.array(z.object({ from: time(), to: z.nullish(time()) }))),
    oomKills: z.nullish(z.array(time())),
    attempts: z.nullish(
      z.array(
        z.object({
          startedAt: time(),
          stop: z.nullish(
            z.object({
              at: time(),
              reason: z.string(),
              message: z.string(),
              quietSeconds: z.optional(z.number()),
            }),
          ),
          endedAt: z.nullish(time()),
          exit: exit(),
        }),
      ),
    ),
  }),
);

/** Fields that the schema does not list are kept. */
export function parseRunJson(source: string, path: string): RunJson {
  const corrupt = (why: string, cause?: unknown) =>
    new RunFolderError(
      "run_corrupt",
      `${path} is damaged: ${why}. The output can still be read: give xtrain report the output.log beside it.`,
      { cause },
    );
  let json: Record<string, unknown> | null;
  try {
    json = JSON.parse(source);
  } catch (cause) {
    throw corrupt("it is not JSON", cause);
  }
  const version = json?.formatVersion;
  if (typeof version === "number" && version > FORMAT_VERSION) {
    const message = `${path} has format version ${version}, and this xtrain reads ${FORMAT_VERSION}. Upgrade xtrain.`;
    throw new RunFolderError("run_too_new", message);
  }
  const [issue] = schema.safeParse({ ...json }).error?.issues ?? [];
  if (issue) {
    const [field, ...within] = issue.path.map(String);
    const expected = issue.code === "invalid_type" ? `a JSON ${issue.expected}` : issue.message;
    throw corrupt(`"${field}"${within.length > 0 ? ` (at ${within.join(".")})` : ""} must be ${expected}`);
  }
  return json as unknown as RunJson;
}
