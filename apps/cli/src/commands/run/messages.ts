import type { ActionPlan } from "@x/run-actions/options";
import type { ExportTarget } from "@x/run-export/target";
import type { AttemptEnd, Decision, EndedRun, Pulse, StartedRun } from "@x/run-recorder";
import type { JobStop } from "@x/run-recorder/folder";
import type { TextOptions } from "@x/run-view";

export interface AnalystOptions {
  name: string | undefined;
  stallAfterMs: number | undefined;
  exportTo: ExportTarget | undefined;
  gpuPrice: number | undefined;
  plan: ActionPlan;
}

export type ToAnalyst =
  | ({ type: "start" } & Pick<StartedRun, "id" | "dir" | "pid" | "probeDir" | "startedAtMs"> & AnalystOptions)
  | { type: "pulse"; pulse: Pulse }
  | { type: "decide"; end: AttemptEnd }
  | { type: "restarted"; attempt: number; pid: number }
  | ({ type: "finish"; terminal: TextOptions } & Pick<EndedRun, "last" | "decision">);

export type FromAnalyst =
  | { type: "warning"; message: string }
  /** Its last word. */
  | { type: "fault"; message: string }
  /** For probe.jsonl. */
  | { type: "record"; record: { type: string } }
  | { type: "ranks"; lines: string[] }
  | { type: "stop"; attempt: number; stop: JobStop }
  | { type: "decision"; decision: Decision }
  /** `exitCode` stands in for the job's status. */
  | { type: "report"; text: string; exitCode: number | undefined }
  /** Follows the report, once any export is over and any webhook has been told. */
  | { type: "sent"; loss: string | undefined };
