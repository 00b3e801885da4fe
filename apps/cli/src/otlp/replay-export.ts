import type { Report } from "@x/run-report";
import type { RunEvent } from "@x/train-logs";
import { ExitError } from "../exit.js";
import { exportTarget } from "./export-target.js";
import { LogZones } from "./log-zones.js";

export interface ReplayExport {
  add(event: RunEvent): void;
  finish(report: Report): Promise<void>;
}

const UNTIMED =
  "the log's steps have no timestamps, so there is no trace to export. Record the job with `xtrain run`, or use `kubectl logs --timestamps`.";

const warn = (message: string) => void process.stderr.write(`warning: ${message}\n`);

/** The export of a log that is read to its end; undefined, with nothing loaded, when none is asked for. */
export async function startReplayExport(flag: string | undefined): Promise<ReplayExport | undefined> {
  const target = await exportTarget(flag);
  if (!target) return undefined;
  const { openExport } = await import("./open-export.js");
  const zones = new LogZones();
  let opened: ReturnType<typeof openExport> | undefined;
  return {
    add(event) {
      opened ??= openExport(target, event.at.file, warn);
      opened.run.add(zones.event(event));
    },
    async finish(report) {
      opened?.run.finish(zones.report(report));
      const sent = await opened?.backend.close({ patient: true, alsoLost: opened.run.dropped });
      if (sent?.loss) warn(sent.loss);
      if (report.time.startedAtMs === null) {
        if (flag !== undefined) throw new ExitError(2, UNTIMED);
        warn(UNTIMED);
      } else if (sent?.delivered && !sent.loss)
        process.stderr.write(`Exported ${sent.delivered} records. Trace id: ${opened?.run.traceId}\n`);
    },
  };
}
