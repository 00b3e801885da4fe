import { isIncidental, type RunsComparison } from "@x/run-session/query-client";
import { formatCount, formatValue, mainSeries } from "@x/run-view/browser";
import { FIELDS, formatSetting } from "../runs/columns.js";

export interface Fact {
  name: string;
  kind: "setting" | "metric" | "field";
  detail?: string;
  /** One for each run; empty where the run has none. */
  cells: string[];
}

/** What differs between the runs: what was set, then what came of it, then paths and job ids. */
export function factsOf({ runs, differences, metrics }: RunsComparison): Fact[] {
  const settings = differences.map(
    ({ name, values }): Fact => ({
      name: name.replace(/^args\./, ""),
      kind: "setting",
      detail: name,
      cells: values.map((value) => (value === null ? "" : formatSetting(value))),
    }),
  );
  const means = mainSeries(metrics.map(({ name }) => name))
    .flatMap((name) => metrics.filter((each) => each.name === name))
    .map(
      ({ name, fromStep, toStep, values }): Fact => ({
        name: `${name} at ${formatCount(toStep)}`,
        kind: "metric",
        detail: `The mean over steps ${formatCount(fromStep)} to ${formatCount(toStep)}`,
        cells: values.map((value) => (value === null ? "" : formatValue(value))),
      }),
    );
  const { step, step_seconds, goodput, duration, gpu_hours } = FIELDS;
  const fields = [step, step_seconds, goodput, duration, gpu_hours].map(
    ({ title, text }): Fact => ({ name: title, kind: "field", cells: runs.map(text) }),
  );
  const isMinor = ({ detail = "" }: Fact): boolean => isIncidental(detail);
  return [
    ...settings.filter((fact) => !isMinor(fact)),
    ...means,
    ...fields,
    ...settings.filter(isMinor),
  ].filter(({ kind, cells }) => kind === "setting" || cells.some(Boolean));
}
