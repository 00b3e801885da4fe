import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findLocalJob } from "@x/run-session/jobs";
import { tempDir } from "@x/testkit/temp-dir";
import { describe, expect, it } from "vitest";
import { startApp } from "../../test-app.js";

const SHARDS = [502, 9000, 9002];
const textOf = (line) => (SHARDS.includes(line) ? `WARNING Shard-7 is slow (${line})` : `line ${line}.`);
const LINES = Array.from({ length: 30_000 }, (_, at) => textOf(at + 1));
const LOG = `${LINES.join("\n")}\n`;

function watchFiles(files) {
  const dir = tempDir(files);
  const paths = Object.keys(files).map((name) => join(dir, name));
  return { ...startApp(findLocalJob(paths, { runsRoot: tempDir() })), paths };
}

async function opened(text = LOG, last = "line 30000.") {
  const job = watchFiles({ "train.log": text });
  await job.shows(last);
  await job.polled();
  job.press("5");
  return job;
}

describe("search", () => {
  it("finds a line that left memory, among its neighbours, and goes from match to match", async () => {
    const job = await opened();
    job.press("/", ..."shard-7", "return");
    await job.shows(
      /501 {3}line 501\.\n {2}502 ▶ WARNING Shard-7 is slow \(502\)\n {2}503 {3}line 503\..*1 of 3/s,
    );
    expect(job.app.draw({ columns: 80, rows: 24 }).join("\n")).toContain("\x1b[7mShard-7\x1b[27m");
    for (const [key, wanted] of [
      ["n", /9000 ▶.*2 of 3/s],
      ["n", /9002 ▶.*3 of 3/s],
      ["n", /502 ▶.*Went on from the start/s],
      ["N", /9002 ▶.*Went on from the end/s],
      ["N", /9000 ▶/],
    ]) {
      job.press(key);
      await job.shows(wanted);
    }
    job.press("n", "n");
    await job.shows("502 ▶");
  });

  it("keeps the place: with no match, as output arrives, and when it is cleared", async () => {
    const job = await opened();
    const body = (screen) => screen.split("\n").slice(3, -2);
    const before = body(job.press("pageup"));
    job.press("/", ..."absent", "return");
    expect(body(await job.shows("No line matches absent"))).toEqual(before);
    job.press("/", ..."shard-\\d", "return");
    const found = body(await job.shows("502 ▶"));
    appendFileSync(job.paths[0], LOG);
    await job.polled();
    expect(body(job.press("escape"))).toEqual(found);
    expect(body(job.press("escape"))).toEqual(before);
  });

  it("takes plain text after Tab, and what is no regex", async () => {
    const job = await opened();
    job.press("/", "tab", ..."(9002)", "return");
    await job.shows("9002 ▶");
    job.press("/", ..."slow (5", "return");
    await job.shows("502 ▶");
  });

  it("takes keys while it runs, and stops on Esc", async () => {
    const job = await opened();
    expect(job.press("/", ..."shard", "return", "2")).toMatch(/\[2 Report\].*Searching for shard…/s);
    job.press("escape");
    await job.polled();
    expect(job.screen()).toMatch(/^(?!.*Searching).*\[2 Report\]/s);
  });

  it("refuses a regex that would run for ever", async () => {
    const job = await opened(`${"a".repeat(60)}!\n`, "aaa!");
    job.press("/", ..."(a+)+$", "return");
    await job.shows(/too (long|slow)/);
  });

  it("goes on into the job's other logs", async () => {
    const job = watchFiles({ "a.log": "step 1/9 loss=1.0\n", "b.log": "one\nthe needle\n" });
    await job.shows("(1 of 2)");
    job.press("/", ..."needle", "return");
    await job.shows(/› b\.log.* 2 ▶ the needle/);
  });

  it("stops at each row of text that ends in carriage returns", async () => {
    const job = await opened(
      "2026-01-02T03:04:05.000000Z stdout F first hit\rthen none\ranother hit\rbye\n",
      "bye",
    );
    job.press("/", ..."hit", "return");
    await job.shows("▶ first hit");
    expect(job.press("n")).toContain("▶ another hit");
  });

  it("shows the row of a long line that has the match, and finds no secret", async () => {
    const job = await opened(`HF_TOKEN=abc123\n${"word ".repeat(1200)}needle\n${LOG}`);
    job.press("/", ..."needle", "return");
    await job.shows(/│ .*needle/);
    job.press("/", ..."abc123", "return");
    await job.shows("No line matches");
  });

  it("covers all that a source of the user's own has told", async () => {
    const poll = (tell) => tell({ lines: LINES.map((text) => ({ file: "out", text })) }).then(() => "done");
    const job = startApp({
      source: { title: "", listJobs: async () => [], openJob: () => ({ poll }) },
      jobId: "a",
    });
    await job.shows("line 30000.");
    job.press("/", ..."shard-7", "return");
    await job.shows(/line 501\.\n {2}502 ▶ WARNING/);
  });
});

it("scrolls through the whole log with no line missed, and goes to a line", async () => {
  const job = await opened();
  job.press("g");
  await job.shows(/─\n +1 {3}line 1\./);
  job.press(":", ..."8,000", "return");
  await job.shows("8000 ▶ line 8000.");
  for (const [key, last] of [
    ["pagedown", (numbers) => numbers.at(-1) > 11_500],
    ["pageup", (numbers) => numbers[0] < 7000],
  ]) {
    for (let numbers = [8000]; !last(numbers); await new Promise(setImmediate)) {
      numbers = [...job.press(key).matchAll(/^ *(\d+) [ ▶] /gm)].map(([, number]) => Number(number));
      expect(numbers).toEqual(Array.from({ length: 19 }, (_, at) => numbers[0] + at));
    }
  }
  expect(job.press("G")).toMatch(/line 30000\.\n(?!.*PAUSED)/);
});

it("filters and saves the whole log, and stays there when the filter is cleared", async () => {
  const job = await opened();
  job.press("&", ..."shard-7", "return");
  await job.shows(/502 .*\n 9000 .*\n 9002 /);
  job.press("s");
  await job.shows("Saved 3 matching lines");
  job.press("escape", "s");
  await job.shows(/Saved 30,?000 lines/);
  expect(readFileSync(join(job.saveDir, "xtrain-train-2.log"), "utf8")).toBe(LOG);
  await job.shows(/line 9001\.\n 9002 /);
});
