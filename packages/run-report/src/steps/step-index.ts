import type { Evidence } from "@x/train-logs";

/** Something to mark on a run's charts. */
export interface StepMark {
  kind: "restart" | "save" | "eval" | "finding" | "failure";
  step: number;
  /** Since the start of the ledger; null if the steps have no times. */
  seconds: number | null;
  label: string;
  /** Its line in the log, where it has one. */
  at?: Pick<Evidence, "file" | "line">;
}
