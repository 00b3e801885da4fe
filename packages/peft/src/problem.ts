/** Later releases may add rules. docs/reference/lora.md describes each. */
export type LoraRule =
  // The config alone
  | "invalid-config"
  | "unknown-field"
  | "not-lora"
  | "not-syncable"
  | "learns-nothing"
  | "bad-regex"
  | "regex-in-list"
  | "split-string"
  | "unsupported-with-parameters"
  // The config on a model
  | "no-match"
  | "no-default-targets"
  | "unsupported-module"
  | "unmatched-target"
  | "other-family-names"
  | "pattern-order"
  | "experts-not-trained"
  | "experts-rewritten"
  | "attention-not-trained"
  | "other-model-class"
  | "no-model"
  | "unknown-family"
  | "cannot-plan"
  | "plan-assumption"
  // Serving
  | "rank-over-limit"
  | "not-servable"
  | "serving-conditional"
  // Saved tensors
  | "no-weights"
  | "unreadable-weights"
  | "empty-adapter"
  | "zero-size-tensor"
  | "non-finite-weights"
  | "untrained-adapter"
  | "wrapper-prefix"
  | "wrong-model-root"
  | "wrong-base-model"
  | "missing-tensor"
  | "unexpected-tensor"
  // Cortex Training jobs
  | "no-lora"
  | "job-mismatch";

export interface LoraProblem {
  rule: LoraRule;
  /** Only an error fails a check. */
  severity: "error" | "warning" | "note";
  /** A path such as `target_modules[1]`, or a tensor's name. Null when the whole file is meant. */
  field: string | null;
  message: string;
  fix: string;
}

type Create = (rule: LoraRule, field: string | null, message: string, fix: string) => LoraProblem;

const withSeverity =
  (severity: LoraProblem["severity"]): Create =>
  (rule, field, message, fix) => ({ rule, severity, field, message, fix });

export const error: Create = withSeverity("error");
export const warning: Create = withSeverity("warning");
export const note: Create = withSeverity("note");

export const isError = (problem: LoraProblem): boolean => problem.severity === "error";
