import {
  type FoundryConnection,
  FoundryError,
  getJob,
  getRun,
  type LogChunk,
  listLogFiles,
  tailLogs,
} from "@x/foundry-submit";
import { LineSplitter } from "../../query/line-splitter.js";
import type { Chunk, Source } from "../../sources/source.js";
import type { JobFeed, Tell } from "../job-source.js";
import { withSources } from "../job-source.js";
import { callFoundry, toJob } from "./foundry-job.js";

const POLL_MS = 3000;
const SLOWEST_MS = 20_000;
/** The service uploads a job's output in batches. */
const LAG_MS = 120_000;
const MAX_GATHERED_BYTES = 16 * 2 ** 20;

interface Tail {
  splitter: LineSplitter;
  source: Source;
  /** What the session is to read next. */
  next: Iterable<Chunk> | AsyncIterable<Chunk>;
  offset: number;
}

function newTail(name: string): Tail {
  const source: Source = { name, once: true, lagMs: LAG_MS, open: () => ({ read: () => tail.next }) };
  const tail: Tail = { splitter: new LineSplitter(name), source, next: [], offset: 0 };
  return tail;
}

export function foundryFeed(project: FoundryConnection, id: string): JobFeed {
  const tails = new Map<string, Tail>();
  let waitMs = POLL_MS;
  let isReplaced = false;

  async function* take(
    tail: Tail,
    chunks: AsyncIterable<LogChunk> | Iterable<LogChunk>,
    tell: Tell,
  ): AsyncGenerator<Chunk> {
    for await (const { bytes, offset } of chunks) {
      isReplaced ||= offset !== tail.offset;
      if (isReplaced) return;
      tail.offset += bytes.length;
      waitMs = POLL_MS;
      await tell({ lines: tail.splitter.push(bytes) });
      yield { bytes };
    }
  }

  /** Resolves to whether all that there is has been read. */
  async function readLogs(connection: FoundryConnection, tell: Tell): Promise<boolean> {
    // Logs that have been read before grow little, and one round of requests gets all of them.
    const known = [...tails].filter(([, { offset }]) => offset > 0);
    const offsets = Object.fromEntries(known.map(([file, { offset }]) => [file, offset]));
    const gathered: LogChunk[] = [];
    let bytes = 0;
    for await (const chunk of known.length > 0
      ? tailLogs(connection, id, { files: Object.keys(offsets), offsets })
      : []) {
      gathered.push(chunk);
      bytes += chunk.bytes.length;
      if (bytes > MAX_GATHERED_BYTES) break;
    }
    for (const [file, tail] of tails) {
      const chunks =
        tail.offset > 0
          ? gathered.filter((chunk) => chunk.file === file)
          : tailLogs(connection, id, { files: [file] });
      tail.next = take(tail, chunks, tell);
    }
    await tell(withSources([...tails.values()].map(({ source }) => source)));
    return bytes <= MAX_GATHERED_BYTES;
  }

  async function poll(connection: FoundryConnection, tell: Tell): ReturnType<JobFeed["poll"]> {
    const job = toJob(await getJob(connection, id));
    waitMs = Math.min(waitMs * 1.25, SLOWEST_MS);
    try {
      job.reason = job.state === "failed" ? (await getRun(connection, id))?.failure : undefined;
      job.files = await listLogFiles(connection, id, { files: "ranks" });
    } catch (error) {
      if (!(error instanceof FoundryError && error.code === "history_forbidden")) throw error;
      job.reason = error.message;
    }
    await tell({ job });
    for (const file of job.files ?? []) if (!tails.has(file)) tails.set(file, newTail(file));
    const isCaughtUp = !job.files || (await readLogs(connection, tell));
    if (isReplaced) return "reopen";
    if (!isCaughtUp) return 0;
    return job.state === "live" ? waitMs : "done";
  }

  return {
    diagnosis: "events",
    poll: (tell, signal) => callFoundry(project, signal, (connection) => poll(connection, tell)),
  };
}
