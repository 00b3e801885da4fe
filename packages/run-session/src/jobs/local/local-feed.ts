import { LineTail } from "../../query/read-lines.js";
import type { Source } from "../../sources/source.js";
import { SourceError } from "../../sources/source-error.js";
import { isRotatedName } from "../../tail/open-file.js";
import type { Job, JobFeed, OwnFeed } from "../job-source.js";
import { withSources } from "../job-source.js";
import { rethrow } from "./local-errors.js";

const POLL_MS = 200;
const RESCAN_MS = 5000;
/** What is shown of a backlog's end, over all of a job's files. */
const SHOWN_BYTES = 8 * 2 ** 20;

export interface LocalJob {
  /** It is asked again from time to time, as a job may get more logs. */
  findSources(): Source[];
  /** Only a job that can say that it has ended has a status. */
  describe(): Job;
  now(): number;
}

/** A job whose logs are files on this machine. */
export function localFeed({ findSources, describe, now }: LocalJob): OwnFeed {
  let sources: Source[] = [];
  const tails = new Map<string, LineTail>();
  let scannedMs = -Infinity;

  /** Gives whether a log that was shown is no longer the job's. */
  function scan(): boolean {
    const known = new Map(sources.map((source) => [`${source.kind} ${source.name}`, source]));
    // The tail of a log has read what is now its rotated part.
    const isRotated = ({ name }: Source): boolean =>
      !tails.has(name) && [...tails.keys()].some((path) => isRotatedName(name, path));
    sources = findSources()
      .filter((source) => !isRotated(source))
      .map((source) => known.get(`${source.kind} ${source.name}`) ?? source);
    scannedMs = now();
    const logs = new Map(sources.filter(({ kind }) => kind !== "metrics").map((log) => [log.name, log]));
    for (const [name, log] of logs)
      if (!tails.has(name)) tails.set(name, new LineTail(log, SHOWN_BYTES / logs.size));
    return tails.size > logs.size;
  }

  const poll: JobFeed["poll"] = async (tell) => {
    if (tails.size === 0) scan();
    // It is described first: once that shows the end, all of the output is there.
    const job = describe();
    // A job may get its last files just before it ends.
    if (job.state !== "live" && scannedMs < now()) scan();
    const files: string[] = [];
    for (const [file, tail] of tails) {
      try {
        for await (const lines of tail.read()) await tell(lines ? { lines } : { progress: 0 });
        files.push(file);
      } catch (error) {
        if (!(error instanceof SourceError && tail.source.found && tails.size > 1)) throw error;
      }
      if (tail.reader.isStale) return "reopen";
    }
    await tell(withSources(sources, { job: { ...job, files } }));
    if (now() - scannedMs >= RESCAN_MS && scan()) return "reopen";
    // Thousands of files, perhaps on a shared disk, are looked at less often.
    return job.state === "live" ? Math.max(POLL_MS, 2 * tails.size) : "done";
  };

  return {
    diagnosis: "events",
    poll: (tell, signal) => poll(tell, signal).catch(rethrow),
    files: () => sources,
  };
}
