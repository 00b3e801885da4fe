import { createServer } from "node:http";
import { createRunAnalysis } from "@x/run-report";
import { RunSession } from "@x/run-session";
import { sidecarSource } from "@x/run-session/jobs";
import { summarizeRun } from "@x/run-session/query";
import { listenOnLoopback } from "@x/testkit/loopback-server";
import { expect, it } from "vitest";
import { startApp, testClock } from "../test-app.js";

it("finds a run by its name, and shows the stall that the sidecar has noticed", async () => {
  const report = {
    ...createRunAnalysis().report({ liveAtMs: 0 }),
    stall: { step: 5, silentMs: 90_000, usualMs: 2000 },
  };
  const run = {
    ...summarizeRun(new RunSession({ sources: () => [], now: Date.now })),
    ...{ id: "a.log-1f", name: "logs/a.log", updatedAt: "2026-01-01T00:00:00.000Z", tags: [], note: "" },
    ...{ status: "running", stalled: true, verdict: "stalled" },
  };
  const answers = {
    "/api/runs": [run],
    "/api/runs/a.log-1f": { ...run, metrics: [], marks: [], hasClock: false },
    "/api/runs/a.log-1f/report": report,
    "/api/runs/a.log-1f/log": { lines: [], unfinished: [], cursor: "c" },
  };
  const server = createServer((request, response) => {
    const answer = answers[request.url.split("?")[0]];
    response.writeHead(answer ? 200 : 404).end(JSON.stringify(answer));
  });
  const source = sidecarSource({ url: `http://127.0.0.1:${(await listenOnLoopback(server)).port}` });
  const ui = startApp({ source, jobId: "logs/a.log" }, { clock: testClock(true) });
  await ui.shows(/The job may have stalled: .* since step 5/);
  expect(ui.press("4")).toMatch(/Events \(1\).*stall +the job may/s);
  expect(ui.press("/", "x", "return")).toContain("There is no output yet");
  ui.press("b");
  await ui.shows(/› stalled +logs\/a.log/);
});
