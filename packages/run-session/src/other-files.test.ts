import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { corpusPath } from "@x/testkit/corpus";
import { expect, it, onTestFinished } from "vitest";
import { reportOf } from "./test-report.js";

function folderOf(files) {
  const root = mkdtempSync(join(tmpdir(), "xtrain-files-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content as string);
  }
  return root;
}

it("finds a CSV file of metrics in a folder, and leaves a data set", async () => {
  const root = folderOf({
    "lightning_logs/version_0/metrics.csv": "epoch,step,train_loss\n0,49,2.5\n0,99,1.5\n",
    "data/samples.csv": "step,prompt,reward\n7,hello,1.5\n",
  });
  expect((await reportOf(root)).series.loss).toEqual([
    [49, 2.5],
    [99, 1.5],
  ]);
});

it("reads CSV rows whose cells hold line breaks, and takes no step from inside a cell", async () => {
  const rows = [
    "step,note,loss,tag",
    '1,"a\nb",2.5,x',
    '2,5" disk,2,x',
    '3,"c\n9,9,9,9\n\n""d""",1.5,"e\nf"',
    "4,y,1.2,x",
  ];
  const root = folderOf({ "metrics.csv": `${rows.join("\r\n")}\r\n` });
  expect((await reportOf(join(root, "metrics.csv"))).series).toEqual({
    loss: [
      [1, 2.5],
      [2, 2],
      [3, 1.5],
      [4, 1.2],
    ],
  });
});

it.each([
  ["generation-bars.log", null],
  ["litgpt.log", 8],
])("does not give %s another run's metrics that lie beside it", async (name, last) => {
  const root = folderOf({
    "job.log": readFileSync(corpusPath("formats", name)),
    "metrics.jsonl": readFileSync(corpusPath("formats", "llamafactory-trainer-log-evals.jsonl")),
  });
  expect((await reportOf(join(root, "job.log"))).steps.last).toBe(last);
});

const steps = (from) =>
  Array.from({ length: 300 }, (_, at) => `step ${from + at}/600 loss=1.5000\r\n`).join("");

it.each([
  ["UTF-8 to UTF-16", [Buffer.from(steps(1)), Buffer.from(steps(301), "utf16le")]],
  ["UTF-16 to UTF-8", [Buffer.from(`\ufeff${steps(1)}`, "utf16le"), Buffer.from(steps(301))]],
])("gives no verdict on a file that turns from %s", async (change, parts) => {
  const root = folderOf({ "train.log": Buffer.concat(parts) });
  await expect(reportOf(join(root, "train.log"))).rejects.toThrow(`turns from ${change} near byte`);
});
