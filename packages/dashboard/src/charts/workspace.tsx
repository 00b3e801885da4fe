import { formatDuration } from "@x/run-report";
import type { Metric } from "@x/run-session/query-client";
import { formatCount } from "@x/run-view/browser";
import { useState } from "preact/hooks";
import { change } from "../address/history.js";
import type { View } from "../address/view.js";
import { Search, Toggle } from "../parts/controls.js";
import { groupMetrics, type MetricGroup } from "./group-metrics.js";
import { MetricChart } from "./metric-chart.js";
import type { Line } from "./metric-spec.js";

const CHARTS_AT_A_TIME = 12;
const SMOOTHINGS = [0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99];

interface Props {
  metrics: readonly Metric[];
  lines: readonly Line[];
  view: View;
  highlight?: string | undefined;
  /** Whether the charts by step can go by time. */
  hasClock: boolean;
  /** Whether more metrics are on their way. */
  isLoading?: boolean;
}

function Group({ title, metrics, ...rest }: MetricGroup & Pick<Props, "lines" | "view" | "highlight">) {
  const [limit, setLimit] = useState(CHARTS_AT_A_TIME);
  return (
    <section class="group">
      <h2>
        {title} <small>{metrics.length}</small>
      </h2>
      <div class="panels">
        {metrics.slice(0, limit).map((metric) => (
          <MetricChart key={metric.name} metric={metric} {...rest} />
        ))}
      </div>
      {metrics.length > limit && (
        <button type="button" onClick={() => setLimit(limit + 2 * CHARTS_AT_A_TIME)}>
          Show more of the other {formatCount(metrics.length - limit)}
        </button>
      )}
    </section>
  );
}

function Tools({ view, hasClock }: Pick<Props, "view" | "hasClock">) {
  const { smooth = 0, steps, seconds } = view;
  const zooms = [
    steps && !view.x && `steps ${steps.map(formatCount).join(" to ")}`,
    seconds?.map(formatDuration).join(" to "),
  ].filter(Boolean);
  return (
    <div class="toolbar sticky">
      <Search
        label="Find a metric"
        value={view.metric}
        onChange={(metric) => change({ metric }, { merge: true })}
      />
      {(hasClock || view.x) && (
        <fieldset class="segments" aria-label="X axis">
          <Toggle isOn={!view.x} onChange={() => change({ x: undefined })}>
            Step
          </Toggle>
          <Toggle isOn={view.x === "time"} onChange={() => change({ x: "time" })}>
            Time
          </Toggle>
        </fieldset>
      )}
      <Toggle isOn={view.log} onChange={(log) => change({ log })}>
        Log scale
      </Toggle>
      <label class="slider">
        Smoothing
        <input
          type="range"
          max={SMOOTHINGS.length - 1}
          value={SMOOTHINGS.findLastIndex((each) => each <= smooth)}
          aria-valuetext={String(smooth)}
          onInput={({ currentTarget }) =>
            change({ smooth: SMOOTHINGS[currentTarget.valueAsNumber] || undefined }, { merge: true })
          }
        />
        <span>{smooth || "off"}</span>
      </label>
      {zooms.length > 0 ? (
        <button type="button" class="last" onClick={() => change({ steps: undefined, seconds: undefined })}>
          Reset zoom <small>{zooms.join(", ")}</small>
        </button>
      ) : (
        <span class="last hint">Drag to zoom.{view.page === "run" && " Click a step to see its log."}</span>
      )}
    </div>
  );
}

/** The charts of one run or of several, with their controls. */
export function Workspace({ metrics, hasClock, isLoading, ...rest }: Props) {
  const { view } = rest;
  const groups = groupMetrics(metrics, view.metric);
  return (
    <div class="workspace">
      <Tools view={view} hasClock={hasClock} />
      {groups.map((group) => (
        <Group key={group.title} {...group} {...rest} />
      ))}
      {groups.length === 0 && (
        <p class="empty">
          {isLoading
            ? "Loading…"
            : view.metric
              ? "No metric has such a name."
              : "No metrics have been logged."}
        </p>
      )}
    </div>
  );
}
