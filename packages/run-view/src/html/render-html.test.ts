import { createHash } from "node:crypto";
import { torchrunRuns } from "@x/testkit/torchrun-corpus";
import { expect, it } from "vitest";
import { SCRIPT } from "#assets";
import { reportOfLog, reportQuoting, rlReport, torchrunReport } from "../testing/reports.js";
import { renderComparisonBody } from "./render-comparison-html.js";
import { renderHtml, renderReportBody } from "./render-html.js";
import { renderRunsHtml } from "./render-runs-html.js";

function chartsOf(markup) {
  const figures = markup.matchAll(
    /data-chart="([^"]*)"(?:(?!<figure).)*?application\/json">(.*?)<\/script>/gs,
  );
  return Object.fromEntries([...figures].map(([, name, json]) => [name, JSON.parse(json)]));
}

it.each(torchrunRuns())("has no hole in the page of %s", (run) => {
  for (const file of ["stamped.log", "raw.log"]) {
    const body = renderReportBody(torchrunReport(run, file)).replace(/<(script|samp).*?<\/\1>/gs, "");
    expect(body).toContain("<h1>");
    expect(body).not.toMatch(/undefined|null|false(?!")|NaN%|NaN,|\[object/);
  }
});

it("loads nothing, and allows only its own script", () => {
  const page = renderHtml(rlReport());
  expect(page.match(/\b(?:src|href)="[^"]*"|url\(|@import/g)).toEqual(['href="data:,"']);
  expect(page).toContain(
    `default-src 'none'; script-src 'sha256-${createHash("sha256").update(SCRIPT).digest("base64")}'`,
  );
  expect(SCRIPT).not.toMatch(/<\/script|<!--/i);
});

it("keeps a log's text as text wherever it is shown", () => {
  const text = `</script><b x="1" y='2'>&`;
  const report = reportQuoting(text);
  const body =
    renderReportBody(report, { title: text, contextOf: () => [{ line: 1, text }] }) +
    renderComparisonBody({ name: text, report }, { name: text, report: rlReport() });
  expect(body).toContain("&#60;/script&#62;&#60;b x=&#34;1&#34; y=&#39;2&#39;&#62;&#38;");
  expect(body).not.toMatch(/<b x|x="1"|y='2'/);
});

it("draws a lane for each attempt, and marks the restart on the charts", () => {
  const body = renderReportBody(rlReport({ crashAfter: 26 }));
  const lanes = body.split('class="track"').slice(1);
  expect(lanes.map((lane) => lane.includes('title="lost work: '))).toEqual([true, false]);
  const charts = chartsOf(body);
  for (const name of ["reward", "phases per step"])
    expect(charts[name].marks).toEqual([{ x: 20, label: "restart", kind: "restart" }]);
  expect(charts["phases per step"].series.map(({ label }) => label)).toEqual([
    "rollout",
    "log-probs",
    "train",
    "weight sync",
    "checkpoint",
    "step",
  ]);
});

it("marks where a curve stops being finite", () => {
  const { grad_norm } = chartsOf(renderReportBody(torchrunReport("nan-loss")));
  expect(grad_norm.marks).toEqual([{ x: 16, label: "NaN", kind: "fault" }]);
  expect(grad_norm.series[0].y.slice(2, 4)).toEqual([2.494, "NaN"]);
});

it("spreads a rare phase over the steps that a column stands for", () => {
  const { series } = chartsOf(renderReportBody(rlReport({ steps: 4000 })))["phases per step"];
  const [train, checkpoint] = ["train", "checkpoint"].map((name) =>
    series.find(({ label }) => label === name),
  );
  expect(new Set(train.y)).toEqual(new Set([20]));
  expect([checkpoint.x[0], checkpoint.y[0]]).toEqual([10, 15]);
});

it("marks one cell of the heat map, and keeps its rank among a thousand", () => {
  const report = torchrunReport("refit-slow-rank");
  const { ranks } = report.refit.summary;
  ranks.unshift(...Array.from({ length: 1000 }, (_, index) => ({ ...ranks[0], rank: 4 + index })));
  const body = renderReportBody(report);
  expect(body.match(/<th scope="row">rank/g)).toHaveLength(32);
  expect(
    [...body.matchAll(/rank (\d+)<\/th>.*class="slow"[^>]*>([^<]*)/g)].map((match) => match.slice(1)),
  ).toEqual([["2", "▲ 902 ms"]]);
});

it("stays small with hundreds of long series, and keeps their spikes", () => {
  const points = Array.from({ length: 10_000 }, (_, step) => [step, step === 4321 ? 99 : 1 / (step + 1)]);
  const series = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`m${index}`, points]));
  const body = renderReportBody({ ...reportOfLog("step 1/1 loss=1\n"), series });
  expect(body.length).toBeLessThan(5e6);
  expect(body).toContain("95 more are not drawn");
  expect(chartsOf(body).m100.series[0].y).toContain(99);
});

