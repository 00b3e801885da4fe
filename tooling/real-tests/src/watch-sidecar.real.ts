import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { corpusPath } from "@x/testkit/corpus";
import { findPeer } from "@x/testkit/peers";
import { spawnServer } from "@x/testkit/sidecar";
import { tempDir } from "@x/testkit/temp-dir";
import { startTmux } from "@x/testkit/tmux";
import { expect, it, onTestFinished, vi } from "vitest";

const tmux = findPeer("tmux");
const env = { XTRAIN_SIDECAR_TOKEN: "a-token-for-this-test-only" };

it.skipIf(!tmux)("watches a run through a sidecar, and through its restart", async () => {
  const output = readFileSync(corpusPath("torchrun", "exception", "raw.log"));
  const cut = output.indexOf("| 12/40");
  const cwd = tempDir({ "train.log": output.subarray(0, cut) });
  function startSidecar(...more) {
    const server = spawnServer(["--tail", "train.log", "--data", "data", ...more], { cwd, env });
    onTestFinished(() => server.stop());
    return server;
  }
  const first = startSidecar();
  const url = await first.url;
  const pane = startTmux(tmux, { env });
  pane.keys(`xtrain watch ${url}`, "Enter");
  // The sidecar may not have read the log yet when the list is first loaded.
  await vi.waitFor(
    () => {
      pane.keys("r");
      expect(pane.tmux("capture-pane", "-p")).toMatch(/› running .* 11\/40/);
    },
    { timeout: 45_000, interval: 500 },
  );
  pane.keys("Enter");
  await pane.shows(/RUNNING {2}at step 11 of 40.*^loss .*^ +30%\|/ms);

  await first.stop();
  await pane.shows("CONNECTION LOST");
  appendFileSync(
    join(cwd, "train.log"),
    Buffer.concat([output.subarray(cut), Buffer.from(`${"chatter\n".repeat(25_000)}last\n`)]),
  );
  await startSidecar("--port", new URL(url).port).url;
  await pane.shows(/^(?!.*CONNECTION LOST).*FAILED {2}exception on rank 1.* {2}last\n/s);
  pane.keys("Enter");
  await pane.shows("▶ [rank1]: IndexError");
  pane.keys("G", "/", "index out of r.nge", "Enter");
  await pane.shows(/▶ .*index out of range.*1 of \d/s);
  pane.keys("m", "grad", "Enter");
  await pane.shows(/^grad_norm {2}[\d.]+ at step 16/m);
  pane.keys("Enter");
  await pane.shows(/▶ .*grad_norm/);
});
