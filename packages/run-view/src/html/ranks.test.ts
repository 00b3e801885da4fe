import { expect, it } from "vitest";
import { probedReport } from "../testing/reports.js";
import { renderComparisonBody } from "./render-comparison-html.js";
import { renderReportBody } from "./render-html.js";

const sectionOf = (body, title) => body.split("<section").find((each) => each.includes(`>${title}`));
const rowsOf = (markup) =>
  [...markup.matchAll(/<tr>(.*?)<\/tr>/gs)].map(([, row]) =>
    [...row.matchAll(/<t[hd][^>]*>([^<]*)/g)].map(([, cell]) => cell).join("|"),
  );

it("marks the slow rank's phase, and keeps that rank among many", () => {
  const report = probedReport(Array.from({ length: 40 }, (_, rank) => rank));
  const [heads, ...rows] = rowsOf(sectionOf(renderReportBody(report), "Ranks"));
  expect(heads).toBe("|input|forward|backward|wait|optimizer|step|CPU|peak memory|read|written|node");
  expect(rows).toHaveLength(32);
  expect(rows.filter((row) => row.includes("▲"))).toEqual([
    "rank 1|10 ms|300 ms|100 ms|40 ms|▲ 550 ms|1.0 s|-|-|-|-|node0",
  ]);
});

it("lists a throttled GPU first, and invents no figure that its driver lacks", () => {
  const gpu = { host: "n", name: "A100", throttledShare: 0 };
  const devices = [
    { ...gpu, index: 0, meanUtilPercent: 20 },
    { ...gpu, index: 1, meanUtilPercent: 90, throttledShare: 0.5, peakCelsius: 88, eccErrors: 0 },
  ];
  const gpus = { count: 2, hours: 4, idleHours: 1, lostHours: 0, pricePerHour: 3, devices };
  const section = sectionOf(renderReportBody({ ...probedReport(), gpus }), "GPUs");
  expect(section).toContain("2 × A100: 4 GPU-hours (cost 12.00), of which 1 idle (cost 3.00)");
  expect(rowsOf(section).slice(1)).toEqual([
    "n GPU 1|90%|- of -|-|88 °C|50%|0",
    "n GPU 0|20%|- of -|-|-|0%|-",
  ]);
});

it("shows settings as text, in tables that wrap", () => {
  const [a, b] = [{ note: "<b>", amp: false }, { amp: true }].map((config) => ({
    ...probedReport(),
    config,
  }));
  const own = sectionOf(renderReportBody(a), "Settings");
  const changed = sectionOf(
    renderComparisonBody({ name: "a", report: a }, { name: "b", report: b }),
    "Settings that differ",
  );
  expect(rowsOf(own)).toEqual(["note|&#60;b&#62;", "amp|false"]);
  expect(rowsOf(changed)).toEqual(["|A|B", "amp|false|true", "note|&#60;b&#62;|not set"]);
  for (const section of [own, changed]) expect(section).toContain('class="grid settings"');
});