it("overlays two runs", () => {
  const [a, b] = [rlReport(), rlReport({ steps: 30, crashAfter: 26 })];
  const { reward } = chartsOf(renderComparisonBody({ name: "a", report: a }, { name: "b", report: b }));
  expect(reward.series.map(({ label, dashed, x }) => [label, dashed, x.length])).toEqual([
    ["A", false, 40],
    ["B", true, 30],
  ]);
  expect(reward.marks).toMatchObject([{ x: 20, label: "B restart" }]);
});

it("draws a curve that goes by time over seconds, and says so", () => {
  const report = {
    ...rlReport(),
    series: {
      loss: [
        [1, 2],
        [2, 1],
      ],
      heat: [
        [0.5, 60],
        [3, 61],
      ],
    },
    seriesByTime: ["heat"],
  };
  const named = { name: "a", report };
  for (const body of [renderReportBody(report), renderComparisonBody(named, named)])
    expect(chartsOf(body)).toMatchObject({ loss: { xName: "step" }, heat: { xName: "second" } });
  expect(renderReportBody(report)).toContain("or by time");
  expect(renderReportBody({ ...report, seriesByTime: ["loss", "heat"] })).not.toContain(">by step");
});

it("never overlays a curve by time on one by step", () => {
  const byStep = { name: "a", report: rlReport() };
  const byTime = { name: "b", report: { ...rlReport(), seriesByTime: ["reward"] } };
  const { reward } = chartsOf(renderComparisonBody(byStep, byTime));
  expect([reward.xName, reward.series.map(({ label }) => label)]).toEqual(["step", ["A"]]);
});

it("overlays any number of runs, each in its own colour, under what differs", () => {
  const runs = [40, 30, 20].map((steps, at) => ({
    label: "ABC"[at],
    name: "<i>",
    report: rlReport({ steps }),
  }));
  const page = renderRunsHtml(runs, {
    headline: "C is best.",
    differences: [{ name: "lr", values: [0.1, "<i>", null] }],
    metrics: [{ name: "reward", fromStep: 18, toStep: 20, values: [0.51234, "NaN", null] }],
  });
  expect(chartsOf(page).reward.series.map(({ label, color, x }) => [label, color, x.length])).toEqual([
    ["A", "blue", 40],
    ["B", "orange", 30],
    ["C", "green", 20],
  ]);
  expect(page).toContain("<td>0.1</td><td>&#60;i&#62;</td><td>not set</td>");
  expect(page).toContain("<td>0.5123</td><td>NaN</td><td>-</td>");
  expect(page).not.toContain("<i>");
});

it("keeps every digit of a value", () => {
  const report = reportOfLog("step 1/2 loss=11.004921875\nstep 2/2 loss=1e-9\n");
  expect(chartsOf(renderReportBody(report)).loss.series[0].y).toEqual([11.004921875, 1e-9]);
});
