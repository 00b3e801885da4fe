import type { Metric } from "@x/run-session/query-client";
import { mainSeries } from "@x/run-view/browser";

export interface MetricGroup {
  title: string;
  metrics: Metric[];
}

const ALSO_KEY = ["lr", "step_seconds"];
const MEASURED: [title: string, names: RegExp][] = [
  ["Phases of a step", /^phase(?:_seconds)?\//],
  ["GPUs", /^gpu\//],
  ["Host", /^host\//],
];
const OTHER = "Other metrics";

export const hasWords = (text: string, search = ""): boolean =>
  search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));

/** The metrics under headings, the key ones first. A search gives one group, with a name typed in full first. */
export function groupMetrics(all: readonly Metric[], search = ""): MetricGroup[] {
  const metrics = [...new Map(all.map((metric) => [metric.name, metric])).values()];
  const wanted = search.trim();
  if (wanted) {
    // `loss | reward` finds both.
    const choices = wanted.split("|").filter((choice) => choice.trim());
    const found = metrics
      .filter(({ name }) => choices.some((choice) => hasWords(name, choice)))
      .sort((a, b) => Number(b.name === wanted) - Number(a.name === wanted));
    return found.length > 0 ? [{ title: "Found", metrics: found }] : [];
  }
  const keyNames = [...new Set([...mainSeries(metrics.map(({ name }) => name)), ...ALSO_KEY])];
  const key = keyNames.flatMap((name) => metrics.find((metric) => metric.name === name) ?? []);
  const rest = metrics.filter((metric) => !key.includes(metric));
  const titleOf = ({ name }: Metric): string => MEASURED.find(([, names]) => names.test(name))?.[0] ?? OTHER;
  const groups = [...MEASURED.map(([title]) => title), OTHER].map((title) => ({
    title,
    metrics: rest.filter((metric) => titleOf(metric) === title),
  }));
  return [{ title: "Key metrics", metrics: key }, ...groups].filter((group) => group.metrics.length > 0);
}
