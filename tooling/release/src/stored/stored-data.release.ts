import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cleanEnv, xtrain } from "@x/testkit/cli";
import { corpusPath } from "@x/testkit/corpus";
import { tempDir } from "@x/testkit/temp-dir";
import { describe, expect, it, onTestFinished } from "vitest";
import { startSidecar } from "../start-sidecar.js";
import { executables } from "../surface/help-pages.js";

const FIXTURES = join(import.meta.dirname, "../../fixtures");

// What the trainer itself saved about the run that the fixtures hold.
const state = JSON.parse(readFileSync(corpusPath("torchrun/clean/trainer_state.json"), "utf8"));
const loss = state.log_history.flatMap(({ step, loss }) => (loss ? [[step, expect.closeTo(loss, 2)]] : []));
const REPORT = { trainer: "hf", status: "succeeded", steps: { last: state.global_step }, series: { loss } };
/** What the job of record-probed-run.ts did. */
const PROBED = {
  status: "succeeded",
  series: { loss: Array.from({ length: 12 }, (_, at) => [at + 1, expect.closeTo(1 / (at + 1), 4)]) },
  ranks: [0, 1].map((rank) => ({ rank, lastStep: 12 })),
  config: { "args.lr": 0.01 },
  findings: expect.arrayContaining([
    expect.objectContaining({ id: "stalled-rank", summary: expect.stringContaining("wait_for_data") }),
  ]),
};
const RESTARTED = {
  status: "succeeded",
  attempts: [{ lastStep: 3, failure: { id: "xtrain/hang" } }, { lastStep: 6 }],
};
const NOTES = { tags: ["best"], note: "Keep this one." };

describe.each(readdirSync(FIXTURES))("what version %s stored", (version) => {
  // The first release had no probe, restarts or notes.
  const isFirst = version === "0.1.0";

  function copy() {
    const dir = tempDir();
    cpSync(join(FIXTURES, version), dir, { recursive: true });
    return dir;
  }

  it("opens as run folders", async () => {
    const env = { XTRAIN_DIR: copy() };
    const json = async (...args) => JSON.parse((await xtrain([...args, "--json"], { env })).stdout);
    const names = (await json("runs")).map(({ name }) => name);
    expect(names).toEqual(isFirst ? ["recorded"] : ["probed", "restarted", "recorded"]);
    expect(await json("report", "recorded")).toMatchObject({ ...REPORT, exit: { code: 0 } });
    if (isFirst) return;
    expect(await json("report", "probed")).toMatchObject(PROBED);
    expect(await json("report", "restarted")).toMatchObject(RESTARTED);
    expect((await json("runs"))[1]).toMatchObject(NOTES);
  });

  it("opens as a store, with its tailed log and its received metric", async () => {
    const options = { cwd: copy(), env: cleanEnv() };
    const sidecar = await startSidecar(executables().get("xtrain-sidecar"), ["--data", "store"], options);
    onTestFinished(sidecar.stop);
    const runs = await sidecar.get("/api/runs");
    const reportOf = (part) =>
      sidecar.get(`/api/runs/${runs.find(({ name }) => name.includes(part)).id}/report`);
    expect(await reportOf("train.log")).toMatchObject(REPORT);
    expect(await reportOf("received")).toMatchObject({ series: { loss: [[1, 0.25]] } });
    if (isFirst) return;
    expect(await reportOf("probed")).toMatchObject(PROBED);
    expect(await reportOf("restarted")).toMatchObject(RESTARTED);
    expect(runs.find(({ name }) => name === "received")).toMatchObject(NOTES);
  });
});
